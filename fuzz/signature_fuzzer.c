/* A signature entry gets one verdict from both engines, under a good key and under any bytes. */
#include "base/base64url.h"
#include "crypto/ed25519.h"
#include "support/artifact.h"
#include "json/edit.h"

/* Sometimes a fresh signature, and sometimes one with a run of the bytes that edge points have. */
static const abp_json *reseal(fuzz_dice *dice, const abp_json *root)
{
    abp_pass pass;
    abp_pass_init(&pass, dice->arena);
    if (fuzz_one_in(dice, 8)) {
        abp_digest digest = abp_digest_of(ABP_NO_DOMAIN, fuzz_text(dice));
        return fuzz_parse(&pass, fuzz_sign(dice->arena, abp_blueprint.name, &digest));
    }
    unsigned char bytes[ABP_SIGNATURE_SIZE];
    const abp_json *signature = abp_json_get(root, ABP_M_SIGNATURE);
    if (fuzz_one_in(dice, 2) ||
        !abp_base64url_decode_exactly(abp_json_text(signature), bytes, sizeof bytes))
        return root;
    static const unsigned char fillers[] = {0x00, 0x01, 0x7F, 0xEC, 0xED, 0xFF};
    size_t start = fuzz_below(dice, sizeof bytes);
    memset(bytes + start, fillers[fuzz_below(dice, sizeof fillers)],
           fuzz_below(dice, sizeof bytes - start + 1));
    char text[ABP_BASE64URL_SIZE(ABP_SIGNATURE_SIZE)];
    abp_base64url_encode(bytes, sizeof bytes, text);
    return abp_json_replace(dice->arena, root, signature,
                            abp_json_quote(dice->arena, (abp_span){text, sizeof text}));
}

FUZZ_MUTATOR(.rule = ABP_RULE_SIGNATURE_ENTRY, .reseal = reseal)

static abp_code verdict(abp_pass *pass, const abp_json *entry, const abp_key *key,
                        abp_engine engine)
{
    bool verified =
        abp_signature_verify(pass, entry,
                             &(abp_keys){.items = key, .count = 1, .engine = engine}) != NULL;
    REQUIRE(!pass->crypto_failed);
    return verified ? ABP_NO_CODE : pass->denial.code;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    abp_span text = {(const char *)data, size};
    const abp_json *entry = fuzz_parse(pass, text);
    if (!entry || !abp_signature_check(pass, entry)) {
        fuzz_require_denial(pass->arena, &pass->denial, (abp_text){.text = text});
        return 0;
    }
    unsigned char signature[ABP_SIGNATURE_SIZE];
    REQUIRE(abp_base64url_decode_exactly(abp_json_text(abp_json_get(entry, ABP_M_SIGNATURE)),
                                         signature, sizeof signature));
    abp_key keys[] = {*fuzz_key(), {.id = abp_signature_attribute(entry, ABP_M_KEY_ID)}};
    memcpy(keys[1].bytes, signature, ABP_KEY_SIZE);
    for (size_t i = 0; i < ABP_COUNT(keys); i++) {
        abp_code code = verdict(pass, entry, &keys[i], ABP_ENGINE_OPENSSL);
        REQUIRE(code == verdict(pass, entry, &keys[i], ABP_ENGINE_SODIUM));
        REQUIRE(code != ABP_NO_CODE || abp_ed25519_is_strict(signature));
    }
    return 0;
}
