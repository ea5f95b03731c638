/* From a denial to a message that names the place, the rule and the way out. */
#ifndef ABP_CLI_REVIEW_MESSAGE_H
#define ABP_CLI_REVIEW_MESSAGE_H

#include "cli/console/print.h"
#include "cli/review/trail.h"
#include "json/value.h"

/* What a text was meant to be, which decides the advice. */
typedef enum review_role {
    REVIEW_WIRE,    /* an artifact as it was received: its bytes must be exact */
    REVIEW_DRAFT,   /* an artifact that a person is writing */
    REVIEW_SETTING, /* any other JSON that a person typed: a host, trust or key file */
} review_role;

typedef struct review_text {
    const char *input; /* its name, for people */
    abp_span text;     /* what the denial's offset counts in */
    review_role role;
    abp_kind kind; /* of an artifact or a draft */
    size_t line;   /* if the text is one line of the input; otherwise 0 */
} review_text;

/* What one message has learnt of a text, and the next need not. Start it as all zeros. */
typedef struct review_reading {
    const abp_json *root; /* NULL until the text has been parsed; the caller may have done so */
    review_tracker tracker;
    size_t offset; /* that `place` stands for */
    abp_place place;
} review_reading;

/* The message lives in `arena`. It never quotes a value that was denied as a possible secret. */
cli_message review_denial(abp_arena *arena, const review_text *source, const abp_denial *denial);

/* The same for one of many denials. If their offsets rise, all together read the text once. */
cli_message review_next_denial(abp_arena *arena, const review_text *source,
                               const abp_denial *denial, review_reading *reading);

/*
 * For a file that `flag`, such as "--key", could not use: what it is instead and where it belongs.
 * NULL unless it is plainly another of the files that the command knows.
 */
const char *review_misplaced(abp_arena *arena, abp_span text, const char *flag);

/* One of the JSON files that the command knows. */
typedef struct review_file {
    const char *name; /* such as "a host file"; NULL if it is none of them */
    bool is_artifact;
    abp_kind kind; /* of an artifact */
} review_file;

review_file review_file_of(const abp_json *root);

/* Whether `root` is plainly not of this kind, but another of the files that the command knows. */
bool review_is_other_kind(const abp_json *root, abp_kind kind);

#endif
