/* A key, trust or support file is taken whole, or refused with a reason and adds nothing. */
#include "keys/file.h"
#include "support/artifact.h"

FUZZ_MUTATOR(.rule = ABP_RULE_TRUST_FILE)

static void require_outcome(abp_pass *pass, const abp_verifier *verifier, abp_status status,
                            bool has_added, abp_span text)
{
    REQUIRE(status == (has_added ? ABP_OK : ABP_BAD_ARGUMENT));
    REQUIRE(has_added == !abp_verifier_error(verifier)[0]);
    if (!has_added)
        fuzz_require_denial(pass->arena, &verifier->pass.denial,
                            (review_text){.text = text, .role = REVIEW_SETTING});
}

static abp_span no_passphrase(void *context)
{
    (void)context;
    return ABP_NO_SPAN;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    abp_span text = {(const char *)data, size};
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_status status = abp_verifier_load_keys(verifier, data, size, size % 2 ? "stem" : NULL);
    require_outcome(pass, verifier, status, verifier->ring.keys.size > 0, text);
    unsigned char private_key[ABP_PRIVATE_KEY_SIZE];
    bool signs = abp_private_key_read(pass, text, no_passphrase, NULL, private_key);
    REQUIRE(!(signs && status == ABP_OK));
    status = abp_verifier_load_trust(verifier, data, size);
    require_outcome(pass, verifier, status, !abp_trust_is_empty(&verifier->trust), text);
    status = abp_verifier_load_support(verifier, data, size);
    require_outcome(pass, verifier, status, verifier->support != NULL, text);
    return 0;
}
