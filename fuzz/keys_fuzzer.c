/* A key, trust, support or host file is taken whole, or refused with a reason and adds nothing. */
#include "abp/reconcile.h"
#include "keys/file.h"
#include "support/artifact.h"

FUZZ_MUTATOR(.rule = ABP_RULE_TRUST_FILE)

static void require_outcome(const abp_verifier *verifier, abp_status status, bool has_added)
{
    REQUIRE(status == (has_added ? ABP_OK : ABP_BAD_ARGUMENT));
    REQUIRE(has_added == !abp_verifier_error(verifier)[0]);
    if (!has_added)
        fuzz_require_finding(abp_verifier_finding(verifier));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    abp_span text = {(const char *)data, size};
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_status status = abp_verifier_load_keys(verifier, data, size, size % 2 ? "stem" : NULL);
    require_outcome(verifier, status, verifier->settings.ring.keys.size > 0);
    unsigned char private_key[ABP_PRIVATE_KEY_SIZE];
    bool signs = abp_private_key_read(pass, text, ABP_NO_SPAN, private_key);
    REQUIRE(!(signs && status == ABP_OK));
    status = abp_verifier_load_trust(verifier, data, size);
    require_outcome(verifier, status, verifier->settings.demands.trust.file_count > 0);
    status = abp_verifier_load_support(verifier, data, size);
    require_outcome(verifier, status, verifier->settings.support != NULL);
    status = abp_verifier_load_host(verifier, data, size);
    require_outcome(verifier, status, verifier->settings.host.root != NULL);
    return 0;
}
