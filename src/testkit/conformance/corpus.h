/* A conformance corpus, read from a directory and put through every integrity check. */
#ifndef ABP_TESTKIT_CONFORMANCE_CORPUS_H
#define ABP_TESTKIT_CONFORMANCE_CORPUS_H

#include "crypto/digest.h"
#include "json/value.h"

/* Start one as `corpus loaded = {.arena = arena};`. All of it lives in that arena. */
typedef struct corpus {
    abp_arena *arena;
    abp_index files; /* sorted: from each path but index.json to an abp_span of its bytes */
    const abp_json *index;
    abp_index cases; /* sorted: from an id to its case */
    abp_digest digest;
    abp_digest registry_digest;
    const char *fault; /* why it was refused; it quotes no path or content of the corpus */
} corpus;

/* False with a fault, or with the arena exhausted. */
bool corpus_load(corpus *loaded, const char *directory);

/* Whether this is the corpus that the protocol's release certifies. */
bool corpus_is_certified(const corpus *loaded);

/* ---- For the steps of loading ---- */

/* Sets the fault to one of the protocol's corpus_* codes and a reason, and returns false. */
bool corpus_refuse(corpus *loaded, const char *code, const char *format, ...) ABP_PRINTF(3, 4);

/* tree.c: fills `files`, and gives the bytes of index.json or ABP_NO_SPAN. */
bool corpus_read_tree(corpus *loaded, const char *directory, abp_span *index_text);

/* census.c: sets `index` and both digests. */
bool corpus_read_index(corpus *loaded, abp_span text);

/* cases.c */
bool corpus_is_case(const abp_json *value);
bool corpus_check_cases(corpus *loaded);
bool corpus_check_sidecars(corpus *loaded);

/* floor.c */
bool corpus_has_cell(const abp_json *a_case);
bool corpus_check_floor(corpus *loaded);

#endif
