/* A page as GitHub Flavored Markdown, for a pull request's comment. */
#include "report/page/render.h"

static void add_backslashed(abp_buffer *out, char c)
{
    abp_buffer_printf(out, "\\%c", c);
}

static void add_json_escape(abp_buffer *out, char c)
{
    abp_buffer_printf(out, "\\u%04x", (unsigned char)c);
}

static void add_words(abp_buffer *out, const char *text)
{
    abp_page_add_escaped(out, text, "\\`*_[]<>|&~#$!", add_backslashed);
}

/*
 * Only a backtick can end a code span, and only a bar its cell. Parsers disagree on a bar after
 * backslashes, so neither is written at all. In a literal they occur only within a JSON string,
 * where JSON's escape means the same.
 */
static void add_literal(abp_buffer *out, const char *text)
{
    abp_buffer_add_char(out, '`');
    abp_page_add_escaped(out, text, "`|", add_json_escape);
    abp_buffer_add_char(out, '`');
}

static void add_cell(abp_buffer *out, abp_cell cell)
{
    for (const abp_cell *piece = &cell; piece && piece->text; piece = piece->next) {
        const char *stress = piece->tone >= ABP_CAUTION ? "**" : "";
        abp_buffer_add_text(out, stress);
        (piece->literal ? add_literal : add_words)(out, piece->text);
        abp_buffer_add_text(out, stress);
    }
}

static void add_paragraph(abp_buffer *out, const char *opening, abp_cell cell)
{
    if (!cell.text)
        return;
    abp_buffer_printf(out, "\n%s", opening);
    add_cell(out, cell);
    abp_buffer_add_char(out, '\n');
}

static void add_table(abp_buffer *out, const abp_section *section)
{
    size_t columns = abp_page_column_count(section);
    abp_buffer_add_text(out, "\n|");
    for (size_t column = 0; column < columns; column++)
        abp_buffer_printf(out, " %s |", section->columns[column]);
    abp_buffer_add_text(out, "\n|");
    for (size_t column = 0; column < columns; column++)
        abp_buffer_add_text(out, "---|");
    for (size_t row = 0; row < abp_page_row_count(section); row++) {
        abp_buffer_add_text(out, "\n|");
        for (size_t column = 0; column < columns; column++) {
            abp_buffer_add_char(out, ' ');
            add_cell(out, abp_page_cells(section, row)[column]);
            abp_buffer_add_text(out, " |");
        }
    }
    abp_buffer_add_char(out, '\n');
}

static void add_list(abp_buffer *out, const abp_section *section)
{
    ABP_EACH (abp_row, row, &section->rows)
        for (size_t column = 0; column < ABP_PAGE_MAX_COLUMNS; column++) {
            const char *after_head = section->layout == ABP_GROUPS ? "\n  - " : ": ";
            if (row->cells[column].text)
                abp_buffer_add_text(out, column == 0 ? "\n- " : column == 1 ? after_head : ", ");
            add_cell(out, row->cells[column]);
        }
    abp_buffer_add_char(out, '\n');
}

static void add_quoted(abp_buffer *out, const char *text)
{
    if (text)
        add_paragraph(out, "> ", abp_literal(abp_format(out->arena, "\"%s\"", text)));
}

static void add_page(const abp_sheet *sheet, const abp_page *report)
{
    abp_buffer *out = sheet->out;
    const char *level = sheet->is_part ? "#### " : "### ";
    if (sheet->is_part && report->form == ABP_CARD)
        abp_buffer_add_text(out, "\n---\n");
    abp_buffer_add_text(out, sheet->is_part ? "\n### " : "## ");
    add_cell(out, report->title);
    abp_buffer_add_text(out, ", ");
    add_words(out, report->subtitle);
    abp_buffer_add_char(out, '\n');
    for (const char *const *note = report->notes; note && *note; note++)
        add_paragraph(out, "> **Note:** ", abp_plain(*note));
    if (report->quote.title || report->quote.summary)
        add_paragraph(out, level, abp_plain(ABP_QUOTE_HEADING));
    add_quoted(out, report->quote.title);
    add_quoted(out, report->quote.summary);
    for (size_t i = 0; i < report->section_count; i++) {
        const abp_section *section = &report->sections[i];
        add_paragraph(out, level, abp_plain(section->heading));
        if (abp_page_row_count(section))
            (section->columns[0] ? add_table : add_list)(out, section);
        add_paragraph(out, "", abp_page_remark(section));
    }
}

static void end_page(const abp_sheet *sheet, const abp_page *report)
{
    add_paragraph(sheet->out, "", report->closing);
    add_paragraph(sheet->out, "", abp_plain(report->postscript));
}

const abp_renderer abp_markdown_renderer = {add_page, end_page};
