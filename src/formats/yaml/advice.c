#include "formats/yaml/advice.h"

#define QUOTE_IT "put the text in quotes, or below a |"

/* The first row whose words are in the message applies. */
static const struct {
    const char *words;
    const char *advice;
} rows[] = {
    {"invalid escape", "write \\\\ for a backslash, or use single quotes"},
    {"after single-quoted", "within single quotes, write '' for one"},
    {"after double-quoted", "within double quotes, write \\\" for one"},
    {"closing", "close it, or if it is text, " QUOTE_IT},
    {"same line", QUOTE_IT},
    {"cannot start", QUOTE_IT},
    {"multiline plain key", "line up the keys of one mapping, or if this is text, " QUOTE_IT},
    {"indentation", "line up the entries of one mapping or list"},
    {"UTF8 escape", "write the character itself"},
};

const char *yaml_advice(const char *problem, abp_span line)
{
    if (abp_span_starts_with(line, "```"))
        return "remove the Markdown fence";
    if (abp_span_contains(line, "\xc2\xa0"))
        return "this line has a no-break space, which YAML does not take for a space";
    for (size_t i = 0; i < ABP_COUNT(rows); i++)
        if (strstr(problem, rows[i].words))
            return rows[i].advice;
    return "check the indentation and the space after a key's colon, and quote text that starts "
           "with { or [";
}
