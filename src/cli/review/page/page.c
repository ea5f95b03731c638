#include "cli/review/page/render.h"
#include "json/write.h"

#include <assert.h>

page_section *page_add_section(page *report, page_section section)
{
    assert(report->section_count < PAGE_MAX_SECTIONS);
    section.rows = (abp_buffer){.arena = report->arena};
    report->sections[report->section_count] = section;
    return &report->sections[report->section_count++];
}

size_t page_column_count(const page_section *section)
{
    size_t count = 0;
    while (count < PAGE_MAX_COLUMNS && section->columns[count])
        count++;
    return count ? count : 2;
}

const char *page_remark(const page_section *section)
{
    return section->remark || page_row_count(section) ? section->remark : "None.";
}

void page_add_escaped(abp_buffer *out, const char *text, const char *special,
                      void (*escape)(abp_buffer *out, char c))
{
    for (const char *at = cli_safe(out->arena, abp_span_of(text)); *at; at++)
        (strchr(special, *at) ? escape : abp_buffer_add_char)(out, *at);
}

bool page_choose_format(const cli_call *call, const cli_flag *flag, page_format *format)
{
    static const char *const names[] = {[PAGE_TEXT] = "text",
                                        [PAGE_MARKDOWN] = "markdown",
                                        [PAGE_HTML] = "html",
                                        [PAGE_JSON] = "json",
                                        NULL};
    const char *name = cli_value(call, flag);
    bool json = cli_has(call, &cli_flag_json);
    *format = json ? PAGE_JSON : PAGE_TEXT;
    if (name)
        *format = (page_format)abp_span_find(abp_span_of(name), names);
    if (!json || *format == PAGE_JSON)
        return true;
    cli_misuse(call, "%s and %s %s ask for different formats", cli_flag_json.name, flag->name,
               cli_value(call, flag));
    return false;
}

void page_render(abp_buffer *out, const page *report, page_format format, bool colour)
{
    if (format == PAGE_HTML)
        page_add_html(out, report);
    else if (format == PAGE_MARKDOWN)
        page_add_markdown(out, report);
    else
        page_add_text(out, report, colour);
}

void page_put_notes(abp_buffer *out, const char *const *notes, const char *postscript)
{
    abp_put_open(abp_put_name(out, "notes"), '[');
    for (; notes && *notes; notes++)
        abp_put_text(out, cli_safe(out->arena, abp_span_of(*notes)));
    if (postscript)
        abp_put_text(out, cli_safe(out->arena, abp_span_of(postscript)));
    abp_put_close(out, ']');
}
