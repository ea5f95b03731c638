/* Block-style YAML, byte for byte as npm's yaml 2 writes it, since a prompt is made of it. */
#include "formats/yaml/scalar.h"
#include "formats/yaml/yaml.h"
#include "json/escape.h"

/* A shorter double-quoted string keeps its line breaks as escapes. */
enum { SHORTEST_MULTI_LINE = 40, STEP = 2 };

typedef struct anchor {
    uint32_t number; /* from 1, in the order of first aliases; 0 if it has none */
    bool seen;
    bool written;
} anchor;

typedef struct emitter {
    abp_buffer *out;
    const yaml_document *document;
    anchor *anchors; /* by yaml_origin.node */
    uint32_t named;
} emitter;

static char char_at(abp_span text, size_t at)
{
    return (char)(at < text.size ? text.data[at] : '\0');
}

static bool has(abp_span text, char c)
{
    return memchr(text.data, c, text.size) != NULL;
}

static bool has_pair(abp_span text, const char *first, const char *second)
{
    for (size_t i = 1; i < text.size; i++)
        if (abp_is_among(text.data[i - 1], first) && abp_is_among(text.data[i], second))
            return true;
    return false;
}

static bool has_control(abp_span text)
{
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if ((byte < ' ' && byte != '\t' && byte != '\n') || byte == 0x7f ||
            (byte == 0xc2 && (unsigned char)char_at(text, i + 1) <= 0x9f))
            return true;
    }
    return false;
}

static bool can_be_plain(abp_arena *arena, abp_span text)
{
    if (text.size == 0 || abp_is_among(text.data[0], "\t ,[]{}#&*!|>'\"%@`") ||
        abp_is_among(text.data[text.size - 1], "\t :"))
        return false;
    if (abp_is_among(text.data[0], "?-") && (text.size == 1 || abp_is_among(text.data[1], " \t")))
        return false;
    return !has_pair(text, ":", " \t") && !has_pair(text, " \t", "#") &&
           yaml_resolve(arena, text, false).type == YAML_STRING;
}

/* The length of the string as JSON, in UTF-16 code units. */
static size_t json_length(abp_span text)
{
    size_t length = strlen("\"\"");
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        char escape[ABP_ESCAPE_SIZE];
        size_t size = byte < 0x80 ? abp_escape_write(byte, escape) : 0;
        length += size ? size : (size_t)((byte & 0xc0) != 0x80) + (byte >= 0xf0);
    }
    return length;
}

static void put_escaped(abp_buffer *out, char c)
{
    static const char special[] = "\0\a\b\t\n\v\f\r\x1b\"\\";
    const char *found = memchr(special, c, sizeof special - 1);
    if (found)
        abp_buffer_printf(out, "\\%c", "0abtnvfre\"\\"[found - special]);
    else if ((unsigned char)c < ' ')
        abp_buffer_printf(out, "\\x%02x", (unsigned)c);
    else
        abp_buffer_add_char(out, c);
}

static void put_double_quoted(abp_buffer *out, abp_span text, int indent)
{
    bool multi_line = json_length(text) >= SHORTEST_MULTI_LINE;
    abp_buffer_add_char(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == ' ' && char_at(text, i + 1) == '\n') {
            abp_buffer_add_text(out, "\\ ");
        } else if (text.data[i] == '\n' && multi_line && i + 1 < text.size) {
            for (; text.data[i + 1] == '\n' && i + 2 < text.size; i++)
                abp_buffer_add_char(out, '\n');
            abp_buffer_printf(out, "\n\n%*s%s", indent, "", text.data[i + 1] == ' ' ? "\\" : "");
        } else {
            put_escaped(out, text.data[i]);
        }
    }
    abp_buffer_add_char(out, '"');
}

static void put_literal(abp_buffer *out, abp_span text, int indent)
{
    size_t end = text.size;
    while (end > 0 && abp_is_among(text.data[end - 1], "\n\t "))
        end--;
    const char *first_break = memchr(text.data + end, '\n', text.size - end);
    const char *chomping = !first_break ? "-" : first_break < text.data + text.size - 1 ? "+" : "";
    size_t start = 0;
    while (start < end && text.data[start] == '\n')
        start++;
    abp_buffer_printf(out, "|%s%s\n%*s", text.data[start] == ' ' ? "2" : "", chomping, indent, "");
    text.size -= abp_span_ends_with(text, "\n");
    for (size_t i = 0; i < text.size; i++) {
        abp_buffer_add_char(out, text.data[i]);
        if (text.data[i] == '\n' && i + 1 < text.size && text.data[i + 1] != '\n')
            abp_buffer_printf(out, "%*s", indent, "");
    }
}

/* A block cannot hold a last line that is only white space. */
static bool can_be_literal(abp_span text)
{
    size_t end = text.size;
    while (end > 0 && abp_is_among(text.data[end - 1], "\t "))
        end--;
    return end == text.size || end == 0 || text.data[end - 1] != '\n';
}

static void put_string(abp_buffer *out, abp_span text, int indent)
{
    bool printable = !has_control(text);
    bool one_line = printable && !has(text, '\n');
    if (printable && !one_line && can_be_literal(text))
        put_literal(out, text, indent);
    else if (one_line && can_be_plain(out->arena, text))
        abp_buffer_add_span(out, text);
    else if (one_line && has(text, '"') && !has(text, '\''))
        abp_buffer_printf(out, "'%.*s'", (int)text.size, text.data);
    else
        put_double_quoted(out, text, indent);
    abp_buffer_add_char(out, '\n');
}

static anchor *anchor_of(const emitter *e, const abp_json *value)
{
    return &e->anchors[yaml_origin_of(e->document, value).node];
}

static void name_anchors(emitter *e, const abp_json *collection)
{
    anchor *own = anchor_of(e, collection);
    if (own->seen) {
        own->number = own->number ? own->number : ++e->named;
        return;
    }
    own->seen = true;
    ABP_JSON_EACH (child, collection)
        if (abp_json_count(child))
            name_anchors(e, child);
}

static void put_entries(emitter *e, const abp_json *collection, int indent, bool on_this_line);

/* What follows a key's colon or an item's dash. */
static void put_value(emitter *e, const abp_json *value, int indent)
{
    if (value->type == ABP_JSON_STRING) {
        abp_buffer_add_char(e->out, ' ');
        put_string(e->out, abp_json_text(value), indent);
        return;
    }
    anchor *own = anchor_of(e, value);
    bool on_this_line = !value->name && !own->number;
    if (own->number)
        abp_buffer_printf(e->out, " %ca%u", own->written ? '*' : '&', own->number);
    abp_buffer_add_char(e->out, on_this_line ? ' ' : '\n');
    if (!own->written)
        put_entries(e, value, indent, on_this_line);
    own->written = true;
}

static void put_entries(emitter *e, const abp_json *collection, int indent, bool on_this_line)
{
    ABP_JSON_EACH (child, collection) {
        abp_buffer_printf(e->out, "%*s", on_this_line ? 0 : indent, "");
        on_this_line = false;
        if (child->name)
            abp_buffer_add_span(e->out, abp_json_name(child));
        abp_buffer_add_char(e->out, child->name ? ':' : '-');
        put_value(e, child, indent + STEP);
    }
}

void yaml_emit(abp_buffer *out, const yaml_document *document, const abp_json *mapping)
{
    size_t last = 0;
    for (const abp_json *value = mapping; value < abp_json_next(mapping); value++)
        if (yaml_origin_of(document, value).node > last)
            last = yaml_origin_of(document, value).node;
    emitter e = {out, document, abp_arena_array(out->arena, last + 1, sizeof(anchor)), 0};
    if (!e.anchors)
        return;
    name_anchors(&e, mapping);
    put_entries(&e, mapping, 0, false);
}
