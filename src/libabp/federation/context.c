#include "federation/context.h"

#include "artifact/checks.h"
#include "artifact/signature.h"
#include "base/base64url.h"

static bool read_key(const abp_json *value, abp_key *key)
{
    return abp_base64url_decode_exactly(abp_json_text(value), key->bytes, sizeof key->bytes);
}

static bool check_key(abp_pass *pass, const abp_json *value)
{
    abp_key key;
    return read_key(value, &key) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, value,
                       "expected 32 bytes as 43 characters of unpadded base64url");
}

static const abp_bindings bindings = {
    ABP_SCALAR_BINDINGS,
    [ABP_RULE_TIME_PIN] = {.value = abp_check_timestamp},
    [ABP_RULE_RECEIVING_KEY_BYTES] = {.value = check_key},
};

bool abp_context_check(abp_pass *pass, const abp_json *value)
{
    return abp_walk(pass, bindings, ABP_RULE_RECEIVING_CONTEXT, value);
}

void abp_context_add_keys(const abp_json *list, abp_buffer *keys)
{
    ABP_JSON_EACH (entry, list) {
        abp_key key = {.id = abp_json_text(abp_json_get(entry, ABP_M_KEY_ID))};
        read_key(abp_json_get(entry, ABP_M_KEY), &key);
        abp_buffer_add(keys, &key, sizeof key);
    }
}
