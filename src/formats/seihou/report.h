/* What was found wrong with a Seihou blueprint, and the verdict that follows. */
#ifndef ABP_FORMATS_SEIHOU_REPORT_H
#define ABP_FORMATS_SEIHOU_REPORT_H

#include "base/finding.h"
#include "formats/dhall/dhall.h"

/* In the order in which they run. */
typedef enum seihou_check {
    SEIHOU_CHECK_EVALUATION,
    SEIHOU_CHECK_NAME,
    SEIHOU_CHECK_VERSION,
    SEIHOU_CHECK_PROMPT,
    SEIHOU_CHECK_VARIABLES,
    SEIHOU_CHECK_PROMPTS,
    SEIHOU_CHECK_MODULES,
    SEIHOU_CHECK_FILES,
    SEIHOU_CHECK_TAGS,
    SEIHOU_CHECK_TOOLS,
    SEIHOU_CHECK_LAUNCH,
    SEIHOU_CHECK_MIGRATIONS,
    SEIHOU_CHECK_PROBE,
    SEIHOU_CHECK_PLACEHOLDERS,
    SEIHOU_CHECK_COUNT,
} seihou_check;

/*
 * Start one as `seihou_report report = {.arena = arena};`. A finding's rule is the name of its
 * check. One sure fault, ABP_DENIAL, settles the verdict, whatever ABP_ERROR says could not be
 * told.
 */
typedef struct seihou_report {
    abp_arena *arena;
    abp_buffer findings;
    bool is_sealed; /* the blueprint is read to verify its seal, so seihou_later_fault() only warns
                     */
    abp_severity worst;
    seihou_check check; /* the one running, to which new problems belong */
    const char *file;   /* likewise, unless seihou_at() knows better */

    /* For seihou_at(): the evaluation that is being checked, and what the next problem is about. */
    const dhall_result *source;
    const abp_json *subject;
    size_t subject_offset;
    size_t placed;
} seihou_report;

/* The name of a check in JSON, and its label for people. */
const char *seihou_check_name(seihou_check check);
const char *seihou_check_label(seihou_check check);

/* These return false, so that a step can end with `return seihou_fault(...)`. */
bool seihou_note(seihou_report *report, abp_severity severity, const char *help, const char *format,
                 ...) ABP_PRINTF(4, 5);
#define seihou_fault(report, ...) seihou_note(report, ABP_DENIAL, NULL, __VA_ARGS__)

/* A fault by a rule that the first source seals were not held to, so that those keep verifying. */
void seihou_later_fault(seihou_report *report, const char *help, const char *message);

/* The problem that was added last, to be made more exact; NULL if memory has run out. */
abp_finding *seihou_latest(seihou_report *report);

/* Gives the next problem the place of `value`, a part of report->source. Returns `report`. */
seihou_report *seihou_at(seihou_report *report, const abp_json *value);

/* Text from the input, quoted and cut short for a message. */
const char *seihou_quote(const seihou_report *report, abp_span text);

/* A help that lists `words`, which end with NULL. */
const char *seihou_choices(const seihou_report *report, const char *const *words);

#endif
