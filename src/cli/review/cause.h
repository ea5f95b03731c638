/*
 * Finding what led to a denial. The protocol names a rule; a cause is what a person did.
 *
 * message.c tries each family of causes in turn. One that recognises the case words it and returns
 * true. None takes more than a few passes over the text.
 */
#ifndef ABP_CLI_REVIEW_CAUSE_H
#define ABP_CLI_REVIEW_CAUSE_H

#include "artifact/sealed.h"
#include "cli/review/message.h"
#include "cli/review/trail.h"

typedef struct review_case {
    abp_arena *arena;
    const review_text *source;
    const abp_denial *denial;
    const abp_json *root;  /* NULL if the text is not JSON, even after a byte order mark */
    const abp_json *value; /* the innermost at the denial's offset; NULL if `root` is */
    review_trail trail;

    /* The message. It starts as the denial's own place and reason, with no help. */
    size_t offset;
    const char *path;
    const char *text;
    const char *help;
} review_case;

typedef bool review_cause(review_case *c);

review_cause review_limit;       /* a decoder limit */
review_cause review_foreign;     /* a file in another format or encoding */
review_cause review_other_kind;  /* JSON that is something else, or is not sealed yet */
review_cause review_spelling;    /* JSON that is not canonical */
review_cause review_syntax;      /* a slip in JSON */
review_cause review_number;      /* an integer that a double cannot hold */
review_cause review_portability; /* what could be a secret or an address */
review_cause review_evidence;    /* the digest, negotiation and signatures */
review_cause review_schema;      /* what the bounded dialect lacks */
review_cause review_setting;     /* a host or trust file written as another file would be */
review_cause review_structure;   /* members, types and words */

/* Words the case, and returns true. A NULL `text` keeps the denial's reason. */
bool review_say(review_case *c, const char *text, const char *help);

/* The same for a cause that lies in no one member. */
bool review_say_of_file(review_case *c, const char *text, const char *help);

#define REVIEW_LINES_HELP "if each line is an artifact, give `abp verify` the flag --lines"

/* Whether the input's name says that it is JSON Lines, but it was read whole. */
bool review_lacks_lines_flag(const review_case *c);

/* Commands that can be pasted: `abp VERB` on the input, and one that writes it as canonical bytes.
 */
const char *review_command(const review_case *c, const char *verb);
const char *review_canon_command(const review_case *c);

/* Their parts: the input's name, or FILE if it is too odd; and the flag that replaces it, or "". */
const char *review_operand(const review_case *c);
const char *review_in_place(const review_case *c);

/* "did you mean ...?" if one of `words` is close to `typed`, or else `lead` and all of them. */
const char *review_offer(abp_arena *arena, abp_span typed, const char *lead,
                         const char *const *words);

/* Joins `words`, which end with NULL, as "a, b and c". */
const char *review_list(abp_arena *arena, const char *const *words, const char *conjunction);

/* What the text was meant to be; NULL for an envelope or a setting. */
const abp_sealed_kind *review_sealed_kind(const review_case *c);

/* The rule that the root was meant to fit, or NULL if that is not known. */
const abp_rule *review_root_rule(const review_case *c);

/* The rule for the value at fault; NULL where the grammar leaves it open, or knows no such file. */
const abp_rule *review_rule_at_fault(const review_case *c);

/* The command that seals the input. */
const char *review_seal_command(const review_case *c);

#endif
