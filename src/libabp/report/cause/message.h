/* From a denial to a finding that names the place, the rule and the way out. */
#ifndef ABP_REPORT_CAUSE_MESSAGE_H
#define ABP_REPORT_CAUSE_MESSAGE_H

#include "base/finding.h"
#include "base/utf8.h"
#include "report/cause/trail.h"
#include "json/value.h"

/* What a text was meant to be, which decides the advice. */
typedef enum abp_text_role {
    ABP_WIRE_TEXT,    /* an artifact as it was received: its bytes must be exact */
    ABP_DRAFT_TEXT,   /* an artifact that a person is writing */
    ABP_SETTING_TEXT, /* any other JSON, such as a host file or a Task */
} abp_text_role;

/* One input of a call, as far as it has been decoded. */
typedef struct abp_text {
    abp_span text; /* what a denial's offset counts in */
    abp_text_role role;
    abp_kind kind;
    abp_encoding encoding; /* of `text` */
    bool is_derived;       /* it was made from the caller's bytes, whose lines it does not have */
    const char *input;     /* as for a finding; for a setting, its sort, such as "keys" */
} abp_text;

/* What one finding has learnt of a text, and the next need not. Start it as all zeros. */
typedef struct abp_reading {
    const abp_json *root; /* NULL until the text has been parsed; the caller may have done so */
    abp_tracker tracker;
    size_t offset; /* that `place` stands for */
    abp_place place;
} abp_reading;

/* The finding lives in `arena`. It never quotes a value that was denied as a possible secret. */
abp_finding abp_explain_denial(abp_arena *arena, const abp_text *source, const abp_denial *denial);

/* The same for one of many denials. If their offsets rise, all together read the text once. */
abp_finding abp_explain_next(abp_arena *arena, const abp_text *source, const abp_denial *denial,
                             abp_reading *reading);

/* Gives a finding the input, pointer and place of what lies at `offset`. */
void abp_locate(abp_arena *arena, const abp_text *source, size_t offset, abp_finding *finding);

/* The same for one of many places, as with abp_explain_next(). Returns the path for people. */
const char *abp_locate_next(abp_arena *arena, const abp_text *source, size_t offset,
                            abp_reading *reading, abp_finding *finding);

/* One of the JSON files that the library knows. */
typedef struct abp_file_sort {
    const char *name; /* such as "a host file"; NULL if it is none of them */
    bool is_artifact;
    abp_kind kind; /* of an artifact */
} abp_file_sort;

abp_file_sort abp_file_sort_of(const abp_json *root);

/* Whether `root` is plainly not of this kind, but another of those files. */
bool abp_is_other_kind(const abp_json *root, abp_kind kind);

bool abp_looks_like_card(const abp_json *value);

/* Whether it has the id and the status of either transport. */
bool abp_looks_like_task(const abp_json *value);

#endif
