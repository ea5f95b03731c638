/* Findings as the workflow commands of GitHub Actions. */
#include "report/report.h"

/* The runner decodes these and no others, so a file's name comes back as it is. */
#define IN_MESSAGE "%\r\n"
#define IN_PROPERTY IN_MESSAGE ":,"

static void add_escaped(abp_buffer *out, const char *text, const char *special)
{
    while (*text) {
        size_t plain = strcspn(text, special);
        abp_add_safe(out, (abp_span){text, plain});
        text += plain;
        if (*text)
            abp_buffer_printf(out, "%%%02X", (unsigned char)*text++);
    }
}

/* A job's log shows only the message, so that names the file too. */
void abp_add_annotation(abp_buffer *out, const abp_finding *finding)
{
    const char *level = finding->severity == ABP_NOTE ? "notice" : "warning";
    abp_buffer_printf(out, "::%s ", finding->severity >= ABP_ERROR ? "error" : level);
    if (finding->input) {
        abp_buffer_add_text(out, "file=");
        add_escaped(out, finding->input, IN_PROPERTY);
        abp_buffer_add_char(out, ',');
    }
    if (finding->place.line)
        abp_buffer_printf(out, "line=%zu,", finding->place.line);
    if (finding->place.line && finding->place.column)
        abp_buffer_printf(out, "col=%zu,", finding->place.column);
    abp_buffer_add_text(out, "title=");
    add_escaped(out, finding->rule ? finding->rule : "abp", IN_PROPERTY);
    abp_buffer_add_text(out, "::");
    abp_buffer text = {.arena = out->arena};
    abp_add_finding(&text, false, finding);
    text.size -= text.size > 0;
    add_escaped(out, abp_buffer_text(&text), IN_MESSAGE);
    abp_buffer_add_char(out, '\n');
}
