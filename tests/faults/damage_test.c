/* No flip of one bit and no truncation of a signed artifact passes a verifier that has its key. */
#include "cbor/form.h"
#include "support/envelope.h"

#include <stdlib.h>

static abp_verifier *verifier;
static abp_result *result;

static void stop(void)
{
    abp_verifier_free(verifier);
    abp_result_free(result);
}

static void start(const char *key_file, abp_engine engine)
{
    abp_span key = test_file(key_file);
    verifier = abp_verifier_new(NULL);
    result = abp_result_new(NULL);
    cr_assert_eq(abp_verifier_load_keys(verifier, key.data, key.size, NULL), ABP_OK);
    cr_assert_eq(abp_verifier_set_engine(verifier, engine), ABP_OK);
}

TestSuite(damage, .fini = stop);

typedef abp_status judge(abp_span bytes);

static abp_status as_blueprint(abp_span bytes)
{
    return abp_verify(verifier, ABP_BLUEPRINT, bytes.data, bytes.size, result);
}

static abp_status as_envelope(abp_span bytes)
{
    return abp_verify(verifier, ABP_ENVELOPE, bytes.data, bytes.size, result);
}

static abp_status as_cbor_blueprint(abp_span bytes)
{
    abp_arena arena;
    abp_pass pass;
    abp_arena_init(&arena, NULL);
    abp_pass_init(&pass, &arena);
    abp_status status = abp_cbor_to_json(&pass, bytes, &abp_protocol_limits, &bytes)
                            ? as_blueprint(bytes)
                            : abp_pass_status(&pass, false);
    abp_arena_free(&arena);
    return status;
}

/* Each input ends where its allocation does, so AddressSanitizer sees any read past it. */
static void expect_all_damage_denied(judge *verdict, abp_span whole)
{
    char *copy = malloc(whole.size);
    cr_assert_eq(verdict((abp_span){memcpy(copy, whole.data, whole.size), whole.size}), ABP_OK);
    for (size_t bit = 0; bit < whole.size * 8; bit++) {
        copy[bit / 8] = (char)(whole.data[bit / 8] ^ 1 << bit % 8);
        if (verdict((abp_span){copy, whole.size}) != ABP_INVALID)
            cr_expect_fail("bit %zu of byte %zu may be flipped", bit % 8, bit / 8);
        copy[bit / 8] = whole.data[bit / 8];
    }
    for (size_t size = 0; size < whole.size; size++)
        if (verdict((abp_span){memcpy(copy + whole.size - size, whole.data, size), size}) !=
            ABP_INVALID)
            cr_expect_fail("the first %zu bytes are not denied", size);
    free(copy);
}

Test(damage, to_a_blueprint_is_denied_with_openssl)
{
    start("examples/publisher.jwk", ABP_ENGINE_OPENSSL);
    expect_all_damage_denied(as_blueprint, test_file("examples/blueprint.json"));
}

Test(damage, to_a_blueprint_is_denied_with_libsodium)
{
    start("examples/publisher.jwk", ABP_ENGINE_SODIUM);
    expect_all_damage_denied(as_blueprint, test_file("examples/blueprint.json"));
}

Test(damage, to_the_cbor_form_is_denied)
{
    start("examples/publisher.jwk", ABP_ENGINE_SODIUM);
    abp_span cbor;
    cr_assert(abp_cbor_from_json(test_pass(), test_json(test_file("examples/blueprint.json").data),
                                 &abp_protocol_limits, &cbor));
    expect_all_damage_denied(as_cbor_blueprint, cbor);
}

Test(damage, to_a_receipt_is_denied)
{
    start("examples/worker.jwk", ABP_ENGINE_SODIUM);
    expect_all_damage_denied(as_envelope, test_envelope(""));
}
