#include "formats/yaml/lines.h"

#include "base/buffer.h"

static abp_span take_line(abp_span *rest)
{
    abp_span line = abp_span_split(rest, '\n');
    line.size -= abp_span_ends_with(line, "\r");
    return line;
}

static size_t indent_of(abp_span line)
{
    size_t spaces = 0;
    while (spaces < line.size && line.data[spaces] == ' ')
        spaces++;
    return spaces;
}

static size_t first_indent(abp_span rest)
{
    while (rest.data) {
        abp_span line = take_line(&rest);
        if (indent_of(line) < line.size)
            return indent_of(line);
    }
    return 0;
}

abp_span yaml_refold(abp_arena *arena, abp_span lines, abp_span damaged)
{
    while (damaged.size && damaged.data[damaged.size - 1] == '\0')
        damaged.size--;
    size_t indent = first_indent(lines) - first_indent(damaged);
    abp_buffer out = {.arena = arena};
    size_t breaks = 0;
    bool after_prose = false;
    for (; lines.data; breaks++) {
        abp_span line = take_line(&lines);
        if (indent_of(line) < indent || line.size == indent)
            continue;
        line = abp_span_after(line, indent);
        bool is_prose = line.data[0] != ' ' && line.data[0] != '\t';
        if (is_prose && after_prose && --breaks == 0)
            abp_buffer_add_char(&out, ' ');
        for (; breaks; breaks--)
            abp_buffer_add_char(&out, '\n');
        abp_buffer_add_span(&out, line);
        after_prose = is_prose;
    }
    for (; abp_span_ends_with(damaged, "\n"); damaged.size--)
        abp_buffer_add_char(&out, '\n');
    return abp_buffer_span(&out);
}

const char *yaml_find_outdented(abp_span node, size_t column, bool is_collection)
{
    abp_span rest = node;
    take_line(&rest);
    while (rest.data) {
        abp_span line = take_line(&rest);
        size_t indent = indent_of(line);
        abp_span content = abp_span_after(line, indent);
        while (content.size && strchr(" \t", content.data[0]))
            content = abp_span_after(content, 1);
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
        if (indent_of(line) == line.size || line.data[indent_of(line)] == '#')
            continue;
        if (!latest && !has_marker && line.data[0] == '%')
            return line.data;
        latest = line.data;
    }
    return latest && latest[0] == '%' ? latest : NULL;
}
