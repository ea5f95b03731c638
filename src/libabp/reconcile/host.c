#include "reconcile/host.h"

#include "artifact/checks.h"
#include "base/base64url.h"
#include "base/timestamp.h"
#include "reconcile/procedure.h"
#include "verify/keys.h"
#include "verify/support.h"

static bool read_key(const abp_json *entry, abp_key *key)
{
    key->id = abp_json_text(abp_json_get(entry, ABP_M_KEY_ID));
    return abp_base64url_decode_exactly(abp_json_text(abp_json_get(entry, ABP_M_KEY)), key->bytes,
                                        sizeof key->bytes);
}

static bool check_key(abp_pass *pass, const abp_json *entry)
{
    abp_key key;
    return abp_require(pass, read_key(entry, &key), abp_json_get(entry, ABP_M_KEY),
                       "expected 32 bytes as 43 characters of base64url") ||
           abp_within(pass, ABP_M_KEY);
}

static bool check_build(abp_pass *pass, const abp_json *build)
{
    return abp_walk(pass, abp_deployment.bindings, ABP_RULE_BUILD_IDENTITY, build);
}

static bool check_instance(abp_pass *pass, const abp_json *instance)
{
    return abp_procedure_walk(pass, ABP_RULE_INSTANCE, instance);
}

static const abp_bindings bindings = {
    ABP_SCALAR_BINDINGS,
    [ABP_RULE_SUPPORT] = {.instead = abp_support_check},
    [ABP_RULE_HOST_KEY] = {.after = check_key},
    [ABP_RULE_OBSERVED_TIME] = {.value = abp_check_timestamp},
    [ABP_RULE_BUILD_IDENTITY] = {.instead = check_build},
    [ABP_RULE_INSTANCE] = {.instead = check_instance},
    [ABP_RULE_HOST_DOCUMENTS] = {.value = abp_check_document_count},
};

bool abp_host_read(abp_pass *pass, const abp_json *root, abp_buffer *keys, abp_host *host)
{
    if (!abp_walk(pass, bindings, ABP_RULE_HOST_FILE, root))
        return false;
    ABP_JSON_EACH (entry, abp_json_get(root, ABP_M_KEYS)) {
        abp_key key;
        read_key(entry, &key);
        abp_buffer_add(keys, &key, sizeof key);
    }
    const abp_json *seen = abp_json_get(root, ABP_M_OBSERVATIONS);
    *host = (abp_host){
        .acknowledge = abp_json_text_is(abp_json_get(root, ABP_M_PROTECTED_CLAMP), "acknowledge"),
        .support = abp_json_get(root, ABP_M_SUPPORT),
        .keys = abp_keys_in(keys, ABP_ENGINE_OPENSSL),
        .observations = {.max_age_ms = abp_json_get(seen, ABP_M_MAX_ATTESTATION_AGE_MS),
                         .descriptors = abp_json_get(seen, ABP_M_OBSERVED)},
        .procedure = abp_json_get(root, ABP_M_PROCEDURE),
    };
    host->observations.has_now =
        abp_timestamp_parse(abp_json_text(abp_json_get(seen, ABP_M_NOW)), &host->observations.now);
    return abp_bound_set_read(pass, abp_json_get(root, ABP_M_HOST_BOUNDS), &host->bounds);
}
