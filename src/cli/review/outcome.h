/* What became of one input, and how that is told to programs and to people. */
#ifndef ABP_CLI_REVIEW_OUTCOME_H
#define ABP_CLI_REVIEW_OUTCOME_H

#include "cli/console/print.h"
#include "verify/verifier.h"

typedef enum review_verdict {
    REVIEW_VALID,
    REVIEW_INVALID,
    REVIEW_UNMET,
    REVIEW_ERROR,
    REVIEW_VERDICT_COUNT,
} review_verdict;

extern const char *const review_verdict_names[REVIEW_VERDICT_COUNT];

/* It points into the verifier, the result and the arena that made it. */
typedef struct review_outcome {
    const char *input;
    size_t line; /* of a JSON Lines input; otherwise 0 */
    abp_kind kind;
    review_verdict verdict;
    cli_message problem;          /* unless valid */
    const abp_result *result;     /* NULL after an error, and for a card or a source */
    const abp_verifier *verifier; /* once valid: its sealed artifact and its negotiation */
    abp_span json;                /* once valid: the artifact's canonical bytes */
    bool source_matched;          /* its seal was compared with a source, and covers that */
} review_outcome;

const char *review_kind_name(abp_kind kind);

int review_exit_code(review_verdict verdict);

#define REVIEW_UNSIGNED_HELP                                                                       \
    "anyone can strip a signature; ask for the signed file, or pass --allow-unsigned if none is "  \
    "needed"

#define REVIEW_CRYPTO_HELP                                                                         \
    "`openssl list -providers` should show one that has Ed25519; check OPENSSL_CONF"

/* The way out for what the verifier's keys or trust table found unmet. */
const char *review_advise_unmet(abp_arena *arena, const review_outcome *outcome);

/* One line of `verify --json` (spec/report.md). */
void review_add_report(abp_buffer *out, const review_outcome *outcome);

/* A valid outcome for people: as one line, or with all its evidence. */
void review_add_brief(abp_buffer *out, bool colour, const review_outcome *outcome);
void review_add_evidence(abp_buffer *out, bool colour, const review_outcome *outcome);

/* What a valid result has not verified, as a wrapped list. */
void review_add_gaps(abp_buffer *out, const abp_result *result);

/* For standard error: the problem, if there is one, and any warnings. */
void review_add_messages(abp_buffer *out, bool colour, const review_outcome *outcome);

#endif
