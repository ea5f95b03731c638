#include "base/finding.h"

abp_finding abp_finding_copy(abp_arena *arena, const abp_finding *finding)
{
    abp_finding copy = *finding;
    const char **texts[] = {&copy.input, &copy.pointer, &copy.message,
                            &copy.help,  &copy.operand, &copy.name};
    for (size_t i = 0; i < ABP_COUNT(texts); i++)
        if (*texts[i])
            *texts[i] = abp_arena_copy(arena, abp_span_of(*texts[i])).data;
    return copy;
}

void abp_add_finding(abp_buffer *out, bool colour, const abp_finding *finding)
{
    static const char *const labels[] = {[ABP_NOTE] = "note",
                                         [ABP_WARNING] = "warning",
                                         [ABP_ERROR] = "error",
                                         [ABP_SHORTFALL] = "unmet",
                                         [ABP_DENIAL] = "error"};
    abp_severity severity = finding->severity;
    abp_add_styled(out, colour, ABP_BOLD, finding->input ? finding->input : "abp");
    if (finding->place.line)
        abp_buffer_printf(out, ":%zu", finding->place.line);
    if (finding->place.line && finding->place.column)
        abp_buffer_printf(out, ":%zu", finding->place.column);
    abp_buffer_add_text(out, ": ");
    abp_add_styled(out, colour, severity < ABP_ERROR ? ABP_CAUTION : ABP_BAD,
                   severity == ABP_DENIAL && finding->rule ? finding->rule : labels[severity]);
    abp_buffer_add_text(out, ": ");
    abp_add_safe(out, abp_span_of(finding->message));
    if (finding->help) {
        abp_buffer_add_text(out, "\n  help: ");
        abp_add_safe(out, abp_span_of(finding->help));
    }
    abp_buffer_add_char(out, '\n');
}
