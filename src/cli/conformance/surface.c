#include "cli/conformance/surface.h"

#include "base/base64url.h"

bool surface_deny_shape(abp_pass *pass)
{
    return abp_deny(pass, ABP_INVALID_TYPE, 0, "the case's input has the wrong shape");
}

static bool decode_bytes(abp_pass *pass, abp_span encoded, abp_span *bytes)
{
    size_t size = ABP_BASE64URL_DECODED_SIZE(encoded.size);
    char *decoded = abp_arena_alloc(pass->arena, size + 1);
    *bytes = (abp_span){decoded, size};
    return decoded && (abp_base64url_decode(encoded, (unsigned char *)decoded) == ABP_NO_CODE ||
                       surface_deny_shape(pass));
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
        return decode_bytes(call->pass, encoded, bytes);
    const abp_entry *file =
        abp_index_find(call->files, abp_json_text(abp_json_get(call->input, "raw_file")));
    if (!file || !abp_span_ends_with(file->key, ".raw"))
        return surface_deny_shape(call->pass);
    *bytes = *(const abp_span *)file->value;
    return true;
}

static bool is_given(const abp_json *value)
{
    return value && value->type != ABP_JSON_NULL;
}

bool surface_limits(const surface_call *call, abp_limits *limits)
{
    const abp_json *bounds = abp_json_get(call->input, "bounds");
    *limits = abp_protocol_limits;
    if (is_given(bounds) && bounds->type != ABP_JSON_OBJECT)
        return surface_deny_shape(call->pass);
    ABP_JSON_EACH (bound, bounds)
        if (!abp_limits_set(call->pass, limits, abp_json_name(bound), abp_json_integer(bound)))
            return false;
    return true;
}

bool surface_keys(abp_pass *pass, const abp_json *list, abp_keys *keys)
{
    *keys = (abp_keys){NULL, 0, ABP_ENGINE_OPENSSL};
    if (list && list->type != ABP_JSON_ARRAY)
        return surface_deny_shape(pass);
    abp_key *key = abp_arena_array(pass->arena, abp_json_count(list) + 1, sizeof *key);
    if (!key)
        return false;
    keys->items = key;
    ABP_JSON_EACH (entry, list) {
        key->id = abp_json_text(abp_json_get(entry, "key_id"));
        if (!key->id.data ||
            !abp_base64url_decode_exactly(abp_json_text(abp_json_get(entry, "key")), key->bytes,
                                          sizeof key->bytes))
            return surface_deny_shape(pass);
        key++;
        keys->count++;
    }
    return true;
}

static bool is_absent_or(const abp_json *value, abp_json_type type)
{
    return !value || value->type == type;
}

bool surface_support(abp_pass *pass, const abp_json *given, const abp_json **support)
{
    /* Not NULL, which would mean every core field: the contract's default is none. */
    static const abp_json defaults = {
        .data = "{}", .extent = 1, .length = 2, .type = ABP_JSON_OBJECT, .canonical = true};
    *support = is_given(given) ? given : &defaults;
    const abp_json *registry = abp_json_get(given, ABP_M_REGISTRY);
    bool well_shaped = abp_json_is(*support, ABP_JSON_OBJECT) &&
                       is_absent_or(abp_json_get(given, ABP_M_REVISIONS), ABP_JSON_ARRAY) &&
                       is_absent_or(abp_json_get(given, ABP_M_CORE_FIELDS), ABP_JSON_ARRAY) &&
                       is_absent_or(registry, ABP_JSON_OBJECT) &&
                       is_absent_or(abp_json_get(given, ABP_M_SCHEMAS), ABP_JSON_OBJECT);
    ABP_JSON_EACH (entry, registry)
        well_shaped &= entry->type == ABP_JSON_OBJECT;
    return well_shaped || surface_deny_shape(pass);
}
