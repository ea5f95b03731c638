/* Every difference between two verified blueprints, classed by what it lets the agent do. */
#ifndef ABP_COMPARE_DIFF_H
#define ABP_COMPARE_DIFF_H

#include "report/summary/summary.h"
#include "verify/verifier.h"

/* The gravest first. What cannot be shown to be anything else needs review. */
typedef enum abp_change_class {
    ABP_DIFF_WIDENING,
    ABP_DIFF_REVIEW,
    ABP_DIFF_NARROWING,
    ABP_DIFF_NEUTRAL,
    ABP_DIFF_CLASS_COUNT,
} abp_change_class;

typedef struct abp_judgement {
    abp_change_class grade;
    const char *reason; /* words of ours, with no text from an input */
} abp_judgement;

/* A release that undoes or replaces one that came before. No review makes up for that. */
typedef enum abp_diff_replay {
    ABP_DIFF_NO_REPLAY,
    ABP_DIFF_ROLLBACK,
    ABP_DIFF_REUSED_NUMBER
} abp_diff_replay;

typedef struct abp_change {
    abp_judgement judgement;
    const char *place;      /* for people, with names as abp_phrase_name() spells them */
    const abp_json *before; /* NULL if added. Either value may lie outside its blueprint */
    const abp_json *after;  /* NULL if removed */
    bool reordered;         /* two lists whose common items stand in another order */

    /* Of a schema: a value that is now accepted if this widens, and else one that is now refused.
     */
    const abp_json *example;
    const abp_json *refuser; /* the limit that it breaks, in the release that refuses it; or NULL */
    const char *refuser_place; /* for people, within that schema */
} abp_change;

/* It borrows the releases. Between comparing and rendering, the caller may add to it. */
typedef struct abp_diff {
    const abp_artifact *before; /* NULL if the id is new, */
    const abp_artifact *after;  /* or if it is gone */
    abp_buffer changes;         /* of abp_change */
    const char *title; /* with the subtitle, in place of the id and the releases; or NULL */
    const char *subtitle;
    const char *const *notes; /* sentences of ours that come first, ended by NULL; or NULL */
    const char *postscript;   /* one that comes last; or NULL */
    abp_diff_replay replay;
    unsigned options; /* those of abp_compare() */
    bool accepted;    /* someone has reviewed the new release */
} abp_diff;

/* They are blueprints, and one may be NULL. Check the arena before believing the report. */
abp_diff abp_diff_compare(abp_arena *arena, const abp_artifact *before, const abp_artifact *after,
                          unsigned options);

void abp_diff_add(abp_diff *diff, abp_change change);

/* Appends a member, or the item with this index, to the place of its parent. */
void abp_diff_add_step(abp_buffer *place, const abp_json *child, size_t index);

/* The judgement on a release number or a version that went back. It notes any replay. */
abp_judgement abp_diff_judge_rollback(abp_diff *diff, const char *reason);

static inline size_t abp_diff_count(const abp_diff *diff)
{
    return diff->changes.size / sizeof(abp_change);
}

static inline const abp_change *abp_diff_at(const abp_diff *diff, size_t index)
{
    return (const abp_change *)diff->changes.data + index;
}

/* Whether the new release gets through the gate. */
bool abp_diff_passes(const abp_diff *diff);

/* "pass", "accepted" or "fail". */
const char *abp_diff_verdict(const abp_diff *diff);

/* Appends the report in the format of its options, ready to print. */
void abp_diff_render(abp_buffer *out, const abp_diff *diff);

/* Sees whether the new release was accepted. If it does not pass, the finding has a rule. */
abp_finding abp_diff_settle(const abp_verifier *verifier, abp_diff *diff);

/* Whether abp_compare() has these options. */
bool abp_diff_takes(unsigned options);

/* Ends abp_compare(): sees whether the release was accepted, and fills a result that is clear. */
abp_status abp_diff_conclude(abp_verifier *verifier, abp_diff *diff, abp_result *result);

#endif
