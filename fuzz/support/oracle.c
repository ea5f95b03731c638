#include "support/oracle.h"

#include "base/utf8.h"
#include "json/write.h"

/* Takes a character off valid text, as its UTF-16 code units with the first in the high half. */
static uint32_t take_units(abp_span *text)
{
    uint32_t c = 0;
    *text = abp_span_after(*text, abp_utf8_decode(*text, &c));
    return c < 0x10000 ? c << 16 : (0xD7C0 + (c >> 10)) << 16 | (0xDC00 + (c & 0x3FF));
}

static int compare_units(abp_span a, abp_span b)
{
    while (a.size && b.size) {
        uint32_t left = take_units(&a);
        uint32_t right = take_units(&b);
        if (left != right)
            return left < right ? -1 : 1;
    }
    return (a.size > 0) - (b.size > 0);
}

static void put_anew(abp_buffer *out, const abp_json *value, const char *const *omitted);

static void put_container(abp_buffer *out, const abp_json *value, const char *const *omitted)
{
    bool is_object = value->type == ABP_JSON_OBJECT;
    abp_index children = abp_index_new(out->arena, value->size);
    ABP_JSON_EACH (child, value)
        if (!omitted || abp_span_find(abp_json_name(child), omitted) < 0)
            abp_index_add(&children, abp_json_name(child), child);
    if (is_object)
        abp_index_sort_by(&children, compare_units);
    abp_put_open(out, is_object ? '{' : '[');
    for (size_t i = 0; i < children.count; i++) {
        if (is_object)
            abp_put_name_span(out, children.entries[i].key);
        put_anew(out, children.entries[i].value, NULL);
    }
    abp_put_close(out, is_object ? '}' : ']');
}

static void put_anew(abp_buffer *out, const abp_json *value, const char *const *omitted)
{
    if (value->type == ABP_JSON_NULL)
        abp_put_null(out);
    else if (value->type == ABP_JSON_BOOLEAN)
        abp_put_bool(out, abp_json_is_true(value));
    else if (value->type == ABP_JSON_NUMBER)
        abp_put_number(out, abp_json_number(value));
    else if (value->type == ABP_JSON_STRING)
        abp_put_string(out, abp_json_text(value));
    else
        put_container(out, value, omitted);
}

abp_span fuzz_reencode(abp_arena *arena, const abp_json *value)
{
    abp_buffer out = {.arena = arena};
    put_anew(&out, value, NULL);
    return abp_buffer_span(&out);
}

abp_digest fuzz_redigest(abp_arena *arena, const abp_sealed_kind *kind, const abp_json *root)
{
    abp_buffer out = {.arena = arena};
    put_anew(
        &out, root,
        (const char *const[]){kind->digest_member, ABP_M_SIGNATURES, ABP_M_ATTESTATIONS, NULL});
    return abp_digest_of(kind->domain, abp_buffer_span(&out));
}
