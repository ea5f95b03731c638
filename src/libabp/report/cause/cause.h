/*
 * Finding what led to a denial. The protocol names a rule; a cause is what a person did.
 *
 * message.c tries each family of causes in turn. One that recognises the case words it and returns
 * true. None takes more than a few passes over the text.
 */
#ifndef ABP_REPORT_CAUSE_CAUSE_H
#define ABP_REPORT_CAUSE_CAUSE_H

#include "artifact/sealed.h"
#include "report/cause/message.h"
#include "report/cause/trail.h"

typedef struct abp_case {
    abp_arena *arena;
    const abp_text *source;
    const abp_denial *denial;
    const abp_json *root;  /* NULL if the text is not JSON, even after a byte order mark */
    const abp_json *value; /* the innermost at the denial's offset; NULL if `root` is */
    abp_trail trail;

    /* The message. It starts as the denial's own place and reason, with no help. */
    size_t offset;
    const char *path;
    const char *text;
    const char *help;
    const char *remedy;
    const char *operand;
} abp_case;

typedef bool abp_cause(abp_case *c);

abp_cause abp_cause_limit;       /* a decoder limit */
abp_cause abp_cause_foreign;     /* a file in another format or encoding */
abp_cause abp_cause_other_kind;  /* JSON that is something else, or is not sealed yet */
abp_cause abp_cause_spelling;    /* JSON that is not canonical */
abp_cause abp_cause_syntax;      /* a slip in JSON */
abp_cause abp_cause_number;      /* an integer that a double cannot hold */
abp_cause abp_cause_portability; /* what could be a secret or an address */
abp_cause abp_cause_evidence;    /* the digest, negotiation and signatures */
abp_cause abp_cause_schema;      /* what the bounded dialect lacks */
abp_cause abp_cause_setting;     /* a host or trust file written as another file would be */
abp_cause abp_cause_structure;   /* members, types and words */

/* After those, for an envelope: its receiver cannot just edit it, and may have been sent a Task. */
void abp_advise_receiver(abp_case *c);

/* After those, for a draft: whether fitting its schemas would mend the fault. */
void abp_advise_fitting(abp_case *c);

/* Words the case, and returns true. A NULL `text` keeps the denial's reason. */
bool abp_say(abp_case *c, const char *text, const char *help);

/* The same for a cause that lies in no one member. */
bool abp_say_of_file(abp_case *c, const char *text, const char *help);

/* Names the way out in a word of base/finding.h, and returns true. `operand` may be NULL. */
bool abp_remedy(abp_case *c, const char *remedy, const char *operand);

/* The same for sealing the text. */
bool abp_remedy_by_sealing(abp_case *c);

#define ABP_LINES_HELP "if each line is an artifact, verify each by itself"

/* "did you mean ...?" if one of `words` is close to `typed`, or else `lead` and all of them. */
const char *abp_offer(abp_arena *arena, abp_span typed, const char *lead, const char *const *words);

/* Joins `words`, which end with NULL, as "a, b and c". */
const char *abp_join(abp_arena *arena, const char *const *words, const char *conjunction);

/* What the text was meant to be; NULL for an envelope or a setting. */
const abp_sealed_kind *abp_case_kind(const abp_case *c);

/* The rule that the root was meant to fit, or NULL if that is not known. */
const abp_rule *abp_case_root_rule(const abp_case *c);

/* The rule for the value at fault; NULL where the grammar leaves it open, or knows no such file. */
const abp_rule *abp_case_rule(const abp_case *c);

#endif
