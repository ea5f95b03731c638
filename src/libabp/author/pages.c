#include "author/pages.h"

#include "report/card/card.h"

/* Each sort of page but a card has a mark, and after that at most so many more paragraphs. */
static const struct {
    const char *mark;
    size_t paragraphs;
} sorts[] = {
    {"only its host enforces. Nothing here establishes:", 0},
    {"Releases: ", 0},
    {"\nDigests\n  Old  sha-256:", 1},
    {"\n### Digests\n\n- Old: `sha-256:", 2},
    {"This source is not sealed or signed.", 12},
};

/* What may follow the name in a page's first line. */
static const char *const subtitles[] = {
    ", release ",
    ", from release ",
    ", new at release ",
    ", gone after release ",
    ", a PixieCore blueprint",
    ", a Seihou blueprint",
};

static bool starts_as_page(abp_span text)
{
    abp_span line = abp_span_split(&text, '\n');
    line = abp_span_after(line, abp_span_starts_with(line, "## ") ? strlen("## ") : 0);
    if (abp_span_starts_with(line, "Releases: ") || abp_span_starts_with(line, "Catalogue, "))
        return abp_span_ends_with(line, " unchanged.") || abp_span_contains(line, " agent");
    bool is_quoted = abp_span_starts_with(line, "\"") || abp_span_starts_with(line, "`\"");
    abp_span rest = line;
    abp_span name = abp_span_split(&rest, ' ');
    for (size_t i = 0; i < ABP_COUNT(subtitles); i++)
        if (abp_span_contains(line, subtitles[i]) && (is_quoted || abp_span_ends_with(name, ",")))
            return true;
    return false;
}

/* SIZE_MAX if the mark is not there. */
static size_t paragraphs_after(abp_span text, const char *mark)
{
    while (text.size && !abp_span_starts_with(text, mark))
        text = abp_span_after(text, 1);
    if (!text.size)
        return SIZE_MAX;
    size_t count = 0;
    for (size_t i = strlen(mark); i < text.size; i++)
        count += text.data[i] == '\n' && text.data[i - 1] == '\n';
    return count;
}

bool abp_is_report_page(abp_span text)
{
    bool is_html = abp_span_starts_with(text, ABP_HTML_START);
    if (is_html ? !abp_span_ends_with(text, "</html>\n") : !starts_as_page(text))
        return false;
    if (!is_html && abp_span_ends_with(text, ABP_CARD_CLOSING "\n"))
        return paragraphs_after(text, ABP_CARD_CLOSING) == 0;
    for (size_t i = 0; i < ABP_COUNT(sorts); i++)
        if (paragraphs_after(text, sorts[i].mark) <= sorts[i].paragraphs)
            return true;
    return false;
}
