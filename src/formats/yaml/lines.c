#include "formats/yaml/lines.h"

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

size_t yaml_count_lines(abp_span text, const char *prefix)
{
    size_t count = 0;
    while (text.data)
        count += abp_span_starts_with(abp_span_split(&text, '\n'), prefix);
    return count;
}

const char *yaml_find_outdented(abp_span node, size_t column, bool is_collection)
{
    abp_span rest = node;
    abp_span_split(&rest, '\n');
    while (rest.data) {
        abp_span line = abp_span_split(&rest, '\n');
        size_t indent = yaml_run_of(line, " ");
        abp_span content = abp_span_after(line, yaml_run_of(line, " \t"));
        if (indent > column || content.size == 0)
            continue;
        bool closes = !rest.data && content.size == 1 && indent == column;
        if (!is_collection || (!closes && content.data[0] != '#'))
            return content.data;
    }
    return NULL;
}
