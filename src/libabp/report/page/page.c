#include "report/page/render.h"
#include "json/write.h"

#include "report/report.h"
#include <assert.h>

abp_section *abp_add_section(abp_page *report, abp_section section)
{
    assert(report->section_count < ABP_PAGE_MAX_SECTIONS);
    section.rows = (abp_buffer){.arena = report->arena};
    report->sections[report->section_count] = section;
    return &report->sections[report->section_count++];
}

size_t abp_page_column_count(const abp_section *section)
{
    size_t count = 0;
    while (count < ABP_PAGE_MAX_COLUMNS && section->columns[count])
        count++;
    return count ? count : 2;
}

const char *abp_page_remark(const abp_section *section)
{
    return section->remark || abp_page_row_count(section) ? section->remark : "None.";
}

void abp_page_add_escaped(abp_buffer *out, const char *text, const char *special,
                          void (*escape)(abp_buffer *out, char c))
{
    for (const char *at = abp_safe(out->arena, abp_span_of(text)); *at; at++)
        (strchr(special, *at) ? escape : abp_buffer_add_char)(out, *at);
}

void abp_page_render(abp_buffer *out, const abp_page *report, unsigned options)
{
    if (abp_format_of(options) == ABP_AS_HTML)
        abp_page_add_html(out, report);
    else if (abp_format_of(options) == ABP_AS_MARKDOWN)
        abp_page_add_markdown(out, report);
    else
        abp_page_add_text(out, report, options & ABP_COLOUR);
}

void abp_page_put_notes(abp_buffer *out, const char *const *notes, const char *postscript)
{
    abp_put_open(abp_put_name(out, "notes"), '[');
    for (; notes && *notes; notes++)
        abp_put_text(out, abp_safe(out->arena, abp_span_of(*notes)));
    if (postscript)
        abp_put_text(out, abp_safe(out->arena, abp_span_of(postscript)));
    abp_put_close(out, ']');
}
