#include "testkit/conformance/surface.h"

#include "artifact/negotiation.h"
#include "base/base64url.h"

#include <math.h>

bool surface_deny_shape(abp_pass *pass)
{
    return abp_deny(pass, ABP_INVALID_TYPE, 0, "the case's input has the wrong shape");
}

bool surface_base64url(abp_arena *arena, abp_span text, abp_span *bytes)
{
    if (!text.data || text.size % 4 == 1)
        return false;
    for (int i = 0; i < 2 && text.size > 1 && abp_span_ends_with(text, "="); i++)
        text.size--;
    /* Filled up with zeros to whole groups, it has no spare bits for the strict decoder to deny. */
    abp_buffer whole = {.arena = arena};
    abp_buffer_add_span(&whole, text);
    abp_buffer_add(&whole, "AAA", (4 - text.size % 4) % 4);
    unsigned char *decoded = abp_arena_alloc(arena, whole.size + 1);
    *bytes = (abp_span){(const char *)decoded, ABP_BASE64URL_DECODED_SIZE(text.size)};
    return !arena->exhausted &&
           abp_base64url_decode(abp_buffer_span(&whole), decoded) == ABP_NO_CODE;
}

void surface_put_bytes(abp_buffer *out, abp_span bytes)
{
    size_t size = ABP_BASE64URL_SIZE(bytes.size);
    abp_put_open(out, '"');
    char *encoded = abp_buffer_extend(out, size);
    if (encoded)
        abp_base64url_encode(bytes.data, bytes.size, encoded);
    abp_put_close(out, '"');
}

bool surface_affirm(const surface_call *call, const char *member)
{
    abp_put_bool(abp_put_name(call->out, member), true);
    return true;
}

bool surface_text(const surface_call *call, const char *member, abp_span *text)
{
    *text = abp_json_text(abp_json_get(call->input, member));
    return text->data || surface_deny_shape(call->pass);
}

bool surface_file(const surface_call *call, const char *member, const char *suffix, abp_span *bytes)
{
    const abp_entry *file =
        abp_index_find(call->files, abp_json_text(abp_json_get(call->input, member)));
    if (!file || !abp_span_ends_with(file->key, suffix))
        return surface_deny_shape(call->pass);
    *bytes = *(const abp_span *)file->value;
    return true;
}

bool surface_bytes(const surface_call *call, abp_span *bytes)
{
    if (abp_json_is_true(abp_json_get(call->input, "non_binary")))
        return surface_deny_shape(call->pass);
    *bytes = abp_json_text(abp_json_get(call->input, "text"));
    if (bytes->data)
        return true;
    abp_span encoded = abp_json_text(abp_json_get(call->input, "base64url"));
    if (encoded.data)
        return surface_base64url(call->pass->arena, encoded, bytes) ||
               surface_deny_shape(call->pass);
    return surface_file(call, "raw_file", ".raw", bytes);
}

static bool is_given(const abp_json *value)
{
    return value && value->type != ABP_JSON_NULL;
}

/* A limit is judged by its value, so 4.0 is 4. Anything but a whole number is out of range. */
static bool set_limit(abp_pass *pass, abp_limits *limits, const abp_json *bound)
{
    double value = abp_json_number(bound);
    bool whole = value > 0 && value <= UINT32_MAX && value == floor(value);
    return abp_limits_set(pass, limits, abp_json_name(bound), whole ? (int64_t)value : 0);
}

bool surface_limits(const surface_call *call, abp_limits *limits)
{
    const abp_json *bounds = abp_json_get(call->input, "bounds");
    *limits = abp_protocol_limits;
    if (is_given(bounds) && bounds->type != ABP_JSON_OBJECT)
        return surface_deny_shape(call->pass);
    /* Any unknown name is denied first, and then the values in the protocol's order. */
    ABP_JSON_EACH (bound, bounds)
        if (abp_span_find(abp_json_name(bound), abp_limit_names) < 0)
            return set_limit(call->pass, limits, bound);
    for (size_t i = 0; i < ABP_LIMIT_COUNT; i++) {
        const abp_json *bound = abp_json_get(bounds, abp_limit_names[i]);
        if (bound && !set_limit(call->pass, limits, bound))
            return false;
    }
    return true;
}

bool surface_keys(abp_pass *pass, const abp_json *list, abp_keys *keys)
{
    *keys = (abp_keys){.engine = ABP_ENGINE_OPENSSL};
    if (list && list->type != ABP_JSON_ARRAY)
        return surface_deny_shape(pass);
    abp_key *key = abp_arena_array(pass->arena, abp_json_count(list) + 1, sizeof *key);
    if (!key)
        return false;
    keys->items = key;
    ABP_JSON_EACH (entry, list) {
        key->id = abp_json_text(abp_json_get(entry, "key_id"));
        abp_span bytes;
        if (!key->id.data ||
            !surface_base64url(pass->arena, abp_json_text(abp_json_get(entry, "key")), &bytes) ||
            bytes.size != sizeof key->bytes)
            return surface_deny_shape(pass);
        memcpy(key->bytes, bytes.data, bytes.size);
        key++;
        keys->count++;
    }
    return true;
}

bool surface_support(abp_pass *pass, const abp_json *given, const abp_json **support)
{
    *support = is_given(given) ? given : &abp_unstated_support;
    const abp_json *registry = abp_json_get(given, ABP_M_REGISTRY);
    bool well_shaped =
        abp_json_is(*support, ABP_JSON_OBJECT) &&
        surface_is_absent_or(abp_json_get(given, ABP_M_REVISIONS), ABP_JSON_ARRAY) &&
        surface_is_absent_or(abp_json_get(given, ABP_M_CORE_FIELDS), ABP_JSON_ARRAY) &&
        surface_is_absent_or(registry, ABP_JSON_OBJECT) &&
        surface_is_absent_or(abp_json_get(given, ABP_M_SCHEMAS), ABP_JSON_OBJECT);
    ABP_JSON_EACH (entry, registry)
        well_shaped &= entry->type == ABP_JSON_OBJECT;
    return well_shaped || surface_deny_shape(pass);
}
