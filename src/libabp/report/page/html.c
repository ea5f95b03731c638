/* A page as one HTML file that loads nothing and runs nothing. */
#include "base/utf8.h"
#include "report/page/render.h"

static const char head[] =
    ABP_HTML_START "default-src 'none'; "
                   "style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n";

static const char *const tone_classes[] = {[ABP_PLAIN] = "",
                                           [ABP_BOLD] = "",
                                           [ABP_GOOD] = " class=\"good\"",
                                           [ABP_CAUTION] = " class=\"caution\"",
                                           [ABP_BAD] = " class=\"danger\""};

/* ---- Cells ---- */

static void add_reference(abp_buffer *out, char c)
{
    abp_buffer_printf(out, "&#%d;", c);
}

static void add_words(abp_buffer *out, const char *text)
{
    abp_page_add_escaped(out, text, "&<>\"'", add_reference);
}

static void add_between(abp_buffer *out, const char *before, const char *text, const char *after)
{
    if (!text)
        return;
    abp_buffer_add_text(out, before);
    add_words(out, text);
    abp_buffer_add_text(out, after);
}

static void add_literal(abp_buffer *out, const char *text)
{
    bool is_ascii = abp_utf8_count(abp_span_of(text)) == strlen(text);
    add_between(out, is_ascii ? "<code>" : "<code class=\"boxed\">", text, "</code>");
}

static void add_content(abp_buffer *out, abp_cell cell)
{
    for (const abp_cell *piece = &cell; piece && piece->text; piece = piece->next) {
        add_between(out, "<a href=\"#", piece->target, "\">");
        (piece->literal ? add_literal : add_words)(out, piece->text);
        abp_buffer_add_text(out, piece->target ? "</a>" : "");
    }
}

/* It has the tone of the cell's start. `attributes` is constant, or made from a column's label. */
static void add_element(abp_buffer *out, const char *tag, const char *attributes, abp_cell cell)
{
    abp_buffer_printf(out, "<%s%s%s>", tag, attributes, tone_classes[cell.tone]);
    add_content(out, cell);
    abp_buffer_printf(out, "</%s>\n", tag);
}

static void add_if_any(abp_buffer *out, const char *tag, abp_cell cell)
{
    if (cell.text)
        add_element(out, tag, "", cell);
}

/* ---- Sections ---- */

/* On a narrow screen a row is stacked, and each cell shows its own label. */
static void add_row(abp_buffer *out, const abp_section *section, const abp_cell *cells)
{
    abp_buffer_add_text(out, "<tr>\n");
    for (size_t column = 0; column < abp_page_column_count(section); column++) {
        const char *label = section->columns[column];
        if (label)
            add_element(out, "td", abp_format(out->arena, " data-label=\"%s\"", label),
                        cells[column]);
        else
            add_element(out, column ? "td" : "th", column ? "" : " scope=\"row\"", cells[column]);
    }
    abp_buffer_add_text(out, "</tr>\n");
}

static void add_table(abp_buffer *out, const abp_section *section)
{
    abp_buffer_add_text(out, "<table>\n");
    if (section->columns[0]) {
        abp_buffer_add_text(out, "<thead><tr>\n");
        for (size_t column = 0; column < abp_page_column_count(section); column++)
            add_element(out, "th", " scope=\"col\"", abp_plain(section->columns[column]));
        abp_buffer_add_text(out, "</tr></thead>\n");
    }
    abp_buffer_add_text(out, "<tbody>\n");
    ABP_EACH (abp_row, row, &section->rows)
        add_row(out, section, row->cells);
    abp_buffer_add_text(out, "</tbody>\n</table>\n");
}

static void add_groups(abp_buffer *out, const abp_section *section)
{
    const char *ending = "";
    abp_buffer_add_text(out,
                        section->layout == ABP_FIGURES ? "<dl class=\"figures\">\n" : "<dl>\n");
    ABP_EACH (abp_row, row, &section->rows) {
        if (row->cells[0].text) {
            abp_buffer_printf(out, "%s<div>\n", ending);
            add_element(out, "dt", "", row->cells[0]);
            ending = "</div>\n";
        }
        add_element(out, "dd", "", row->cells[1]);
    }
    abp_buffer_add_text(out, "</div>\n</dl>\n");
}

static void add_tags(abp_buffer *out, const abp_section *section)
{
    abp_buffer_add_text(out, "<ul>\n");
    ABP_EACH (abp_row, row, &section->rows) {
        abp_buffer_add_text(out, "<li>");
        for (size_t column = 0; column < ABP_PAGE_MAX_COLUMNS; column++)
            add_if_any(out, "span", row->cells[column]);
        abp_buffer_add_text(out, "</li>\n");
    }
    abp_buffer_add_text(out, "</ul>\n");
}

static void add_sections(abp_buffer *out, const abp_page *report, int level)
{
    static void (*const layouts[])(abp_buffer *, const abp_section *) = {
        [ABP_TABLE] = add_table,   [ABP_STACKED] = add_table, [ABP_FIGURES] = add_groups,
        [ABP_GROUPS] = add_groups, [ABP_TAGS] = add_tags,
    };
    for (size_t i = 0; i < report->section_count; i++) {
        const abp_section *section = &report->sections[i];
        if (!i || section->heading)
            abp_buffer_add_text(out, i ? "</section>\n<section>\n" : "<section>\n");
        add_if_any(out, abp_format(out->arena, "h%d", level),
                   abp_toned(section->heading, section->tone));
        if (abp_page_row_count(section))
            layouts[section->layout](out, section);
        add_if_any(out, "p", abp_page_remark(section));
    }
    abp_buffer_add_text(out, report->section_count ? "</section>\n" : "");
}

/* ---- Pages ---- */

static void add_quote(abp_buffer *out, abp_quote quote)
{
    if (!quote.title && !quote.summary)
        return;
    add_between(out, "<figure>\n<figcaption>", ABP_QUOTE_HEADING, "</figcaption>\n<blockquote>\n");
    add_between(out, "<p dir=\"auto\"><b>", quote.title, "</b></p>\n");
    add_between(out, "<p dir=\"auto\">", quote.summary, "</p>\n");
    abp_buffer_add_text(out, "</blockquote>\n</figure>\n");
}

static void add_head(abp_buffer *out, const abp_page *report)
{
    abp_buffer_add_text(out, head);
    add_between(out, "<title>", report->title.text, ", ");
    add_between(out, "", report->subtitle, "</title>\n");
    abp_page_add_style(out, report->form);
    abp_buffer_add_text(out, "</head>\n<body>\n<main>\n");
}

static void add_page(const abp_sheet *sheet, const abp_page *report)
{
    static const char *const forms[] = {
        [ABP_REPORT] = "report", [ABP_CARD] = "card", [ABP_INDEX] = "index"};
    abp_buffer *out = sheet->out;
    int level = sheet->is_part ? 2 : 1;
    if (!sheet->is_part)
        add_head(out, report);
    abp_buffer_printf(out, "<article class=\"%s\"", forms[report->form]);
    add_between(out, " id=\"", report->anchor, "\"");
    abp_buffer_printf(out, ">\n<h%d>", level);
    add_content(out, report->title);
    add_between(out, " <small>", report->subtitle, "</small>");
    abp_buffer_printf(out, "</h%d>\n", level);
    for (const char *const *note = report->notes; note && *note; note++)
        add_element(out, "p", " class=\"note\"", abp_plain(*note));
    abp_buffer_add_text(out, "<div>\n");
    add_quote(out, report->quote);
    add_sections(out, report, level + 1);
    abp_buffer_add_text(out, "</div>\n");
    if (report->folded) {
        abp_buffer_add_text(out, "<details class=\"report\">\n<summary>Full summary</summary>\n");
        add_sections(out, report->folded, level + 1);
        abp_buffer_add_text(out, "</details>\n");
    }
    abp_buffer_add_text(out, "</article>\n");
}

static void end_page(const abp_sheet *sheet, const abp_page *report)
{
    add_if_any(sheet->out, "p", report->closing);
    add_if_any(sheet->out, "p", abp_plain(report->postscript));
    abp_buffer_add_text(sheet->out, "</main>\n</body>\n</html>\n");
}

const abp_renderer abp_html_renderer = {add_page, end_page};
