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

void abp_line_add(abp_line *line, abp_cell cell)
{
    for (const abp_cell *piece = &cell; piece && piece->text; piece = piece->next) {
        abp_cell *copy =
            line->first.text ? abp_arena_alloc(line->arena, sizeof *copy) : &line->first;
        if (!copy)
            return;
        *copy = *piece;
        copy->next = NULL;
        if (copy != &line->first) {
            (line->last ? line->last : &line->first)->next = copy;
            line->last = copy;
        }
    }
}

size_t abp_page_column_count(const abp_section *section)
{
    if (section->layout == ABP_TAGS)
        return ABP_PAGE_MAX_COLUMNS;
    size_t count = 0;
    while (count < ABP_PAGE_MAX_COLUMNS && section->columns[count])
        count++;
    return count ? count : 2;
}

abp_cell abp_page_remark(const abp_section *section)
{
    return section->remark.text || abp_page_row_count(section) ? section->remark
                                                               : abp_plain("None.");
}

void abp_page_add_escaped(abp_buffer *out, const char *text, const char *special,
                          void (*escape)(abp_buffer *out, char c))
{
    for (const char *at = abp_safe(out->arena, abp_span_of(text)); *at;) {
        size_t plain = strcspn(at, special);
        abp_buffer_add(out, at, plain);
        at += plain;
        if (*at)
            escape(out, *at++);
    }
}

static const abp_renderer *renderer_for(unsigned options)
{
    if (abp_format_of(options) == ABP_AS_HTML)
        return &abp_html_renderer;
    return abp_format_of(options) == ABP_AS_MARKDOWN ? &abp_markdown_renderer : &abp_text_renderer;
}

void abp_page_begin(abp_buffer *out, const abp_page *report, unsigned options)
{
    renderer_for(options)->add(&(abp_sheet){out, .colour = options & ABP_COLOUR}, report);
}

void abp_page_add_part(abp_buffer *out, const abp_page *part, unsigned options)
{
    renderer_for(options)->add(&(abp_sheet){out, .colour = options & ABP_COLOUR, .is_part = true},
                               part);
}

void abp_page_end(abp_buffer *out, const abp_page *report, unsigned options)
{
    renderer_for(options)->end(&(abp_sheet){out, .colour = options & ABP_COLOUR}, report);
}

void abp_page_render(abp_buffer *out, const abp_page *report, unsigned options)
{
    abp_page_begin(out, report, options);
    abp_page_end(out, report, options);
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
