#include "formats/yaml/lines.h"

#include "formats/yaml/token.h"

size_t yaml_run_of(abp_span text, const char *set)
{
    size_t size = 0;
    while (size < text.size && abp_is_among(text.data[size], set))
        size++;
    return size;
}

size_t yaml_line_start(abp_span text, size_t offset)
{
    while (offset > 0 && text.data[offset - 1] != '\n')
        offset--;
    return offset;
}

static abp_span take_line(abp_span *rest)
{
    return abp_span_split(rest, '\n');
}

static size_t indent_of(abp_span line)
{
    return yaml_run_of(line, " ");
}

abp_span yaml_find_block_header(abp_span line)
{
    for (size_t at = 0; at < line.size; at++) {
        if (!strchr("|>", line.data[at]) || (at > 0 && !strchr(" \t", line.data[at - 1])))
            continue;
        abp_span rest = abp_span_after(line, at + 1);
        size_t indicators = yaml_run_of(rest, "+-123456789");
        size_t end = indicators + yaml_run_of(abp_span_after(rest, indicators), " \t");
        if (end == rest.size || (end > indicators && rest.data[end] == '#'))
            return (abp_span){line.data + at, 1 + indicators};
    }
    return ABP_NO_SPAN;
}

/* The column of the key or dash that `lead`, the start of a line, ends with; or SIZE_MAX. */
static size_t owner_column(abp_span lead)
{
    while (lead.size && strchr(" \t", lead.data[lead.size - 1]))
        lead.size--;
    size_t column = indent_of(lead);
    while (abp_span_starts_with(abp_span_after(lead, column), "- "))
        column += 1 + indent_of(abp_span_after(lead, column + 1));
    bool is_dash = abp_span_is(abp_span_after(lead, column), "-");
    return is_dash || abp_span_ends_with(lead, ":") ? column : SIZE_MAX;
}

/* Whether the next line that is not empty could be an entry or a comment at `column`. */
static bool sibling_follows(abp_span rest, size_t column)
{
    abp_span line = {rest.data, 0};
    while (rest.data && indent_of(line) == line.size)
        line = take_line(&rest);
    return indent_of(line) == column && column < line.size &&
           (strchr("#-?", line.data[column]) || memchr(line.data, ':', line.size));
}

static void space_indicators(abp_span copy)
{
    yaml_scanner scanner = {.text = copy};
    for (yaml_token token; (token = yaml_scan(&scanner)).kind != YAML_TOKEN_END;)
        if (token.kind >= YAML_TOKEN_ENTRY)
            memset((char *)copy.data + scanner.at, ' ',
                   yaml_run_of(abp_span_after(copy, scanner.at), " \t"));
}

abp_span yaml_mend(abp_arena *arena, abp_span text)
{
    abp_span copy = abp_arena_copy(arena, text);
    abp_span header = ABP_NO_SPAN; /* on the latest line that is not empty */
    for (abp_span rest = copy; rest.data;) {
        abp_span line = take_line(&rest);
        if (indent_of(line) == line.size)
            continue;
        /* As a block's first line, a tab sets the indentation. */
        if (yaml_run_of(line, " \t") == line.size && !header.data)
            memset((char *)line.data, '\n', line.size);
        header = yaml_find_block_header(line);
        if (header.data &&
            sibling_follows(rest, owner_column(abp_span_between(line.data, header.data))))
            *(char *)header.data = '~';
    }
    if (copy.data && abp_span_contains(copy, "\t"))
        space_indicators(copy);
    return copy;
}

size_t yaml_count_lines(abp_span text, const char *prefix)
{
    size_t count = 0;
    while (text.data)
        count += abp_span_starts_with(take_line(&text), prefix);
    return count;
}

const char *yaml_find_outdented(abp_span node, size_t column, bool is_collection)
{
    abp_span rest = node;
    take_line(&rest);
    while (rest.data) {
        abp_span line = take_line(&rest);
        size_t indent = indent_of(line);
        abp_span content = abp_span_after(line, yaml_run_of(line, " \t"));
        if (indent > column || content.size == 0)
            continue;
        bool closes = !rest.data && content.size == 1 && indent == column;
        if (!is_collection || (!closes && content.data[0] != '#'))
            return content.data;
    }
    return NULL;
}

const char *yaml_find_stray_directive(abp_span text, bool has_marker)
{
    const char *latest = NULL;
    while (text.data) {
        abp_span line = take_line(&text);
        size_t blank = yaml_run_of(line, " \t");
        if (blank == line.size || line.data[blank] == '#')
            continue;
        if (!latest && !has_marker && line.data[0] == '%')
            return line.data;
        latest = line.data;
    }
    return latest && latest[0] == '%' ? latest : NULL;
}
