#include "formats/yaml/block.h"

#include "formats/yaml/advice.h"
#include "formats/yaml/lines.h"
#include "formats/yaml/tree.h"

/* The indentation number of a header, or 0. */
static size_t digit_of(abp_span header)
{
    size_t at = 1 + yaml_run_of(abp_span_after(header, 1), "+-");
    return at < header.size && abp_is_digit(header.data[at]) ? (size_t)(header.data[at] - '0') : 0;
}

/* The lines of spaces that start `lines`. */
static abp_span blank_lines(abp_span lines)
{
    return (abp_span){lines.data, yaml_line_start(lines, yaml_run_of(lines, " \n"))};
}

/* The indentation of the first line of text. With none, every line is an empty one. */
static size_t first_indent(abp_span lines)
{
    abp_span text = abp_span_after(lines, blank_lines(lines).size);
    return text.size ? yaml_run_of(text, " ") : SIZE_MAX;
}

static void put_breaks(abp_buffer *out, size_t count)
{
    for (; count; count--)
        abp_buffer_add_char(out, '\n');
}

/* Each of `lines` is blank, or has at least `indent` spaces. */
static abp_span text_of(abp_arena *arena, abp_span header, size_t indent, abp_span lines)
{
    abp_buffer out = {.arena = arena};
    size_t breaks = 0;
    bool after_prose = false;
    for (; lines.size; breaks++) {
        abp_span line = abp_span_split(&lines, '\n');
        size_t spaces = yaml_run_of(line, " ");
        if (spaces < indent || line.size == indent)
            continue;
        bool is_prose = header.data[0] == '>' && spaces == indent && line.data[indent] != '\t';
        if (is_prose && after_prose && --breaks == 0)
            abp_buffer_add_char(&out, ' ');
        put_breaks(&out, breaks);
        abp_buffer_add_span(&out, abp_span_after(line, indent));
        breaks = 0;
        after_prose = is_prose;
    }
    if (!memchr(header.data, '-', header.size))
        put_breaks(&out, memchr(header.data, '+', header.size) ? breaks : out.size > 0);
    return abp_buffer_span(&out);
}

/* §8.1.1. Gives the | or > with its indicators. */
static abp_span check_header(yaml_layout *l, abp_span line)
{
    abp_span header = {line.data, 1 + yaml_run_of(abp_span_after(line, 1), "+-123456789")};
    size_t end = header.size + yaml_run_of(abp_span_after(line, header.size), " \t");
    if (end < line.size && (end == header.size || line.data[end] != '#'))
        yaml_layout_refuse(l, line.data + end,
                           "only a comment may follow the | or > of a block; start the text on the "
                           "next line, or put it in quotes");
    if (header.size > 3 ||
        (header.size == 3 && abp_is_digit(line.data[1]) == abp_is_digit(line.data[2])))
        yaml_layout_refuse_unsealed(l, line.data,
                                    "a | or > takes at most one digit and one + or -");
    return header;
}

/* §8.1.1.1 */
static bool starts_too_deep(abp_span lines, size_t indent)
{
    for (abp_span blank = blank_lines(lines); blank.size;)
        if (abp_span_split(&blank, '\n').size > indent)
            return true;
    return false;
}

static bool has_only_comments(abp_span lines)
{
    while (lines.size) {
        lines = abp_span_after(lines, yaml_run_of(lines, " \t\n"));
        if (lines.size && abp_span_split(&lines, '\n').data[0] != '#')
            return false;
    }
    return true;
}

/*
 * The first seals took a block for empty if it stands below its key, and its lines all start with #
 * to the left of its header. A seal does not say how it was read, so none may have the other
 * reading.
 */
static bool was_sealed_as_empty(const yaml_layout *l, abp_span lines, size_t indent)
{
    size_t line = yaml_line_start(l->scanner.text, l->token.offset);
    size_t column = l->token.offset - line;
    return l->scanner.margin && l->entry_line < line && has_only_comments(lines) &&
           (indent < column || (indent == column && starts_too_deep(lines, indent)));
}

/* For a block with no indentation number. SIZE_MAX leaves it no text. */
static size_t detect_indent(yaml_layout *l, abp_span *lines)
{
    size_t indent = first_indent(*lines);
    if (was_sealed_as_empty(l, *lines, indent)) {
        if (!l->is_sealed && !l->fault.message)
            yaml_give_up(
                &l->fault, l->token.offset,
                "the lines of this block could be comments; put its | or > on the line of its key");
        *lines = blank_lines(*lines);
        return SIZE_MAX;
    }
    if (starts_too_deep(*lines, indent))
        yaml_layout_refuse(
            l, lines->data,
            "a blank line that starts a block has more spaces than the block's text");
    return indent;
}

abp_span yaml_read_block(abp_arena *arena, yaml_layout *l)
{
    abp_span rest = abp_span_after(l->scanner.text, l->scanner.at);
    rest = abp_span_after(rest, rest.size > 0);
    abp_span lines = abp_span_between(l->source.data, rest.data);
    abp_span header = check_header(l, abp_span_split(&lines, '\n'));
    size_t margin = l->scanner.margin;
    bool is_set = digit_of(header) && first_indent(lines) != SIZE_MAX;
    size_t indent = is_set ? margin - (margin > 0) + digit_of(header) : detect_indent(l, &lines);
    rest = abp_span_after(rest, yaml_run_of(rest, " "));
    if (abp_span_starts_with(rest, "\t"))
        yaml_layout_refuse_unsealed(l, rest.data, YAML_OUTDENTED);
    return text_of(arena, header, indent, lines);
}

abp_span yaml_read_overrun_block(abp_arena *arena, abp_span header, abp_span rest)
{
    abp_span_split(&rest, '\n');
    return text_of(arena, header, SIZE_MAX, blank_lines(rest));
}
