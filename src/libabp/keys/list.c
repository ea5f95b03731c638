#include "keys/list.h"

#include "base/base64url.h"

static bool read_key(const abp_json *entry, abp_key *key)
{
    *key = (abp_key){.id = abp_json_text(abp_json_get(entry, ABP_M_KEY_ID))};
    return abp_base64url_decode_exactly(abp_json_text(abp_json_get(entry, ABP_M_KEY)), key->bytes,
                                        sizeof key->bytes);
}

bool abp_check_listed_key(abp_pass *pass, const abp_json *value)
{
    abp_key key;
    return read_key(value, &key) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, abp_json_get(value, ABP_M_KEY),
                       "expected 32 bytes as 43 characters of base64url") ||
           abp_within(pass, ABP_M_KEY);
}

void abp_add_listed_keys(const abp_json *list, abp_key_ring *ring)
{
    ABP_JSON_EACH (entry, list) {
        abp_key key;
        read_key(entry, &key);
        abp_buffer_add(&ring->keys, &key, sizeof key);
    }
}
