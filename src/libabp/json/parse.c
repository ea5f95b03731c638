/*
 * Containers, and the scalars that most of a blueprint consists of. Each step first tests for what
 * canonical text has there, and only otherwise looks for white space or a fault.
 */
#include "json/parser.h"

#include "base/typed.h"
#include "base/utf8.h"
#include "json/scan.h"

/* A guess that is rarely low: blueprints spend about 15 bytes on each value. */
enum { BYTES_PER_NODE = 12, SPARE_NODES = 16, SAFE_DIGITS = 15 };

/* A value that has been read. */
typedef struct reading {
    const char *after; /* NULL if the pass has stopped */
    abp_json *node;
    bool is_settled; /* abp_parser_check_scalar() would find nothing to do */
} reading;

static const char *read_array(abp_parser *p, const char *at, uint32_t depth);
static const char *read_object(abp_parser *p, const char *at, uint32_t depth);

ABP_HOT bool is_at(const abp_parser *p, const char *at, char c)
{
    return ABP_USUALLY(at < p->end) && *at == c;
}

static bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

ABP_COLD static const char *skip_space(abp_parser *p, const char *at)
{
    if (is_space(abp_parser_peek(p, at)))
        abp_parser_depart(p, at, ABP_DEPARTS_BY_SPACE);
    while (is_space(abp_parser_peek(p, at)))
        at++;
    return at;
}

ABP_HOT const char *after_space(abp_parser *p, const char *at)
{
    return ABP_USUALLY(abp_parser_peek(p, at) > ' ') ? at : skip_space(p, at);
}

/* The position of either character, after white space. */
ABP_COLD static const char *find_either(abp_parser *p, const char *at, char one, char other,
                                        const char *reason)
{
    at = skip_space(p, at);
    return is_at(p, at, one) || is_at(p, at, other) ? at : abp_parser_malformed(p, at, reason);
}

ABP_HOT const char *expect(abp_parser *p, const char *at, char one, char other, const char *reason)
{
    return ABP_USUALLY(at < p->end && (*at == one || *at == other))
               ? at
               : find_either(p, at, one, other, reason);
}

/* ---- Values ---- */

static bool make_room(abp_parser *p, size_t capacity)
{
    size_t used = p->nodes ? (size_t)(p->next - p->nodes) : 0;
    abp_json *nodes =
        abp_arena_grow(p->pass->arena, p->nodes, used * sizeof *nodes, capacity * sizeof *nodes);
    if (!nodes)
        return false;
    p->nodes = nodes;
    p->next = nodes + used;
    p->last = nodes + capacity;
    size_t allowed = p->limits.most[ABP_LIMIT_NODES];
    p->uncounted = nodes + (allowed < capacity ? allowed : capacity);
    return true;
}

ABP_HOT reading settle(abp_json *node, abp_json_type type, const char *at, const char *after)
{
    size_t quotes = type == ABP_JSON_STRING;
    node->data = at + quotes;
    node->size = quotes ? (uint32_t)(after - at) - 2 : 0;
    node->length = (uint32_t)(after - at);
    node->type = (uint8_t)type;
    node->integer = type == ABP_JSON_NUMBER;
    node->canonical = true;
    return (reading){after, node, true};
}

/* The end of a natural number that needs no further check, or else NULL. */
ABP_HOT const char *skip_natural(const abp_parser *p, const char *at)
{
    size_t size = 1;
    while (*at != '0' && size < SAFE_DIGITS && abp_is_digit(at[size]))
        size++;
    bool is_plain = at[size] == ',' || at[size] == '}' || at[size] == ']';
    return is_plain && size <= p->limits.most[ABP_LIMIT_NUMBER_LEXEME] ? at + size : NULL;
}

ABP_HOT reading read_container(abp_parser *p, const char *at, abp_json *node, uint32_t depth)
{
    ptrdiff_t distance = (char *)node - (char *)p->nodes;
    const char *after = *at == '{' ? read_object(p, at, depth + 1) : read_array(p, at, depth + 1);
    return (reading){after, (void *)((char *)p->nodes + distance), true};
}

ABP_HOT reading read_any_value(abp_parser *p, const char *at, abp_json *node, uint32_t depth)
{
    at = after_space(p, at);
    node->offset = abp_parser_offset(p, at);
    if (is_at(p, at, '{') || is_at(p, at, '['))
        return read_container(p, at, node, depth);
    const char *after = abp_parser_scalar(p, at, node);
    node->length = after ? (uint32_t)(after - at) : 0;
    return (reading){after, node, node->type <= ABP_JSON_BOOLEAN};
}

ABP_HOT reading read_value(abp_parser *p, const char *at, abp_span name, uint32_t depth)
{
    if (!ABP_USUALLY(p->next != p->last) && !make_room(p, 2 * (size_t)(p->last - p->nodes)))
        return (reading){NULL, NULL, false};
    abp_json *node = p->next++;
    node->name = name.data;
    node->name_size = (uint32_t)name.size;
    node->extent = 1;
    node->offset = abp_parser_offset(p, at);
    if (ABP_USUALLY(at < p->roomy)) {
        const char *after;
        if (*at == '"') {
            after = abp_scan_roomy(at + 1, p->roomy);
            if (ABP_USUALLY(*after == '"' &&
                            (size_t)(after - at) <= p->limits.most[ABP_LIMIT_STRING]))
                return settle(node, ABP_JSON_STRING, at, after + 1);
        } else if (*at == '{' || *at == '[') {
            return read_container(p, at, node, depth);
        } else if (abp_is_digit(*at) && (after = skip_natural(p, at)) != NULL) {
            return settle(node, ABP_JSON_NUMBER, at, after);
        }
    }
    return read_any_value(p, at, node, depth);
}

/* The protocol counts a value when it ends, so the containers that are still open do not count. */
static bool has_too_many_nodes(const abp_parser *p, uint32_t depth)
{
    return (size_t)(p->next - p->nodes) - depth > p->limits.most[ABP_LIMIT_NODES];
}

/* What the protocol checks after the delimiter that follows a value, in its order. */
static bool check_finished(abp_parser *p, abp_json *node, abp_limit siblings, uint32_t count,
                           uint32_t depth)
{
    if (count > p->limits.most[siblings])
        return abp_deny_limit(p->pass, &p->limits, siblings, node->offset);
    if (node->name_size > p->limits.most[ABP_LIMIT_KEY])
        return abp_deny_limit(p->pass, &p->limits, ABP_LIMIT_KEY, node->offset);
    if (has_too_many_nodes(p, depth))
        return abp_deny_limit(p->pass, &p->limits, ABP_LIMIT_NODES, node->offset);
    return abp_parser_check_scalar(p, node);
}

ABP_HOT bool finish(abp_parser *p, reading value, abp_limit siblings, uint32_t count,
                    uint32_t depth)
{
    return ABP_USUALLY(value.is_settled && count <= p->limits.most[siblings] &&
                       value.node->name_size <= p->limits.most[ABP_LIMIT_KEY] &&
                       p->next <= p->uncounted) ||
           check_finished(p, value.node, siblings, count, depth);
}

/* ---- Containers ---- */

/* What a container's node needs when it closes. */
typedef struct opening {
    const char *at;
    ptrdiff_t distance;
    uint32_t departures;
} opening;

ABP_HOT opening note_opening(const abp_parser *p, const char *at)
{
    return (opening){at, (char *)(p->next - 1) - (char *)p->nodes, p->departures};
}

/* Returns the position of the first child, or of the closing bracket. */
ABP_HOT const char *enter(abp_parser *p, const char *at, uint32_t depth)
{
    const char *inside = after_space(p, at + 1);
    if (inside == p->end)
        return abp_parser_malformed(p, inside, "");
    if (ABP_USUALLY(depth <= p->limits.most[ABP_LIMIT_DEPTH]))
        return inside;
    abp_deny_limit(p->pass, &p->limits, ABP_LIMIT_DEPTH, abp_parser_offset(p, at));
    return NULL;
}

ABP_HOT abp_json *leave(abp_parser *p, opening opened, abp_json_type type, uint32_t count,
                        const char *bracket)
{
    abp_json *node = (void *)((char *)p->nodes + opened.distance);
    node->data = opened.at;
    node->size = count;
    node->extent = (uint32_t)(p->next - node);
    node->length = (uint32_t)(bracket + 1 - opened.at);
    node->type = (uint8_t)type;
    node->integer = false;
    node->canonical = p->departures == opened.departures;
    return node;
}

/* `at` is the first item. Returns the position of the closing bracket. */
ABP_HOT const char *read_items(abp_parser *p, const char *at, uint32_t depth, uint32_t *count)
{
    for (;; at++) {
        reading item = read_value(p, at, ABP_NO_SPAN, depth);
        at = item.after ? expect(p, item.after, ',', ']', "expected a comma or a closing bracket")
                        : NULL;
        if (!at || !finish(p, item, ABP_LIMIT_ITEMS, ++*count, depth))
            return NULL;
        if (*at == ']')
            return at;
    }
}

static const char *read_array(abp_parser *p, const char *at, uint32_t depth)
{
    opening opened = note_opening(p, at);
    uint32_t count = 0;
    at = enter(p, at, depth);
    if (at && *at != ']')
        at = read_items(p, at, depth, &count);
    if (!at)
        return NULL;
    leave(p, opened, ABP_JSON_ARRAY, count, at);
    return at + 1;
}

/* Names in strictly rising order cannot repeat, so only other objects come here. */
ABP_COLD static bool check_names_differ(abp_pass *pass, const abp_json *object)
{
    abp_index names = abp_json_index(pass->arena, object);
    if (pass->arena->exhausted)
        return false;
    const abp_entry *repeat = abp_index_repeat(&names);
    return !repeat || abp_deny_at(pass, ABP_DUPLICATE_MEMBER, repeat->value,
                                  "the object already has a member with this name");
}

/* Reads any name and its colon, and leaves the name and its place in the parser. */
static const char *read_any_name(abp_parser *p, const char *at)
{
    p->quote = expect(p, at, '"', '"', "expected a member name in double quotes");
    at = p->quote ? abp_parser_string(p, p->quote, &p->name) : NULL;
    at = at ? expect(p, at, ':', ':', "expected a colon after the member name") : NULL;
    return at ? at + 1 : NULL;
}

ABP_HOT const char *read_name(abp_parser *p, const char **quote, abp_span *name)
{
    const char *at = *quote;
    if (ABP_USUALLY(at < p->roomy && *at == '"')) {
        const char *stop = abp_scan_roomy(at + 1, p->roomy);
        *name = abp_span_between(at + 1, stop);
        if (ABP_USUALLY(memcmp(stop, "\":", 2) == 0))
            return stop + 2;
    }
    at = read_any_name(p, at);
    *quote = p->quote;
    *name = p->name;
    return at;
}

/* `at` is the first member. Returns the position of the closing brace. */
ABP_HOT const char *read_members(abp_parser *p, const char *at, uint32_t depth, uint32_t *count,
                                 bool *is_sorted)
{
    for (abp_span previous = ABP_NO_SPAN;; at++) {
        abp_span name;
        const char *quote = at;
        at = read_name(p, &quote, &name);
        if (!at)
            return NULL;
        if (previous.data && !ABP_USUALLY(abp_utf16_precedes(previous, name))) {
            abp_parser_depart(p, quote, ABP_DEPARTS_BY_ORDER);
            *is_sorted = false;
        }
        previous = name;
        reading member = read_value(p, at, name, depth);
        at = member.after ? expect(p, member.after, ',', '}', "expected a comma or a closing brace")
                          : NULL;
        if (!at || !finish(p, member, ABP_LIMIT_MEMBERS, ++*count, depth))
            return NULL;
        if (*at == '}')
            return at;
    }
}

static const char *read_object(abp_parser *p, const char *at, uint32_t depth)
{
    opening opened = note_opening(p, at);
    uint32_t count = 0;
    bool is_sorted = true;
    at = enter(p, at, depth);
    if (at && *at != '}')
        at = read_members(p, at, depth, &count, &is_sorted);
    if (!at)
        return NULL;
    const abp_json *object = leave(p, opened, ABP_JSON_OBJECT, count, at);
    return is_sorted || check_names_differ(p->pass, object) ? at + 1 : NULL;
}

static bool parse_from(abp_pass *pass, abp_span text, size_t start, const abp_limits *limits,
                       abp_document *document)
{
    text.data = text.size ? text.data : "";
    *document = (abp_document){.text = text};
    if (text.size > limits->most[ABP_LIMIT_BYTES])
        return abp_deny_limit(pass, limits, ABP_LIMIT_BYTES, limits->most[ABP_LIMIT_BYTES]);
    abp_parser p = {.start = text.data,
                    .end = text.data + text.size,
                    .roomy =
                        text.data + (text.size > ABP_SCAN_MARGIN ? text.size - ABP_SCAN_MARGIN : 0),
                    .limits = *limits,
                    .pass = pass,
                    .document = document};
    size_t guess = text.size / BYTES_PER_NODE;
    size_t most = (size_t)limits->most[ABP_LIMIT_NODES] + limits->most[ABP_LIMIT_DEPTH];
    if (!make_room(&p, (guess < most ? guess : most) + SPARE_NODES))
        return false;
    reading root = read_value(&p, p.start + start, ABP_NO_SPAN, 0);
    if (!root.after)
        return false;
    const char *rest = root.after == p.end ? p.end : skip_space(&p, root.after);
    if (rest != p.end)
        return abp_deny(pass, ABP_TRAILING_BYTES, abp_parser_offset(&p, rest),
                        "more follows the JSON value");
    if (!check_finished(&p, root.node, ABP_LIMIT_ITEMS, 0, 0))
        return false;
    document->root = root.node;
    return true;
}

bool abp_json_parse(abp_pass *pass, abp_span text, const abp_limits *limits, abp_document *document)
{
    return parse_from(pass, text, 0, limits, document);
}

/* JSON has its own rule on NUL, so only a fault of encoding takes the reader's words. */
bool abp_json_parse_typed(abp_pass *pass, abp_span bytes, const abp_limits *limits,
                          abp_document *document)
{
    size_t mark = bytes.size - abp_utf8_skip_bom(bytes).size;
    if (parse_from(pass, bytes, mark, limits, document))
        return true;
    abp_code code = pass->denial.code;
    if (code != ABP_INVALID_ENCODING && code != ABP_INVALID_SYNTAX)
        return false;
    abp_typed typed = abp_typed_text(bytes);
    return typed.fault && (code == ABP_INVALID_ENCODING || typed.wide) &&
           abp_deny(pass, ABP_INVALID_ENCODING, mark + typed.offset, typed.fault);
}
