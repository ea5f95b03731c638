#include "json/parse.h"

#include "base/utf8.h"
#include "json/escape.h"
#include "json/number.h"
#include "json/scan.h"

#include <math.h>

#define HOT static inline __attribute__((always_inline))
#define COLD static __attribute__((cold, noinline))

/* A guess that is rarely low: blueprints spend about 15 bytes on each value. */
enum { BYTES_PER_NODE = 12, SPARE_NODES = 16 };

/* Each read_ function takes the position of its first byte, and returns that after its last or
 * NULL. */
typedef struct parser {
    const char *start;
    const char *end;
    abp_json *nodes; /* moves as it grows, so containers are held by index */
    uint32_t used;
    uint32_t capacity;
    uint32_t finished;
    uint32_t departures;
    abp_limits limits;
    char *unescaped; /* room for all escaped strings: none is longer than its source */
    abp_pass *pass;
    abp_document *document;
} parser;

static const char *read_container(parser *p, const char *at, uint32_t depth);

HOT uint32_t offset_of(const parser *p, const char *at)
{
    return (uint32_t)(at - p->start);
}

/* NUL stands for the end, since it is as wrong as the end wherever this is asked. */
HOT char peek(const parser *p, const char *at)
{
    return (char)(at < p->end ? *at : '\0');
}

/* Bad UTF-8 anywhere, even further on, turns a fault of grammar into one of encoding. */
COLD const char *malformed(parser *p, const char *at, const char *reason)
{
    abp_span text = abp_span_between(p->start, p->end);
    size_t valid = abp_utf8_valid_size(text);
    if (valid < text.size)
        abp_deny(p->pass, ABP_INVALID_ENCODING, valid, "the input is not UTF-8");
    else if (text.size == 0)
        abp_deny(p->pass, ABP_INVALID_SYNTAX, 0, "the input is empty");
    else if (at == p->end)
        abp_deny(p->pass, ABP_INVALID_SYNTAX, text.size, "the input ends before the JSON does");
    else
        abp_deny(p->pass, ABP_INVALID_SYNTAX, offset_of(p, at), reason);
    return NULL;
}

HOT bool is_within(parser *p, abp_limit limit, uint32_t amount, const abp_json *node)
{
    return amount <= p->limits.most[limit] || abp_deny_limit(p->pass, limit, node->offset);
}

COLD void depart(parser *p, const char *at, abp_departure departure)
{
    if (p->departures++ == 0 || offset_of(p, at) < p->document->departure_offset) {
        p->document->departure = departure;
        p->document->departure_offset = offset_of(p, at);
    }
}

HOT bool is_space(char c)
{
    return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t');
}

HOT const char *skip_space(parser *p, const char *at)
{
    if (!is_space(peek(p, at)))
        return at;
    depart(p, at, ABP_DEPARTS_BY_SPACE);
    while (is_space(peek(p, at)))
        at++;
    return at;
}

/* ---- Scalars ---- */

static const char *read_escape(parser *p, const char *at)
{
    uint32_t code_point;
    size_t size = abp_escape_read(abp_span_between(at, p->end), &code_point);
    if (size == 0)
        return malformed(p, at, "a string holds a bad escape, or half of a surrogate pair");
    char canonical[ABP_ESCAPE_SIZE];
    if (!abp_span_equal((abp_span){at, size},
                        (abp_span){canonical, abp_escape_write(code_point, canonical)}))
        depart(p, at, ABP_DEPARTS_BY_ESCAPE);
    p->unescaped += abp_utf8_encode(code_point, p->unescaped);
    return at + size;
}

/* Goes on to the next quote or backslash, checking the characters on the way. */
static const char *read_characters(parser *p, const char *at)
{
    for (;;) {
        at = abp_scan_plain(at, p->end);
        if (peek(p, at) == '"' || peek(p, at) == '\\')
            return at;
        uint32_t code_point;
        size_t size = abp_utf8_decode(abp_span_between(at, p->end), &code_point);
        if (size < 2)
            return malformed(p, at, "a string holds a raw control character or line break");
        at += size;
    }
}

static bool copy_characters(parser *p, const char *from, const char *to)
{
    memcpy(p->unescaped, from, (size_t)(to - from));
    p->unescaped += to - from;
    return *to == '"';
}

/* A string with more in it than plain ASCII, which it is from `first` up to `at`. */
static const char *read_rich_string(parser *p, const char *first, const char *at, abp_span *text)
{
    at = read_characters(p, at);
    if (!at)
        return NULL;
    if (*at == '"') {
        *text = abp_span_between(first, at);
        return at + 1;
    }
    if (!p->unescaped)
        p->unescaped = abp_arena_alloc(p->pass->arena, (size_t)(p->end - first));
    const char *copy = p->unescaped;
    if (!copy)
        return NULL;
    while (!copy_characters(p, first, at)) {
        first = read_escape(p, at);
        at = first ? read_characters(p, first) : NULL;
        if (!at)
            return NULL;
    }
    *text = abp_span_between(copy, p->unescaped);
    return at + 1;
}

HOT const char *read_string(parser *p, const char *at, abp_span *text)
{
    const char *stop = abp_scan_plain(at + 1, p->end);
    if (peek(p, stop) != '"')
        return read_rich_string(p, at + 1, stop, text);
    *text = abp_span_between(at + 1, stop);
    return stop + 1;
}

HOT const char *read_digits(parser *p, const char *at)
{
    if (!abp_is_digit(peek(p, at)))
        return malformed(p, at, "a number needs a digit here");
    while (abp_is_digit(peek(p, at)))
        at++;
    return at;
}

/* Leaves `integer` true for plain digits of any size; check_number() applies the range. */
HOT const char *read_number(parser *p, const char *at, abp_json *node)
{
    at += *at == '-';
    if (peek(p, at) == '0' && abp_is_digit(peek(p, at + 1)))
        return malformed(p, at, "a number cannot have a leading zero");
    at = read_digits(p, at);
    const char *whole = at;
    if (at && peek(p, at) == '.')
        at = read_digits(p, at + 1);
    if (at && abp_to_lower(peek(p, at)) == 'e')
        at = read_digits(p, at + 1 + (peek(p, at + 1) == '+' || peek(p, at + 1) == '-'));
    node->type = ABP_JSON_NUMBER;
    node->integer = at == whole;
    return at;
}

static bool is_safe_integer(abp_span lexeme)
{
    abp_span largest = abp_span_of("9007199254740991");
    abp_span digits = abp_span_after(lexeme, lexeme.data[0] == '-');
    return digits.size == largest.size ? abp_span_compare(digits, largest) <= 0
                                       : digits.size < largest.size;
}

static bool check_number(parser *p, abp_json *node)
{
    abp_span lexeme = {node->data, node->length};
    if (!is_within(p, ABP_LIMIT_NUMBER_LEXEME, node->length, node))
        return false;
    bool plain = node->integer;
    node->integer = plain && is_safe_integer(lexeme);
    if (node->integer ? !abp_span_is(lexeme, "-0") : abp_number_is_plain_fraction(lexeme))
        return true;
    double value = abp_number_read(lexeme);
    if (isinf(value))
        return abp_deny_at(p->pass, ABP_INVALID_NUMBER, node, "the number overflows a double");
    char canonical[ABP_NUMBER_SIZE];
    if (abp_span_equal(lexeme, abp_number_write(value, canonical)))
        return true;
    if (plain && !node->integer)
        return abp_deny_at(p->pass, ABP_NUMBER_NOT_DOUBLE_EXPRESSIBLE, node,
                           "an integer beyond 2^53 - 1 changes when it is read as a double");
    depart(p, node->data, ABP_DEPARTS_BY_NUMBER);
    node->canonical = false;
    return true;
}

HOT const char *read_literal(parser *p, const char *at, abp_json *node)
{
    abp_span rest = abp_span_between(at, p->end);
    node->type = ABP_JSON_BOOLEAN;
    if (abp_span_starts_with(rest, "true"))
        return at + strlen("true");
    if (abp_span_starts_with(rest, "false"))
        return at + strlen("false");
    node->type = ABP_JSON_NULL;
    if (abp_span_starts_with(rest, "null"))
        return at + strlen("null");
    return malformed(p, at, "expected a JSON value");
}

/* ---- Values ---- */

COLD bool grow_nodes(parser *p, uint32_t capacity)
{
    abp_json *nodes =
        abp_arena_grow(p->pass->arena, p->nodes, p->used * sizeof *nodes, capacity * sizeof *nodes);
    if (!nodes)
        return false;
    p->nodes = nodes;
    p->capacity = capacity;
    return true;
}

HOT const char *read_value(parser *p, const char *at, abp_span name, uint32_t depth)
{
    if (p->used == p->capacity && !grow_nodes(p, p->capacity * 2))
        return NULL;
    uint32_t index = p->used++;
    uint32_t departures = p->departures;
    abp_json *node = &p->nodes[index];
    *node = (abp_json){.name = name.data,
                       .name_size = (uint32_t)name.size,
                       .data = at,
                       .extent = 1,
                       .offset = offset_of(p, at)};
    const char *after;
    char first = peek(p, at);
    if (first == '"') {
        abp_span text = {at, 0};
        after = read_string(p, at, &text);
        node->type = ABP_JSON_STRING;
        node->data = text.data;
        node->size = (uint32_t)text.size;
    } else if (first == '{' || first == '[') {
        after = read_container(p, at, depth + 1);
        node = &p->nodes[index];
        node->extent = p->used - index;
    } else if (first == '-' || abp_is_digit(first)) {
        after = read_number(p, at, node);
    } else {
        after = read_literal(p, at, node);
    }
    if (after) {
        node->length = (uint32_t)(after - at);
        node->canonical = p->departures == departures;
    }
    return after;
}

/* The protocol counts a value, and checks a scalar, only after the delimiter that follows it. */
HOT bool finish_value(parser *p, abp_json *node)
{
    if (!is_within(p, ABP_LIMIT_NODES, ++p->finished, node))
        return false;
    if (node->type == ABP_JSON_STRING)
        return is_within(p, ABP_LIMIT_STRING, node->size, node);
    return node->type != ABP_JSON_NUMBER || check_number(p, node);
}

/* ---- Containers: these start at the first child, and stop at the closing bracket ---- */

HOT const char *read_items(parser *p, const char *at, uint32_t depth)
{
    uint32_t array = p->used - 1;
    for (uint32_t count = 1;; count++) {
        uint32_t item = p->used;
        at = read_value(p, at, ABP_NO_SPAN, depth);
        if (!at)
            return NULL;
        at = skip_space(p, at);
        if (peek(p, at) != ',' && peek(p, at) != ']')
            return malformed(p, at, "expected a comma or a closing bracket");
        if (!is_within(p, ABP_LIMIT_ITEMS, count, &p->nodes[item]) ||
            !finish_value(p, &p->nodes[item]))
            return NULL;
        if (*at == ']') {
            p->nodes[array].size = count;
            return at;
        }
        at = skip_space(p, at + 1);
    }
}

/* Names in strictly rising order cannot repeat, so only other objects come here. */
COLD bool check_names_differ(parser *p, uint32_t object)
{
    abp_index names = abp_index_new(p->pass->arena, p->nodes[object].size);
    for (uint32_t i = object + 1; i < p->used; i += p->nodes[i].extent)
        abp_index_add(&names, abp_json_name(&p->nodes[i]), &p->nodes[i]);
    if (!abp_index_sort(&names))
        return false;
    const abp_entry *repeat = abp_index_repeat(&names);
    return !repeat || abp_deny_at(p->pass, ABP_DUPLICATE_MEMBER, repeat->value,
                                  "the object already has a member with this name");
}

HOT const char *read_name(parser *p, const char *at, abp_span *name)
{
    if (peek(p, at) != '"')
        return malformed(p, at, "expected a member name in double quotes");
    at = read_string(p, at, name);
    if (!at)
        return NULL;
    at = skip_space(p, at);
    if (peek(p, at) != ':')
        return malformed(p, at, "expected a colon after the member name");
    return skip_space(p, at + 1);
}

HOT bool finish_member(parser *p, abp_json *member, uint32_t count)
{
    return is_within(p, ABP_LIMIT_MEMBERS, count, member) &&
           is_within(p, ABP_LIMIT_KEY, member->name_size, member) && finish_value(p, member);
}

HOT const char *read_members(parser *p, const char *at, uint32_t depth)
{
    uint32_t object = p->used - 1;
    abp_span previous = ABP_NO_SPAN;
    bool sorted = true;
    for (uint32_t count = 1;; count++) {
        uint32_t member = p->used;
        abp_span name = ABP_NO_SPAN;
        const char *value = read_name(p, at, &name);
        if (!value)
            return NULL;
        if (count > 1 && abp_utf16_compare(previous, name) >= 0) {
            depart(p, at, ABP_DEPARTS_BY_ORDER);
            sorted = false;
        }
        previous = name;
        at = read_value(p, value, name, depth);
        if (!at)
            return NULL;
        at = skip_space(p, at);
        if (peek(p, at) != ',' && peek(p, at) != '}')
            return malformed(p, at, "expected a comma or a closing brace");
        if (!finish_member(p, &p->nodes[member], count))
            return NULL;
        if (*at == '}') {
            p->nodes[object].size = count;
            return sorted || check_names_differ(p, object) ? at : NULL;
        }
        at = skip_space(p, at + 1);
    }
}

static const char *read_container(parser *p, const char *at, uint32_t depth)
{
    bool is_object = *at == '{';
    abp_json *node = &p->nodes[p->used - 1];
    node->type = is_object ? ABP_JSON_OBJECT : ABP_JSON_ARRAY;
    at = skip_space(p, at + 1);
    if (at == p->end)
        return malformed(p, at, "");
    if (!is_within(p, ABP_LIMIT_DEPTH, depth, node))
        return NULL;
    if (*at != (is_object ? '}' : ']'))
        at = is_object ? read_members(p, at, depth) : read_items(p, at, depth);
    return at ? at + 1 : NULL;
}

bool abp_json_parse(abp_pass *pass, abp_span text, const abp_limits *limits, abp_document *document)
{
    text.data = text.size ? text.data : "";
    *document = (abp_document){.text = text};
    if (text.size > limits->most[ABP_LIMIT_BYTES])
        return abp_deny_limit(pass, ABP_LIMIT_BYTES, limits->most[ABP_LIMIT_BYTES]);
    parser p = {.start = text.data,
                .end = text.data + text.size,
                .limits = *limits,
                .pass = pass,
                .document = document};
    uint32_t guess = (uint32_t)text.size / BYTES_PER_NODE;
    uint32_t most = limits->most[ABP_LIMIT_NODES] + limits->most[ABP_LIMIT_DEPTH];
    if (!grow_nodes(&p, (guess < most ? guess : most) + SPARE_NODES))
        return false;
    const char *at = read_value(&p, skip_space(&p, p.start), ABP_NO_SPAN, 0);
    if (!at)
        return false;
    at = skip_space(&p, at);
    if (at != p.end)
        return abp_deny(pass, ABP_TRAILING_BYTES, offset_of(&p, at), "more follows the JSON value");
    if (!finish_value(&p, p.nodes))
        return false;
    document->root = p.nodes;
    return true;
}
