/* Reading the CBOR form. Nothing is allocated from a declared count. */
#include "base/utf8.h"
#include "cbor/encode.h"
#include "cbor/form.h"
#include "cbor/head.h"
#include "json/canonical.h"
#include "json/number.h"
#include "json/write.h"

#include <math.h>

typedef struct reader {
    abp_pass *pass;
    const abp_limits *limits;
    abp_span cbor;
    size_t position;
    size_t nodes;
    abp_buffer json;     /* with members in the order of the CBOR */
    abp_buffer shortest; /* the last head, as we would have written it */
} reader;

static const struct {
    abp_code code;
    const char *reason;
} refusals[] = {
    [ABP_HEAD_INDEFINITE] = {ABP_NON_CANONICAL_BYTES,
                             "deterministic CBOR has no indefinite lengths"},
    [ABP_HEAD_FOREIGN] = {ABP_INVALID_TYPE,
                          "JSON has no byte strings or tags, and no simple values but true, false "
                          "and null"},
    [ABP_HEAD_MALFORMED] = {ABP_INVALID_SYNTAX, "no CBOR item starts with this byte"},
    [ABP_HEAD_TRUNCATED] = {ABP_INVALID_SYNTAX, "the input ends before the CBOR does"},
};

static bool is_within(reader *r, abp_limit limit, uint64_t amount, size_t offset)
{
    return amount <= r->limits->most[limit] || abp_deny_limit(r->pass, r->limits, limit, offset);
}

/* An argument takes the same room under every major type, so sizes are enough to compare. */
static bool is_shortest(reader *r, const abp_head *head)
{
    r->shortest.size = 0;
    if (head->type == ABP_HEAD_FLOAT)
        abp_cbor_put_float(&r->shortest, head->number);
    else
        abp_cbor_put_unsigned(&r->shortest, head->text.data ? head->text.size : head->argument);
    return r->shortest.size == head->size - head->text.size;
}

static bool read_head(reader *r, abp_head *head)
{
    size_t offset = r->position;
    *head = abp_head_read(abp_span_after(r->cbor, offset));
    if (refusals[head->type].reason)
        return abp_deny(r->pass, refusals[head->type].code, offset, refusals[head->type].reason);
    r->position += head->size;
    if (!is_shortest(r, head))
        return abp_deny(r->pass, ABP_NON_CANONICAL_BYTES, offset,
                        "deterministic CBOR writes each number and length in its shortest form");
    size_t rest = head->text.size - abp_utf8_valid_size(head->text);
    return rest == 0 || abp_deny(r->pass, ABP_INVALID_ENCODING, r->position - rest,
                                 "a text string is not UTF-8");
}

static bool put_number(reader *r, double value, size_t offset)
{
    char digits[ABP_NUMBER_SIZE];
    abp_span lexeme = abp_number_write(value, digits);
    abp_put_raw(&r->json, lexeme);
    return is_within(r, ABP_LIMIT_NUMBER_LEXEME, lexeme.size, offset);
}

static bool put_integer(reader *r, const abp_head *head, size_t offset)
{
    bool negative = head->type == ABP_HEAD_NEGATIVE;
    if (head->argument > (uint64_t)ABP_MAX_INTEGER - negative)
        return abp_deny(r->pass, ABP_INTEGER_MAGNITUDE, offset,
                        "the CBOR form writes a number beyond 2^53 - 1 as a float");
    return put_number(r, negative ? -1 - (double)head->argument : (double)head->argument, offset);
}

static bool put_float(reader *r, double value, size_t offset)
{
    if (!isfinite(value))
        return abp_deny(r->pass, ABP_INVALID_NUMBER, offset, "JSON has no NaN and no infinity");
    if (abp_cbor_is_integral(value))
        return abp_deny(r->pass, ABP_NON_CANONICAL_BYTES, offset,
                        "the CBOR form writes a whole number below 2^53 as an integer");
    return put_number(r, value, offset);
}

/* `previous` is the key before this one, or ABP_NO_SPAN; it becomes this one. */
static bool read_key(reader *r, abp_span *previous)
{
    size_t offset = r->position;
    abp_head head;
    if (!read_head(r, &head))
        return false;
    if (head.type != ABP_HEAD_TEXT)
        return abp_deny(r->pass, ABP_INVALID_TYPE, offset, "a map's keys must be text strings");
    int order = previous->data ? abp_cbor_key_compare(*previous, head.text) : -1;
    if (order == 0)
        return abp_deny(r->pass, ABP_DUPLICATE_MEMBER, offset, "the map already has this key");
    if (order > 0)
        return abp_deny(r->pass, ABP_NON_CANONICAL_BYTES, offset,
                        "deterministic CBOR sorts keys by length, and then by their bytes");
    if (!is_within(r, ABP_LIMIT_KEY, head.text.size, offset))
        return false;
    *previous = head.text;
    abp_put_name_span(&r->json, head.text);
    return true;
}

static bool read_value(reader *r, size_t depth);

static bool read_container(reader *r, const abp_head *head, size_t offset, size_t depth)
{
    bool is_map = head->type == ABP_HEAD_MAP;
    if (!is_within(r, ABP_LIMIT_DEPTH, depth, offset) ||
        !is_within(r, is_map ? ABP_LIMIT_MEMBERS : ABP_LIMIT_ITEMS, head->argument, offset))
        return false;
    abp_span key = ABP_NO_SPAN;
    abp_put_open(&r->json, is_map ? '{' : '[');
    for (uint64_t i = 0; i < head->argument; i++)
        if ((is_map && !read_key(r, &key)) || !read_value(r, depth))
            return false;
    abp_put_close(&r->json, is_map ? '}' : ']');
    return true;
}

static bool read_item(reader *r, const abp_head *head, size_t offset, size_t depth)
{
    switch (head->type) {
    case ABP_HEAD_ARRAY:
    case ABP_HEAD_MAP:
        return read_container(r, head, offset, depth + 1);
    case ABP_HEAD_UNSIGNED:
    case ABP_HEAD_NEGATIVE:
        return put_integer(r, head, offset);
    case ABP_HEAD_FLOAT:
        return put_float(r, head->number, offset);
    case ABP_HEAD_TEXT:
        if (!is_within(r, ABP_LIMIT_STRING, head->text.size, offset))
            return false;
        abp_put_string(&r->json, head->text);
        return true;
    case ABP_HEAD_BOOLEAN:
        abp_put_bool(&r->json, head->argument);
        return true;
    default:
        abp_put_null(&r->json);
        return true;
    }
}

static bool read_value(reader *r, size_t depth)
{
    size_t offset = r->position;
    abp_head head;
    if (!read_head(r, &head) || !is_within(r, ABP_LIMIT_NODES, ++r->nodes, offset) ||
        !read_item(r, &head, offset, depth))
        return false;
    return r->json.size <= r->limits->most[ABP_LIMIT_BYTES] ||
           abp_deny(r->pass, ABP_CEILING_BYTES, offset,
                    "as JSON the input would be larger than the byte limit");
}

bool abp_cbor_to_json(abp_pass *pass, abp_span cbor, const abp_limits *limits, abp_span *json)
{
    reader r = {.pass = pass,
                .limits = limits,
                .cbor = {cbor.size ? cbor.data : "", cbor.size},
                .json = {.arena = pass->arena},
                .shortest = {.arena = pass->arena}};
    pass->stage = ABP_STAGE_BYTES;
    if (!is_within(&r, ABP_LIMIT_BYTES, cbor.size, limits->most[ABP_LIMIT_BYTES]) ||
        !read_value(&r, 0))
        return false;
    if (r.position < cbor.size)
        return abp_deny(pass, ABP_TRAILING_BYTES, r.position, "more follows the CBOR item");
    const abp_json *root = abp_put_finish(&r.json);
    if (root)
        *json = abp_json_canonical(pass->arena, root);
    return root && !pass->arena->exhausted;
}
