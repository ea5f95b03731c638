/* The three renderers of a page, and what they share. */
#ifndef ABP_CLI_REVIEW_PAGE_RENDER_H
#define ABP_CLI_REVIEW_PAGE_RENDER_H

#include "cli/console/print.h"
#include "cli/review/page/page.h"

void page_add_text(abp_buffer *out, const page *report, bool colour);
void page_add_markdown(abp_buffer *out, const page *report);
void page_add_html(abp_buffer *out, const page *report);

static inline size_t page_row_count(const page_section *section)
{
    return section->rows.size / sizeof(page_row);
}

static inline const page_cell *page_cells(const page_section *section, size_t row)
{
    return ((const page_row *)section->rows.data)[row].cells;
}

size_t page_column_count(const page_section *section);

/* The paragraph that ends a section, or NULL. */
const char *page_remark(const page_section *section);

/* Appends safe text, in which each of the `special` characters is written by the `escape`. */
void page_add_escaped(abp_buffer *out, const char *text, const char *special,
                      void (*escape)(abp_buffer *out, char c));

#endif
