/* Writing the CBOR form. */
#include "cbor/encode.h"
#include "cbor/form.h"

#include <math.h>

bool abp_cbor_is_integral(double value)
{
    return value == floor(value) && fabs(value) <= (double)ABP_MAX_INTEGER;
}

int abp_cbor_key_compare(abp_span a, abp_span b)
{
    if (a.size != b.size)
        return a.size < b.size ? -1 : 1;
    return abp_span_compare(a, b);
}

static void put_value(abp_buffer *out, const abp_json *value);

static void put_number(abp_buffer *out, double value)
{
    if (abp_cbor_is_integral(value))
        abp_cbor_put_integer(out, (int64_t)value);
    else
        abp_cbor_put_float(out, value);
}

static void put_map(abp_buffer *out, const abp_json *object)
{
    abp_index members = abp_index_new(out->arena, object->size);
    ABP_JSON_EACH (member, object)
        abp_index_add(&members, abp_json_name(member), member);
    abp_index_sort_by(&members, abp_cbor_key_compare);
    abp_cbor_put_map(out, members.count);
    for (size_t i = 0; i < members.count; i++) {
        abp_cbor_put_string(out, members.entries[i].key);
        put_value(out, members.entries[i].value);
    }
}

static void put_value(abp_buffer *out, const abp_json *value)
{
    switch ((abp_json_type)value->type) {
    case ABP_JSON_NULL:
        abp_cbor_put_null(out);
        break;
    case ABP_JSON_BOOLEAN:
        abp_cbor_put_bool(out, abp_json_is_true(value));
        break;
    case ABP_JSON_NUMBER:
        put_number(out, abp_json_number(value));
        break;
    case ABP_JSON_STRING:
        abp_cbor_put_string(out, abp_json_text(value));
        break;
    case ABP_JSON_ARRAY:
        abp_cbor_put_array(out, value->size);
        ABP_JSON_EACH (item, value)
            put_value(out, item);
        break;
    case ABP_JSON_OBJECT:
        put_map(out, value);
        break;
    }
}

bool abp_cbor_from_json(abp_pass *pass, const abp_json *value, const abp_limits *limits,
                        abp_span *cbor)
{
    abp_buffer out = {.arena = pass->arena};
    put_value(&out, value);
    *cbor = abp_buffer_span(&out);
    pass->stage = ABP_STAGE_BYTES;
    if (out.size > limits->most[ABP_LIMIT_BYTES])
        return abp_deny(pass, ABP_CEILING_BYTES, 0,
                        "in the CBOR form the input would be larger than the byte limit");
    return !pass->arena->exhausted;
}
