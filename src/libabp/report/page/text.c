/* A page for a terminal: aligned tables where they fit, and else one cell to a line. */
#include "report/page/render.h"

enum { WIDEST_TABLE = 100, GAP = 2, UNDER_HEAD = 6, QUOTE_WIDTH = ABP_SCREEN_WIDTH - 4 };

#define RULE "----------------------------------------"

typedef struct layout {
    abp_buffer *out;
    bool colour;
    const abp_section *section;
    size_t columns;
    size_t widths[ABP_PAGE_MAX_COLUMNS];
} layout;

static size_t width_of(const char *text)
{
    return text ? abp_screen_width(abp_span_of(text)) : 0;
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
        if (table->widths[column])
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
    bool fits = measure(table) <= WIDEST_TABLE && section->layout != ABP_STACKED;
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

/* Wraps a line to the screen at the spaces of its own words, never within a literal. */
static void add_line(const abp_sheet *sheet, size_t indent, const abp_cell *cell)
{
    abp_buffer *out = sheet->out;
    size_t column = indent;
    bool has_space = false;
    abp_buffer_printf(out, "%*s", (int)indent, "");
    for (; cell; cell = cell->next)
        for (abp_span rest = abp_span_of(cell->text); rest.data; has_space |= rest.data != NULL) {
            abp_span word = cell->literal ? rest : abp_span_split(&rest, ' ');
            size_t width = abp_screen_width(word);
            rest = cell->literal ? ABP_NO_SPAN : rest;
            if (!word.size)
                continue;
            if (has_space && column + 1 + width >= ABP_SCREEN_WIDTH) {
                column = indent + GAP;
                abp_buffer_printf(out, "\n%*s", (int)column, "");
                has_space = false;
            }
            abp_buffer_add_text(out, has_space ? " " : "");
            abp_add_styled(out, sheet->colour, cell->tone,
                           abp_format(out->arena, "%.*s", (int)word.size, word.data));
            column += has_space + width;
            has_space = false;
        }
    abp_buffer_add_char(out, '\n');
}

static void add_groups(const abp_sheet *sheet, const abp_section *section)
{
    ABP_EACH (abp_row, row, &section->rows)
        for (size_t column = 0; column < 2; column++)
            if (row->cells[column].text)
                add_line(sheet, column ? UNDER_HEAD : GAP, &row->cells[column]);
}

static void add_heading(const abp_sheet *sheet, const char *heading, abp_style tone)
{
    abp_buffer_add_char(sheet->out, '\n');
    abp_add_styled(sheet->out, sheet->colour, tone ? tone : ABP_BOLD, heading);
    abp_buffer_add_char(sheet->out, '\n');
}

static void add_section(const abp_sheet *sheet, const abp_section *section)
{
    abp_buffer *out = sheet->out;
    if (section->heading)
        add_heading(sheet, section->heading, section->tone);
    if (section->layout == ABP_GROUPS)
        add_groups(sheet, section);
    else if (abp_page_row_count(section))
        add_rows(&(layout){out, sheet->colour, section, abp_page_column_count(section), {0}});
    const char *remark = abp_page_remark(section).text;
    if (remark)
        add_paragraph(out, "  ", remark);
}

/* Each line has its bar, so no word may be left for the terminal to wrap. */
static void add_quoted(abp_buffer *out, const char *text)
{
    for (abp_span rest = text ? abp_span_of(text) : ABP_NO_SPAN; rest.size;) {
        abp_span line = abp_screen_fit(rest, QUOTE_WIDTH);
        size_t space = line.size;
        while (line.size < rest.size && space && rest.data[space] != ' ')
            space--;
        line.size = space ? space : line.size;
        abp_buffer_printf(out, "  | %.*s\n", (int)line.size, line.data);
        rest = abp_span_after(rest, line.size + (line.size < rest.size && space));
    }
}

static void add_page(const abp_sheet *sheet, const abp_page *report)
{
    abp_buffer *out = sheet->out;
    if (sheet->is_part)
        abp_buffer_add_text(out, report->form == ABP_CARD ? "\n" RULE "\n" : "\n");
    abp_add_styled(out, sheet->colour, ABP_BOLD, report->title.text);
    abp_buffer_add_text(out, ", ");
    add_paragraph(out, "", report->subtitle);
    for (const char *const *note = report->notes; note && *note; note++) {
        abp_buffer_add_char(out, '\n');
        add_paragraph(out, "", abp_format(out->arena, "Note: %s", *note));
    }
    if (report->quote.title || report->quote.summary)
        add_heading(sheet, ABP_QUOTE_HEADING, ABP_BOLD);
    add_quoted(out, report->quote.title);
    add_quoted(out, report->quote.summary);
    for (size_t i = 0; i < report->section_count; i++)
        add_section(sheet, &report->sections[i]);
}

static void end_page(const abp_sheet *sheet, const abp_page *report)
{
    if (report->closing.text) {
        abp_buffer_add_char(sheet->out, '\n');
        add_cell(sheet->out, sheet->colour, report->closing);
        abp_buffer_add_char(sheet->out, '\n');
    }
    if (report->postscript)
        add_paragraph(sheet->out, "", report->postscript);
}

const abp_renderer abp_text_renderer = {add_page, end_page};
