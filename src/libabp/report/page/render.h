/* The three renderers of a page, and what they share. */
#ifndef ABP_REPORT_PAGE_RENDER_H
#define ABP_REPORT_PAGE_RENDER_H

#include "base/utf8.h"
#include "report/page/page.h"

void abp_page_add_text(abp_buffer *out, const abp_page *report, bool colour);
void abp_page_add_markdown(abp_buffer *out, const abp_page *report);
void abp_page_add_html(abp_buffer *out, const abp_page *report);

static inline size_t abp_page_row_count(const abp_section *section)
{
    return section->rows.size / sizeof(abp_row);
}

static inline const abp_cell *abp_page_cells(const abp_section *section, size_t row)
{
    return ((const abp_row *)section->rows.data)[row].cells;
}

size_t abp_page_column_count(const abp_section *section);

/* The paragraph that ends a section, or NULL. */
const char *abp_page_remark(const abp_section *section);

/* Appends safe text, in which each of the `special` characters is written by the `escape`. */
void abp_page_add_escaped(abp_buffer *out, const char *text, const char *special,
                          void (*escape)(abp_buffer *out, char c));

#endif
