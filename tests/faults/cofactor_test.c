/* A libsodium that verifies with the cofactor gives no verdict. The linker's --wrap mimics one. */
#include "crypto/ed25519.h"
#include "result/result.h"
#include "support/fixture.h"

#include <sodium.h>

enum { SIZE = crypto_core_ed25519_BYTES };

static bool uses_cofactor;

static bool times_eight(unsigned char out[SIZE], const unsigned char *point)
{
    return crypto_core_ed25519_add(out, point, point) == 0 &&
           crypto_core_ed25519_add(out, out, out) == 0 &&
           crypto_core_ed25519_add(out, out, out) == 0;
}

/* RFC 8032 §5.1.7: [8][S]B = [8]R + [8][k]A. */
static bool holds_with_cofactor(const unsigned char *signature, const unsigned char *message,
                                unsigned long long size, const unsigned char *key)
{
    crypto_hash_sha512_state state;
    unsigned char hash[crypto_hash_sha512_BYTES];
    unsigned char k[SIZE];
    crypto_hash_sha512_init(&state);
    crypto_hash_sha512_update(&state, signature, SIZE);
    crypto_hash_sha512_update(&state, key, SIZE);
    crypto_hash_sha512_update(&state, message, size);
    crypto_hash_sha512_final(&state, hash);
    crypto_core_ed25519_scalar_reduce(k, hash);
    unsigned char left[SIZE];
    unsigned char r[SIZE];
    unsigned char a[SIZE];
    unsigned char right[SIZE];
    return crypto_scalarmult_ed25519_base_noclamp(left, signature + SIZE) == 0 &&
           times_eight(left, left) && times_eight(r, signature) && times_eight(a, key) &&
           crypto_scalarmult_ed25519_noclamp(right, k, a) == 0 &&
           crypto_core_ed25519_add(right, right, r) == 0 && memcmp(left, right, SIZE) == 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
__typeof__(crypto_sign_verify_detached) __real_crypto_sign_verify_detached,
    __wrap_crypto_sign_verify_detached;

int __wrap_crypto_sign_verify_detached(const unsigned char *signature, const unsigned char *message,
                                       unsigned long long size, const unsigned char *key)
{
    if (!uses_cofactor)
        return __real_crypto_sign_verify_detached(signature, message, size, key);
    return holds_with_cofactor(signature, message, size, key) ? 0 : -1;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

Test(cofactor, such_a_libsodium_is_refused_as_the_engine)
{
    abp_verifier *verifier = abp_verifier_new(NULL);
    uses_cofactor = true;
    cr_expect_eq(abp_verifier_set_engine(verifier, ABP_ENGINE_SODIUM), ABP_BAD_ARGUMENT);
    cr_expect(strstr(abp_verifier_error(verifier), "cofactor"));
    cr_expect_eq(abp_verifier_set_engine(verifier, ABP_ENGINE_OPENSSL), ABP_OK);
    uses_cofactor = false;
    cr_expect_eq(abp_verifier_set_engine(verifier, ABP_ENGINE_SODIUM), ABP_OK);
    abp_verifier_free(verifier);
}

/* Of the message "abp", with A = 7B and R = 11B plus a point of order 8. */
static abp_ed25519_outcome verify_with_openssl(const char *message)
{
    static const char hex[] = "b862409fb5c4c4123df2abf7462b88f041ad36dd6864ce872fd5472be363c5b1"
                              "c891dd2fc0ca87a7460193895e046a914c11b66fdffa8e6b7c3ba83138499c70"
                              "3340b405fddabbb15872b2f66ce99e4f6fbe7ca809b0d10b371862cf96ac8e0a";
    unsigned char bytes[ABP_KEY_SIZE + ABP_SIGNATURE_SIZE];
    cr_assert_eq(sodium_hex2bin(bytes, sizeof bytes, hex, strlen(hex), NULL, NULL, NULL), 0);
    return abp_ed25519_verify(ABP_ENGINE_OPENSSL, bytes, bytes + ABP_KEY_SIZE,
                              abp_span_of(message));
}

Test(cofactor, it_cannot_overturn_a_rejection_by_openssl)
{
    uses_cofactor = true;
    cr_expect_eq(verify_with_openssl("abp"), ABP_ED25519_FAILURE);
    cr_expect_eq(verify_with_openssl("abq"), ABP_ED25519_REJECTED);
}

Test(cofactor, the_help_for_a_failure_names_it)
{
    abp_result *result = abp_result_new(NULL);
    for (int i = 0; i < 2; i++) {
        uses_cofactor = i;
        abp_result_finish(result, ABP_CRYPTO_FAILURE, test_pass());
        cr_expect_eq(strstr(abp_result_finding(result, 0)->help, "cofactor") != NULL,
                     uses_cofactor);
    }
    abp_result_free(result);
}
