/* A page for a terminal: aligned tables where they fit, and else one cell to a line. */
#include "report/page/render.h"

enum { WIDEST_TABLE = 100, GAP = 2 };

typedef struct layout {
    abp_buffer *out;
    bool colour;
    const abp_section *section;
    size_t columns;
    size_t widths[ABP_PAGE_MAX_COLUMNS];
} layout;

static size_t width_of(const char *text)
{
    return text ? abp_utf8_count(abp_span_of(text)) : 0;
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static void add_cell(abp_buffer *out, bool colour, abp_cell cell)
{
    if (cell.text)
        abp_add_styled(out, colour, cell.tone, cell.text);
}

static void add_paragraph(abp_buffer *out, const char *indent, const char *text)
{
    abp_add_wrapped(out, indent, abp_safe(out->arena, abp_span_of(text)));
}

/* Sets the width of each column, and returns that of the table. */
static size_t measure(layout *table)
{
    size_t total = 0;
    for (size_t column = 0; column < table->columns; column++) {
        size_t width = width_of(table->section->columns[column]);
        for (size_t row = 0; row < abp_page_row_count(table->section); row++)
            width = larger(width, width_of(abp_page_cells(table->section, row)[column].text));
        table->widths[column] = width;
        total += GAP + width;
    }
    return total;
}

static void add_aligned(const layout *table, const abp_cell *cells)
{
    size_t padding = GAP;
    for (size_t column = 0; column < table->columns; column++) {
        if (cells[column].text) {
            abp_buffer_printf(table->out, "%*s", (int)padding, "");
            add_cell(table->out, table->colour, cells[column]);
            padding = 0;
        }
        padding += table->widths[column] - width_of(cells[column].text) + GAP;
    }
    abp_buffer_add_char(table->out, '\n');
}

static void add_stacked(const layout *table, const abp_cell *cells)
{
    const char *const *labels = table->section->columns;
    size_t width = 0;
    for (size_t column = 1; column < table->columns; column++)
        width = larger(width, width_of(labels[column]));
    for (size_t column = 0; column < table->columns; column++) {
        if (!cells[column].text)
            continue;
        abp_buffer_add_text(table->out, "  ");
        if (column)
            abp_buffer_printf(table->out, "    %-*s", (int)width + GAP, labels[column]);
        add_cell(table->out, table->colour, cells[column]);
        abp_buffer_add_char(table->out, '\n');
    }
}

static void add_rows(layout *table)
{
    const abp_section *section = table->section;
    bool fits = measure(table) <= WIDEST_TABLE && !section->stacked;
    bool has_header = section->columns[0] != NULL;
    if (fits && has_header) {
        abp_row header = {0};
        for (size_t column = 0; column < table->columns; column++)
            header.cells[column].text = section->columns[column];
        add_aligned(table, header.cells);
    }
    for (size_t row = 0; row < abp_page_row_count(section); row++)
        (fits || !has_header ? add_aligned : add_stacked)(table, abp_page_cells(section, row));
}

static void add_section(abp_buffer *out, bool colour, const abp_section *section)
{
    abp_buffer_add_char(out, '\n');
    abp_add_styled(out, colour, section->tone ? section->tone : ABP_BOLD, section->heading);
    abp_buffer_add_char(out, '\n');
    if (abp_page_row_count(section))
        add_rows(&(layout){out, colour, section, abp_page_column_count(section), {0}});
    const char *remark = abp_page_remark(section);
    if (remark)
        add_paragraph(out, "  ", remark);
}

void abp_page_add_text(abp_buffer *out, const abp_page *report, bool colour)
{
    abp_add_styled(out, colour, ABP_BOLD, report->title);
    abp_buffer_add_text(out, ", ");
    add_paragraph(out, "", report->subtitle);
    for (const char *const *note = report->notes; note && *note; note++) {
        abp_buffer_add_char(out, '\n');
        add_paragraph(out, "", abp_format(out->arena, "Note: %s", *note));
    }
    for (size_t i = 0; i < report->section_count; i++)
        add_section(out, colour, &report->sections[i]);
    if (report->closing.text) {
        abp_buffer_add_char(out, '\n');
        add_cell(out, colour, report->closing);
        abp_buffer_add_char(out, '\n');
    }
    if (report->postscript)
        add_paragraph(out, "", report->postscript);
}
