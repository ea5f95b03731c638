/* A page as one HTML file that loads nothing and runs nothing. */
#include "report/page/render.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n";

/* A literal is isolated and clipped, so right-to-left text and piled accents stay in their box. */
static const char style[] =
    "<style>\n"
    ":root { color-scheme: light dark; --ink: #1c2128; --paper: #fff; --faint: #57606a;\n"
    "  --line: #d8dee4; --well: #f3f5f7; --good: #116329; --caution: #8a5300; --danger: #b3202c }\n"
    "@media (prefers-color-scheme: dark) { :root { --ink: #e3e8ee; --paper: #14181d;\n"
    "  --faint: #9ba6b2; --line: #333b45; --well: #20262e; --good: #62cf7c; --caution: #e8b84f;\n"
    "  --danger: #ff8d85 } }\n"
    "body { max-width: 62rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; color: var(--ink);\n"
    "  background: var(--paper); font: 1rem/1.5 system-ui, sans-serif }\n"
    "h1 { margin: 0; font-size: 1.5rem }\n"
    "h1 code { padding: 0; background: none }\n"
    "h1 small { display: block; color: var(--faint); font-size: 1rem; font-weight: 400 }\n"
    "h2 { margin: 2rem 0 .4rem; font-size: 1.15rem }\n"
    "p { margin: .5rem 0; color: var(--faint) }\n"
    ".note { margin: 1rem 0; padding: .5rem .8rem; border-left: 4px solid var(--caution);\n"
    "  color: var(--ink); background: var(--well) }\n"
    "code { display: inline-block; padding: 0 .3em; border-radius: 4px; overflow: hidden;\n"
    "  background: var(--well); font: .9em/1.65 ui-monospace, monospace; vertical-align: top;\n"
    "  white-space: pre-wrap; overflow-wrap: anywhere; unicode-bidi: isolate }\n"
    "table { width: 100%; border-collapse: collapse }\n"
    "tr { border-bottom: 1px solid var(--line) }\n"
    "th, td { padding: .35rem 1rem .35rem 0; text-align: left; vertical-align: top }\n"
    "th { color: var(--faint); font-weight: 400 }\n"
    "thead th { font-size: .85rem }\n"
    "tr > :first-child { width: 26% }\n"
    ".good { color: var(--good) }\n"
    ".caution { color: var(--caution); font-weight: 600 }\n"
    ".danger { color: var(--danger); font-weight: 700 }\n"
    "@media (max-width: 46rem) {\n"
    "  thead, td:empty { display: none !important }\n"
    "  tbody th:first-child { width: 42%; box-sizing: border-box }\n"
    "  thead + tbody tr { display: block; padding: .5rem 0 }\n"
    "  td[data-label] { display: grid; grid-template-columns: 42% 1fr; justify-items: start;\n"
    "    align-items: start; padding: .1rem 0 }\n"
    "  td[data-label]::before { content: attr(data-label); color: var(--faint);\n"
    "    font-weight: 400 }\n"
    "  td[data-label]:first-child { display: block; width: auto }\n"
    "  td[data-label]:first-child::before { content: none } }\n"
    "</style>\n";

static void add_reference(abp_buffer *out, char c)
{
    abp_buffer_printf(out, "&#%d;", c);
}

static void add_words(abp_buffer *out, const char *text)
{
    abp_page_add_escaped(out, text, "&<>\"'", add_reference);
}

static void add_content(abp_buffer *out, abp_cell cell)
{
    abp_buffer_add_text(out, cell.literal ? "<code>" : "");
    add_words(out, cell.text);
    abp_buffer_add_text(out, cell.literal ? "</code>" : "");
}

/* `attributes` is constant text, or made from a column's label. */
static void add_element(abp_buffer *out, const char *tag, const char *attributes, abp_cell cell)
{
    static const char *const classes[] = {[ABP_PLAIN] = "",
                                          [ABP_BOLD] = "",
                                          [ABP_GOOD] = " class=\"good\"",
                                          [ABP_CAUTION] = " class=\"caution\"",
                                          [ABP_BAD] = " class=\"danger\""};
    abp_buffer_printf(out, "<%s%s%s>", tag, attributes, classes[cell.tone]);
    if (cell.text)
        add_content(out, cell);
    abp_buffer_printf(out, "</%s>\n", tag);
}

static void add_paragraph(abp_buffer *out, abp_cell cell)
{
    if (cell.text)
        add_element(out, "p", "", cell);
}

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
    for (size_t row = 0; row < abp_page_row_count(section); row++)
        add_row(out, section, abp_page_cells(section, row));
    abp_buffer_add_text(out, "</tbody>\n</table>\n");
}

void abp_page_add_html(abp_buffer *out, const abp_page *report)
{
    abp_buffer_add_text(out, head);
    add_element(out, "title", "",
                abp_plain(abp_format(out->arena, "%s, %s", report->title, report->subtitle)));
    abp_buffer_add_text(out, style);
    abp_buffer_add_text(out, "</head>\n<body>\n<h1>");
    add_content(out, abp_literal(report->title));
    add_element(out, "small", "", abp_plain(report->subtitle));
    abp_buffer_add_text(out, "</h1>\n");
    for (const char *const *note = report->notes; note && *note; note++)
        add_element(out, "p", " class=\"note\"", abp_plain(*note));
    for (size_t i = 0; i < report->section_count; i++) {
        const abp_section *section = &report->sections[i];
        add_element(out, "h2", "", abp_toned(section->heading, section->tone));
        if (abp_page_row_count(section))
            add_table(out, section);
        add_paragraph(out, abp_plain(abp_page_remark(section)));
    }
    add_paragraph(out, report->closing);
    add_paragraph(out, abp_plain(report->postscript));
    abp_buffer_add_text(out, "</body>\n</html>\n");
}
