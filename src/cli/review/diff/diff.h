/* Every difference between two verified blueprints, classed by what it lets the agent do. */
#ifndef ABP_CLI_REVIEW_DIFF_DIFF_H
#define ABP_CLI_REVIEW_DIFF_DIFF_H

#include "cli/review/outcome.h"
#include "cli/review/page/page.h"

/* The gravest first. What cannot be shown to be anything else needs review. */
typedef enum diff_class {
    DIFF_WIDENING,
    DIFF_REVIEW,
    DIFF_NARROWING,
    DIFF_NEUTRAL,
    DIFF_CLASS_COUNT,
} diff_class;

typedef struct diff_judgement {
    diff_class grade;
    const char *reason; /* words of ours, with no text from an input */
} diff_judgement;

/* A release that undoes or replaces one that came before. No review makes up for that. */
typedef enum diff_replay { DIFF_NO_REPLAY, DIFF_ROLLBACK, DIFF_REUSED_NUMBER } diff_replay;

typedef struct diff_finding {
    diff_judgement judgement;
    const char *place;      /* for people, with names as phrase_name() spells them */
    const abp_json *before; /* NULL if added. Either value may lie outside its blueprint */
    const abp_json *after;  /* NULL if removed */
    bool reordered;         /* two lists whose common items stand in another order */
} diff_finding;

/* It borrows the outcomes. Between comparing and rendering, the caller may add to it. */
typedef struct diff_report {
    const review_outcome *before;
    const review_outcome *after;
    abp_buffer findings; /* of diff_finding */
    const char *title;   /* with the subtitle, in place of the id and the releases; or NULL */
    const char *subtitle;
    const char *const *notes; /* sentences of ours that come first, ended by NULL; or NULL */
    const char *postscript;   /* one that comes last; or NULL */
    diff_replay replay;
    bool allows_rollback;  /* a lower number is then a change to review */
    bool tolerates_review; /* only widening fails */
    bool accepted;         /* someone has reviewed the new release */
} diff_report;

/* Both outcomes are valid blueprints. Check the arena before believing the report. */
diff_report diff_compare(abp_arena *arena, const review_outcome *before,
                         const review_outcome *after, bool allows_rollback);

void diff_add(diff_report *diff, diff_finding finding);

/* The judgement on a release number or a version that went back. It notes any replay. */
diff_judgement diff_judge_rollback(diff_report *diff, const char *reason);

static inline size_t diff_count(const diff_report *diff)
{
    return diff->findings.size / sizeof(diff_finding);
}

static inline const diff_finding *diff_at(const diff_report *diff, size_t index)
{
    return (const diff_finding *)diff->findings.data + index;
}

/* Whether the new release gets through the gate. */
bool diff_passes(const diff_report *diff);

/* Why it does not, and the way out. `was_offered` says that some digest was given as accepted. */
cli_message diff_refusal(abp_arena *arena, const diff_report *diff, bool was_offered);

/* Appends the report, ready to print. */
void diff_render(abp_buffer *out, const diff_report *diff, page_format format, bool colour);

#endif
