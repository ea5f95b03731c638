/*
 * libabp: reports, summaries, cards and comparisons, for people and for programs.
 *
 *     if (abp_show(blueprint, ABP_AS_MARKDOWN, result) == ABP_OK)
 *         fputs(abp_result_output(result, NULL), stdout);
 *
 * All that is written here ends with a line break and a NUL. Text from an input stays text in it,
 * on a terminal, in Markdown and in HTML. Text is aligned by wcwidth(), which knows wide characters
 * only if the program has set LC_CTYPE to a UTF-8 locale.
 */
#ifndef ABP_REPORT_H
#define ABP_REPORT_H

#include "abp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The `options` of a call are one of the first six, with any of the rest joined by |. */
enum {
    ABP_AS_TEXT = 0,
    ABP_AS_MARKDOWN = 1,
    ABP_AS_HTML = 2,
    ABP_AS_JSON = 3,             /* one line; spec/report.md has its members */
    ABP_AS_LINE = 4,             /* text that gives a valid artifact one line */
    ABP_AS_GITHUB = 5,           /* findings as annotations for GitHub Actions */
    ABP_COLOUR = 0x100,          /* text has a terminal's colours */
    ABP_TOLERATE_REVIEW = 0x200, /* in a comparison, only what widens fails */
    ABP_ALLOW_ROLLBACK = 0x400   /* in a comparison, a lower release number only needs review */
};

/* ---- Reports -------------------------------------------------------------------------------- */

/*
 * A result as ABP_AS_JSON, ABP_AS_TEXT, ABP_AS_LINE or ABP_AS_GITHUB. Text gives the evidence after
 * ABP_OK, and otherwise the findings. `name` is what to call the input, or NULL; `line` is the line
 * of that file which held it, or 0. The text belongs to the result, which is otherwise unchanged.
 * NULL if the result is neither a failure nor about a verified artifact, as after abp_convert(); if
 * the options are others; or if memory runs out.
 */
ABP_API const char *abp_result_report(abp_result *result, unsigned options, const char *name,
                                      size_t line);

/* Fills a result with an error of the caller's, such as an unreadable file, to report it alike. */
ABP_API abp_status abp_result_set_error(abp_result *result, const char *message);

/*
 * Each `rule` that a finding can have, sorted, with its meaning as the message and its usual way
 * out; NULL past the last. The finding is constant.
 */
ABP_API const abp_finding *abp_known_rule(size_t index);

/* ---- Blueprints ------------------------------------------------------------------------------
 *
 * These take open blueprints, and give their text through abp_result_output().
 */

/* Sets what JSON and findings call an artifact, such as its file's name. */
ABP_API abp_status abp_artifact_set_name(abp_artifact *artifact, const char *name);

/* What a blueprint lets an agent do, the most dangerous first: as text, Markdown, HTML or JSON. */
ABP_API abp_status abp_show(const abp_artifact *blueprint, unsigned options, abp_result *result);

/*
 * The card for people, as text, Markdown or HTML: who signed the blueprint, what it can do, what
 * needs a person, what it can spend, and its digest.
 */
ABP_API abp_status abp_show_card(const abp_artifact *blueprint, unsigned options,
                                 abp_result *result);

/*
 * One page with an index of one or more releases, and the card of each. Neither their order nor a
 * repeat of one changes it.
 */
ABP_API abp_status abp_show_catalogue(const abp_artifact *const *releases, size_t count,
                                      unsigned options, abp_result *result);

/*
 * Whether a received card, in any layout, says just what abp_result_card() does of this blueprint.
 * One that says anything else is ABP_UNMET, and one that is not JSON is ABP_BAD_ARGUMENT.
 */
ABP_API abp_status abp_check_card(const abp_artifact *blueprint, const void *card, size_t size,
                                  abp_result *result);

/*
 * Opens the release that another is to replace, as abp_artifact_open() does. The lock, the policy
 * and an expected digest are not applied. If it fails under the keys or the trust file, that is
 * only a warning here, and a change to review in a comparison. So ABP_OK does not say that it may
 * run: the artifact serves as `before` in the two calls below, and other calls refuse it.
 */
ABP_API abp_status abp_artifact_open_former(abp_verifier *verifier, const void *bytes, size_t size,
                                            abp_result *result, abp_artifact **artifact);

/* Records that someone has reviewed the release with this digest, for abp_compare(). */
ABP_API abp_status abp_verifier_accept(abp_verifier *verifier, const char *digest);

/*
 * Every change from one release to the next, in the formats of abp_show(). It is ABP_UNMET if one
 * widens or needs review and `after` was not accepted. Accepting passes neither a rollback nor
 * other content under the same release number. Both verdicts give the output.
 */
ABP_API abp_status abp_compare(abp_verifier *verifier, const abp_artifact *before,
                               const abp_artifact *after, unsigned options, abp_result *result);

/*
 * The same for two sets of releases, in any order, and in any format but HTML. Each release that is
 * new to `after` is compared with the highest of its id in `before`, and so is the highest in
 * `after`. A new id widens, and one that is gone narrows. Each release that is held has a finding.
 */
ABP_API abp_status abp_compare_all(abp_verifier *verifier, const abp_artifact *const *before,
                                   size_t before_count, const abp_artifact *const *after,
                                   size_t after_count, unsigned options, abp_result *result);

#ifdef __cplusplus
}
#endif

#endif
