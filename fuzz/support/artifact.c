#include "support/artifact.h"

#include "author/seal.h"
#include "author/sign.h"
#include "cbor/form.h"
#include "support/oracle.h"
#include "json/canonical.h"
#include "json/edit.h"

#include <sodium.h>

static const unsigned char private_key[ABP_PRIVATE_KEY_SIZE] = {1};

const abp_key *fuzz_key(void)
{
    static abp_key key;
    unsigned char expanded[crypto_sign_SECRETKEYBYTES];
    if (!key.id.data) {
        REQUIRE(sodium_init() >= 0 &&
                crypto_sign_seed_keypair(key.bytes, expanded, private_key) == 0);
        key.id = abp_span_of("fuzzer");
    }
    return &key;
}

abp_span fuzz_sign(abp_arena *arena, const char *purpose, const abp_digest *digest)
{
    abp_pass pass;
    abp_pass_init(&pass, arena);
    abp_signing signing = {fuzz_key()->id, private_key, abp_span_of("2026-11-02T12:00:00Z"), NULL};
    const abp_json *entry = abp_signature_make(&pass, &signing, purpose, digest);
    REQUIRE(entry);
    return abp_json_canonical(arena, entry);
}

const abp_json *fuzz_reseal(fuzz_dice *dice, const abp_sealed_kind *kind, const abp_json *root)
{
    const abp_json *sealed = abp_with_digest(dice->arena, kind, root);
    if (!sealed || !fuzz_one_in(dice, 16))
        return sealed ? sealed : root;
    abp_digest digest = abp_content_digest(kind, sealed);
    abp_span entry = fuzz_sign(dice->arena, kind->name, &digest);
    const char *list = abp_format(dice->arena, "[%.*s]", (int)entry.size, entry.data);
    return abp_json_set(dice->arena, sealed, sealed, abp_span_of(ABP_M_SIGNATURES),
                        abp_span_of(fuzz_one_in(dice, 2) ? list : "[]"));
}

abp_verifier *fuzz_verifier(abp_pass *pass)
{
    abp_allocator allocator = abp_arena_allocator(pass->arena);
    abp_verifier *verifier = abp_verifier_new(&allocator);
    REQUIRE(verifier);
    return verifier;
}

abp_result *fuzz_result(abp_pass *pass)
{
    abp_allocator allocator = abp_arena_allocator(pass->arena);
    abp_result *result = abp_result_new(&allocator);
    REQUIRE(result);
    return result;
}

static void require_exact(abp_pass *pass, abp_kind kind, const abp_json *root, abp_span text,
                          const char *digest)
{
    REQUIRE(root && abp_span_equal(fuzz_reencode(pass->arena, root), text));
    abp_span cbor;
    abp_span back;
    REQUIRE(abp_cbor_from_json(pass, root, &abp_protocol_limits, &cbor) &&
            abp_cbor_to_json(pass, cbor, &abp_protocol_limits, &back) &&
            abp_span_equal(back, text));
    if (kind == ABP_ENVELOPE)
        return;
    const abp_sealed_kind *sealed = abp_sealed_kind_of(kind);
    REQUIRE(strcmp(fuzz_redigest(pass->arena, sealed, root).text, digest) == 0);
    REQUIRE(abp_json_text_is(abp_json_get(root, sealed->digest_member), digest));
}

/* The walker takes a short way through canonical input, which must end where the long one does. */
static void require_one_structure(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *root)
{
    if (!abp_json_is(root, ABP_JSON_OBJECT) || !root->canonical)
        return;
    abp_json *unsure = abp_arena_alloc(pass->arena, root->extent * sizeof *root);
    REQUIRE(unsure);
    memcpy(unsure, root, root->extent * sizeof *root);
    unsure->canonical = false;
    REQUIRE(abp_check_structure(pass, kind, root) == abp_check_structure(pass, kind, unsure));
}

static abp_status verify_once(abp_verifier *verifier, abp_kind kind, abp_span text,
                              abp_result *result)
{
    abp_status status = abp_verify(verifier, kind, text.data, text.size, result);
    REQUIRE(status == ABP_OK || status == ABP_INVALID || status == ABP_UNMET);
    REQUIRE((abp_result_card(result) != NULL) == (status == ABP_OK && kind == ABP_BLUEPRINT));
    if (status != ABP_OK) {
        size_t offset = abp_result_offset(result);
        REQUIRE(abp_explain(verifier, kind, text.data, text.size, result) == status &&
                abp_result_offset(result) == offset && offset <= text.size);
        fuzz_require_findings(result);
    }
    return status;
}

void fuzz_verify(abp_pass *pass, abp_kind kind, abp_span text)
{
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_result *result = fuzz_result(pass);
    abp_status status = verify_once(verifier, kind, text, result);
    const abp_json *root = fuzz_parse(pass, text);
    if (abp_result_digest(result))
        require_exact(pass, kind, root, text, abp_result_digest(result));
    if (kind != ABP_ENVELOPE)
        require_one_structure(pass, abp_sealed_kind_of(kind), root);
    if (status != ABP_OK)
        return;
    REQUIRE(abp_verifier_add_key(verifier, fuzz_key()->id.data, fuzz_key()->bytes) == ABP_OK);
    status = verify_once(verifier, kind, text, result);
    const char *code = abp_result_code(result);
    REQUIRE(status != ABP_OK || abp_result_signer_key(result, 0));
    REQUIRE(abp_verifier_set_engine(verifier, ABP_ENGINE_SODIUM) == ABP_OK);
    REQUIRE(verify_once(verifier, kind, text, result) == status && abp_result_code(result) == code);
}
