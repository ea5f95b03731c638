#include "formats/seihou/report.h"

#include "json/write.h"

/* Finding a line means reading up to it, so a flood of problems goes without. */
enum { QUOTE_SIZE = 100, MOST_PLACED = 100 };

/* The labels are Seihou's own where it has the check. */
static const struct {
    const char *name;
    const char *label;
} checks[SEIHOU_CHECK_COUNT] = {
    [SEIHOU_CHECK_EVALUATION] = {"evaluation", "blueprint.dhall evaluates"},
    [SEIHOU_CHECK_NAME] = {"name", "Blueprint name format"},
    [SEIHOU_CHECK_VERSION] = {"version", "Blueprint version"},
    [SEIHOU_CHECK_PROMPT] = {"prompt", "Prompt body non-empty"},
    [SEIHOU_CHECK_VARIABLES] = {"vars", "Unique variable names"},
    [SEIHOU_CHECK_PROMPTS] = {"prompts", "Prompt references"},
    [SEIHOU_CHECK_MODULES] = {"baseModules", "Base modules"},
    [SEIHOU_CHECK_FILES] = {"files", "Reference file existence"},
    [SEIHOU_CHECK_TAGS] = {"tags", "Tags"},
    [SEIHOU_CHECK_TOOLS] = {"allowedTools", "Allowed tools"},
    [SEIHOU_CHECK_LAUNCH] = {"launch", "Launch settings"},
    [SEIHOU_CHECK_MIGRATIONS] = {"migrations", "Migrations"},
    [SEIHOU_CHECK_PROBE] = {"versionProbe", "Version probe"},
    [SEIHOU_CHECK_PLACEHOLDERS] = {"placeholders", "Placeholders"},
};

const char *seihou_check_name(seihou_check check)
{
    return checks[check].name;
}

const char *seihou_check_label(seihou_check check)
{
    return checks[check].label;
}

seihou_report *seihou_at(seihou_report *report, const abp_json *value)
{
    report->subject = value;
    report->subject_offset = 0;
    return report;
}

bool seihou_note(seihou_report *report, abp_severity severity, const char *help, const char *format,
                 ...)
{
    abp_buffer message = {.arena = report->arena};
    va_list arguments;
    va_start(arguments, format);
    abp_buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    report->worst = severity > report->worst ? severity : report->worst;
    abp_finding finding = {severity, checks[report->check].name, report->file,
                           .message = abp_buffer_text(&message), .help = help};
    if (report->subject && report->placed++ < MOST_PLACED)
        finding.input =
            dhall_locate(report->source, report->subject, report->subject_offset, &finding.place);
    report->subject = NULL;
    report->findings.arena = report->arena;
    abp_buffer_add(&report->findings, &finding, sizeof finding);
    return false;
}

abp_finding *seihou_latest(seihou_report *report)
{
    if (report->arena->exhausted)
        return NULL;
    return (abp_finding *)(void *)(report->findings.data + report->findings.size) - 1;
}

void seihou_later_fault(seihou_report *report, const char *help, const char *message)
{
    seihou_note(report, report->is_sealed ? ABP_WARNING : ABP_DENIAL, help, "%s", message);
    abp_finding *finding = seihou_latest(report);
    if (finding && report->is_sealed)
        finding->rule = ABP_OUTDATED;
}

const char *seihou_quote(const seihou_report *report, abp_span text)
{
    abp_buffer out = {.arena = report->arena};
    abp_span head = {text.data, text.size < QUOTE_SIZE ? text.size : QUOTE_SIZE};
    head.size = abp_utf8_valid_size(head);
    abp_put_string(&out, head);
    abp_buffer_add_text(&out, head.size < text.size ? "..." : "");
    return abp_buffer_text(&out);
}

const char *seihou_choices(const seihou_report *report, const char *const *words)
{
    abp_buffer out = {.arena = report->arena};
    for (size_t i = 0; words[i]; i++)
        abp_buffer_printf(&out, "%s%s", !i ? "choose " : words[i + 1] ? ", " : " or ", words[i]);
    return abp_buffer_text(&out);
}
