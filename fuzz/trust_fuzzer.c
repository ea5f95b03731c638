/*
 * A release before a verifier: {"trust": T, "draft": D, "signers": [ID], "keys": JWKS, "now": N}.
 * It passes only if the trust file vouches for it, by a count of our own. Every report of the
 * verdict can be written, and no card calls a signature verified that is not.
 */
#include "abp/edit.h"
#include "abp/report.h"
#include "support/publish.h"

FUZZ_MUTATOR(.rule = FUZZ_ANY, .keeps_drafts_whole = true,
             .parts = {{"trust", ABP_RULE_TRUST_FILE},
                       {"draft", ABP_RULE_BLUEPRINT},
                       {"now", ABP_RULE_POSITIVE}})

static bool lists(const abp_json *array, const char *text)
{
    ABP_JSON_EACH (item, array)
        if (abp_json_text_is(item, text))
            return true;
    return false;
}

static bool is_current(const abp_json *jwk, double now)
{
    const abp_json *from = abp_json_given(jwk, "nbf");
    const abp_json *until = abp_json_given(jwk, "exp");
    return !abp_json_is_true(abp_json_get(jwk, "revoked")) &&
           (!from || abp_json_number(from) <= now) && (!until || now < abp_json_number(until));
}

static bool is_vouched_for(const abp_json *root, const abp_result *result, unsigned signed_by)
{
    const abp_json *pins =
        abp_json_get(fuzz_at(root, "/trust/pins"), abp_result_blueprint_id(result));
    if (lists(fuzz_at(root, "/trust/revoked/digests"), abp_result_digest(result)))
        return false;
    if (pins)
        return lists(pins, abp_result_digest(result));
    if (!abp_json_count(fuzz_at(root, "/trust/producers")) &&
        !abp_json_count(fuzz_at(root, "/trust/pins")))
        return true;
    abp_span id = abp_span_of(abp_result_blueprint_id(result));
    const abp_json *producer =
        abp_json_find(fuzz_at(root, "/trust/producers"), abp_span_split(&id, '/'));
    int64_t good = 0;
    for (size_t key = 0; key < FUZZ_KEY_COUNT; key++) {
        bool counts = false;
        ABP_JSON_EACH (jwk, abp_json_get(producer, "keys"))
            counts |= abp_json_text_is(abp_json_get(jwk, "x"), fuzz_key_text(key)) &&
                      is_current(jwk, (double)abp_json_integer(fuzz_at(root, "/now")));
        good += counts && signed_by >> key & 1 &&
                !lists(fuzz_at(root, "/trust/revoked/keys"), fuzz_key_text(key));
    }
    return good && good >= abp_json_integer(abp_json_get(producer, "threshold"));
}

static void require_reports(abp_result *result)
{
    static const unsigned formats[] = {ABP_AS_TEXT, ABP_AS_LINE, ABP_AS_GITHUB};
    fuzz_require_findings(result);
    for (size_t i = 0; i < ABP_COUNT(formats); i++) {
        const char *report = abp_result_report(result, formats[i], "a,\033", i);
        REQUIRE(report && !strchr(report, '\033'));
    }
}

static void require_honest_card(const abp_artifact *release, abp_result *result, unsigned format)
{
    bool is_verified = false;
    REQUIRE(abp_artifact_recall(release, result) == ABP_OK);
    for (size_t i = 0; abp_result_signer_id(result, i, NULL); i++)
        is_verified |= abp_result_signer_key(result, i) != NULL;
    abp_show_card(release, ABP_AS_TEXT, result);
    const char *card = fuzz_require_output(result);
    REQUIRE(is_verified ==
            (strstr(card, "\n  Signature verified\n") || strstr(card, "\n  Verified")));
    abp_show(release, format, result);
    fuzz_require_output(result);
}

static void require_withdrawable(abp_pass *pass, abp_verifier *verifier, abp_span bytes,
                                 const char *digest)
{
    abp_result *result = fuzz_result(pass);
    abp_verifier *copy = abp_verifier_copy(verifier);
    REQUIRE(abp_trust_withdraw("{}", 2, digest, result) == ABP_OK);
    const char *revocations = fuzz_require_output(result);
    REQUIRE(abp_verifier_load_trust(copy, revocations, strlen(revocations)) == ABP_OK);
    REQUIRE(abp_explain(copy, ABP_BLUEPRINT, bytes.data, bytes.size, result) != ABP_OK);
    require_reports(result);
    abp_verifier_free(copy);
}

/* Signatures lie outside the digest. */
static void require_unsignable(abp_pass *pass, abp_span bytes, abp_span id, const char *digest)
{
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_result *result = fuzz_result(pass);
    abp_artifact *release;
    if (abp_unsign(verifier, ABP_BLUEPRINT, bytes.data, bytes.size, abp_safe(pass->arena, id),
                   result, &release) == ABP_OK)
        bytes = fuzz_bytes_of(release);
    fuzz_require_findings(result);
    REQUIRE(abp_verifier_expect_digest(verifier, digest) == ABP_OK &&
            abp_verify(verifier, ABP_BLUEPRINT, bytes.data, bytes.size, result) == ABP_OK);
}

/* NULL if the trust file is refused. */
static abp_verifier *verifier_for(abp_pass *pass, const abp_json *root)
{
    abp_verifier *verifier = fuzz_verifier(pass);
    const abp_json *trust = abp_json_get(root, "trust");
    const abp_json *keys = abp_json_get(root, "keys");
    abp_verifier_set_engine(verifier, ABP_ENGINE_SODIUM);
    if (abp_json_is(keys, ABP_JSON_OBJECT))
        abp_verifier_load_keys(verifier, keys->data, keys->length, NULL);
    bool is_set =
        abp_json_is(trust, ABP_JSON_OBJECT) &&
        abp_verifier_load_trust(verifier, trust->data, trust->length) == ABP_OK &&
        abp_verifier_set_time(verifier, abp_json_integer(fuzz_at(root, "/now"))) == ABP_OK;
    return is_set ? verifier : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    abp_span text = fuzz_fill_keys(pass->arena, (abp_span){(const char *)data, size});
    const abp_json *root = fuzz_parse(pass, text);
    unsigned signed_by;
    abp_artifact *release =
        fuzz_publish(pass, fuzz_at(root, "/draft"), fuzz_at(root, "/signers"), &signed_by);
    if (!release)
        return 0;
    abp_result *result = fuzz_result(pass);
    abp_artifact_recall(release, result);
    const char *digest = abp_format(pass->arena, "%s", abp_result_digest(result));
    root = fuzz_parse(pass, fuzz_fill(pass->arena, text, "sha-256:own", digest));
    abp_verifier *verifier = verifier_for(pass, root);
    if (!verifier)
        return 0;
    abp_span bytes = fuzz_bytes_of(release);
    abp_status status =
        abp_artifact_open(verifier, ABP_BLUEPRINT, bytes.data, bytes.size, result, &release);
    require_reports(result);
    REQUIRE(abp_verify(verifier, ABP_BLUEPRINT, bytes.data, bytes.size, result) == status);
    if (status != ABP_OK)
        return 0;
    REQUIRE(is_vouched_for(root, result, signed_by));
    require_honest_card(release, result, (unsigned)(size % (ABP_AS_JSON + 1)));
    require_withdrawable(pass, verifier, bytes, digest);
    require_unsignable(pass, bytes, abp_json_text(fuzz_at(root, "/signers/0")), digest);
    return 0;
}
