/* A key, trust, support or host file is taken whole, or refused with a reason and adds nothing. */
#include "abp/edit.h"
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

/* Adds the fuzzers' key, or revokes it. The outcome has no bytes if the file is refused. */
static abp_span edit(abp_pass *pass, abp_span text, bool revokes)
{
    abp_verifier *keys = fuzz_verifier(pass);
    abp_result *result = fuzz_result(pass);
    abp_verifier_add_key(keys, fuzz_key()->id.data, fuzz_key()->bytes);
    if (revokes)
        abp_trust_revoke_keys(text.data, text.size, keys, result);
    else
        abp_trust_add_keys(text.data, text.size, "a", keys, result);
    for (size_t i = 0; abp_result_finding(result, i); i++)
        fuzz_require_finding(abp_result_finding(result, i));
    text.data = abp_result_output(result, &text.size);
    return text;
}

static void require_edits(abp_pass *pass, abp_span text, bool is_trust)
{
    for (int revokes = 0; revokes < 2; revokes++) {
        abp_span made = edit(pass, text, revokes);
        REQUIRE(made.data || !is_trust);
        if (!made.data)
            return;
        abp_verifier *verifier = fuzz_verifier(pass);
        REQUIRE(abp_verifier_load_trust(verifier, made.data, made.size) == ABP_OK);
        REQUIRE(abp_span_equal(edit(pass, made, revokes), made));
        if (abp_verifier_check_settings(verifier, ABP_BLUEPRINT) != ABP_OK)
            fuzz_require_finding(abp_verifier_finding(verifier));
    }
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
    abp_result *exported = fuzz_result(pass);
    abp_export_key(NULL, data, size, NULL, 0, NULL, "stem", ABP_BARE_KEY_IS_PUBLIC, exported);
    fuzz_require_findings(exported);
    const char *jwk = abp_result_output(exported, NULL);
    REQUIRE(jwk ? abp_verifier_load_keys(fuzz_verifier(pass), jwk, strlen(jwk), NULL) == ABP_OK
                : !signs && status != ABP_OK);
    status = abp_verifier_load_trust(verifier, data, size);
    require_outcome(verifier, status, verifier->settings.demands.trust.file_count > 0);
    require_edits(pass, text, status == ABP_OK);
    status = abp_verifier_load_support(verifier, data, size);
    require_outcome(verifier, status, verifier->settings.support != NULL);
    status = abp_verifier_load_host(verifier, data, size);
    require_outcome(verifier, status, verifier->settings.host.root != NULL);
    return 0;
}
