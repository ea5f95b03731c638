/* The three renderers of a page, and what they share. */
#ifndef ABP_REPORT_PAGE_RENDER_H
#define ABP_REPORT_PAGE_RENDER_H

#include "report/page/page.h"

#define ABP_QUOTE_HEADING "What it says of itself"

/* Where a page goes. */
typedef struct abp_sheet {
    abp_buffer *out;
    bool colour;
    bool is_part; /* of another page */
} abp_sheet;

typedef struct abp_renderer {
    void (*add)(const abp_sheet *sheet, const abp_page *report); /* all before the closing */
    void (*end)(const abp_sheet *sheet, const abp_page *report);
} abp_renderer;

extern const abp_renderer abp_text_renderer, abp_markdown_renderer, abp_html_renderer;

/* The element that styles a page of this form, and any parts of it. */
void abp_page_add_style(abp_buffer *out, abp_page_form form);

static inline size_t abp_page_row_count(const abp_section *section)
{
    return section->rows.size / sizeof(abp_row);
}

static inline const abp_cell *abp_page_cells(const abp_section *section, size_t row)
{
    return ((const abp_row *)section->rows.data)[row].cells;
}

size_t abp_page_column_count(const abp_section *section);

/* The paragraph that ends a section, which may be empty. */
abp_cell abp_page_remark(const abp_section *section);

/* Appends safe text, in which each of the `special` characters is written by the `escape`. */
void abp_page_add_escaped(abp_buffer *out, const char *text, const char *special,
                          void (*escape)(abp_buffer *out, char c));

#endif
