#include "json/canonical.h"

#include "json/write.h"

enum { FEW_ITEMS = 8 };

bool abp_json_parse_canonical(abp_pass *pass, abp_span text, const abp_limits *limits,
                              abp_document *document)
{
    static const char *const reasons[] = {
        [ABP_DEPARTS_BY_SPACE] = "canonical form allows no white space outside strings",
        [ABP_DEPARTS_BY_ORDER] = "canonical form sorts members by their UTF-16 code units",
        [ABP_DEPARTS_BY_ESCAPE] = "canonical form escapes only quotes, backslashes and controls, "
                                  "each in one way",
        [ABP_DEPARTS_BY_NUMBER] = "canonical form writes a number in its shortest ECMAScript form",
    };
    if (!abp_json_parse(pass, text, limits, document))
        return false;
    if (document->departure == ABP_NO_DEPARTURE)
        return true;
    if (abp_json_canonical(pass->arena, document->root).size > limits->most[ABP_LIMIT_BYTES]) {
        abp_deny_limit(pass, limits, ABP_LIMIT_BYTES, document->departure_offset);
        pass->denial.reason = "in canonical form the input would be larger than the byte limit";
        return false;
    }
    return abp_deny(pass, ABP_NON_CANONICAL_BYTES, document->departure_offset,
                    reasons[document->departure]);
}

abp_span abp_json_canonical(abp_arena *arena, const abp_json *value)
{
    if (value->canonical && value->type != ABP_JSON_STRING)
        return (abp_span){value->data, value->length};
    /* A string with no escape still lies between its quotes. */
    if (value->type == ABP_JSON_STRING && value->length == value->size + 2)
        return (abp_span){value->data - 1, value->length};
    abp_buffer out = {.arena = arena};
    abp_put_value(&out, value);
    return abp_buffer_span(&out);
}

typedef struct encoder {
    abp_pass *pass;
    const abp_limits *limits;
    const abp_json *root;
} encoder;

static bool is_within(const encoder *e, abp_limit limit, size_t amount, const abp_json *value)
{
    return amount <= e->limits->most[limit] ||
           abp_deny_limit(e->pass, e->limits, limit, value->offset);
}

/* Unlike the parser, the encoder judges a container before its children, and no number's length. */
static bool check_limits(const encoder *e, const abp_json *value, size_t depth)
{
    if (!is_within(e, ABP_LIMIT_NODES, (size_t)(value - e->root) + 1, value))
        return false;
    if (value->type < ABP_JSON_ARRAY)
        return is_within(e, ABP_LIMIT_BYTES, value->size, value) &&
               is_within(e, ABP_LIMIT_STRING, value->size, value);
    abp_limit children = value->type == ABP_JSON_ARRAY ? ABP_LIMIT_ITEMS : ABP_LIMIT_MEMBERS;
    if (!is_within(e, ABP_LIMIT_DEPTH, depth, value) || !is_within(e, children, value->size, value))
        return false;
    ABP_JSON_EACH (child, value)
        if (!is_within(e, ABP_LIMIT_KEY, child->name_size, child) ||
            !check_limits(e, child, depth + 1))
            return false;
    return true;
}

bool abp_json_encode(abp_pass *pass, const abp_json *value, const abp_limits *limits,
                     abp_span *text)
{
    encoder e = {pass, limits, value};
    if (!check_limits(&e, value, 1))
        return false;
    *text = abp_json_canonical(pass->arena, value);
    return is_within(&e, ABP_LIMIT_BYTES, text->size, value);
}

bool abp_json_equal(abp_arena *arena, const abp_json *a, const abp_json *b)
{
    if (!a || !b)
        return a == b;
    if (a->type != b->type || a->size != b->size || a->extent != b->extent)
        return false;
    if (a->type == ABP_JSON_STRING)
        return abp_span_equal(abp_json_text(a), abp_json_text(b));
    return abp_span_equal(abp_json_canonical(arena, a), abp_json_canonical(arena, b));
}

static const abp_json *compared_part(const abp_json *item, const char *key)
{
    return key ? abp_json_get(item, key) : item;
}

/* For a handful of items, comparing pairs is quicker than sorting. */
static const abp_json *find_repeat_among_few(abp_arena *arena, const abp_json *array,
                                             const char *key)
{
    const abp_json *seen[FEW_ITEMS];
    size_t count = 0;
    ABP_JSON_EACH (item, array) {
        const abp_json *part = compared_part(item, key);
        for (size_t i = 0; part && i < count; i++)
            if (abp_json_equal(arena, seen[i], part))
                return part;
        seen[count++] = part;
    }
    return NULL;
}

const abp_json *abp_json_find_repeat(abp_arena *arena, const abp_json *array, const char *key)
{
    size_t count = abp_json_count(array);
    if (count <= FEW_ITEMS)
        return count > 1 ? find_repeat_among_few(arena, array, key) : NULL;
    abp_index seen = abp_index_new(arena, count);
    ABP_JSON_EACH (item, array) {
        const abp_json *part = compared_part(item, key);
        if (part)
            abp_index_add(&seen, abp_json_canonical(arena, part), part);
    }
    const abp_entry *repeat = abp_index_sort(&seen) ? abp_index_repeat(&seen) : NULL;
    return repeat ? repeat->value : NULL;
}
