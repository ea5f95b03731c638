/*
 * The vectors were computed with plain integer arithmetic, from RFC 8032's definitions, over the
 * message "abp". B is the base point, and T the point of order 8 that is called so below.
 */
#include "crypto/ed25519.h"
#include "support/table.h"

#include <openssl/err.h>

#define T "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a"
#define IDENTITY "0100000000000000000000000000000000000000000000000000000000000000"
#define OFF_CURVE "0200000000000000000000000000000000000000000000000000000000000000"
#define B_7 "b862409fb5c4c4123df2abf7462b88f041ad36dd6864ce872fd5472be363c5b1"
#define B_7_T "e9b2fe981587efae6478f48ba1fa60cec6126d0e26dde72a0a24f640dcd783e5"
#define B_11 "1337036ac32d8f30d4589c3c1c595812ce0fff40e37c6f5a97ab213f318290ad"
#define HONEST_S "b5ad507352bec3f31b5c12b5defbe609e70794257f9c2b1c8471de5d5e26860e"

static const char *const bad_points[] = {
    /* The eight of small order. */
    IDENTITY,
    T,
    "0000000000000000000000000000000000000000000000000000000000000080",
    "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
    "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
    "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc85",
    "0000000000000000000000000000000000000000000000000000000000000000",
    "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03fa",
    /* x = 0 with the sign bit set. */
    "0100000000000000000000000000000000000000000000000000000000000080",
    "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
    /* y = p, p + 1 and p + 3; the last would be on the curve and of large order. */
    "edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
    "eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
    "f0ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
    OFF_CURVE,
};

static const unsigned char *bytes_of(const char *hex)
{
    abp_buffer out = {.arena = test_arena()};
    for (; *hex; hex += 2)
        abp_buffer_add_char(&out, (char)(abp_hex_value(hex[0]) * 16 + abp_hex_value(hex[1])));
    return (const unsigned char *)out.data;
}

static void expect(abp_ed25519_outcome outcome, const char *key, const char *r, const char *s,
                   const char *message)
{
    for (abp_engine engine = ABP_ENGINE_OPENSSL; engine <= ABP_ENGINE_SODIUM; engine++)
        cr_expect_eq(abp_ed25519_verify(engine, bytes_of(key), bytes_of(test_format("%s%s", r, s)),
                                        abp_span_of(message)),
                     outcome, "engine %d, key %s, R %s", (int)engine, key, r);
    cr_expect_eq(ERR_peek_error(), 0);
}

Test(ed25519, verifies_the_first_vector_of_rfc_8032)
{
    expect(ABP_ED25519_VERIFIED, "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a",
           "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155",
           "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b", "");
}

Test(ed25519, binds_the_message_and_the_key)
{
    expect(ABP_ED25519_VERIFIED, B_7, B_11, HONEST_S, "abp");
    expect(ABP_ED25519_REJECTED, B_7, B_11, HONEST_S, "abq");
    expect(ABP_ED25519_REJECTED, B_11, B_11, HONEST_S, "abp");
}

Test(ed25519, allows_points_of_mixed_order)
{
    expect(ABP_ED25519_VERIFIED, B_7_T,
           "801f40eaaee1ef8723279a28b2cf4037b889dad222604678748b53ed0db0db92", /* 13B */
           "2d6cd2395e457b7d7e48fb55e84ce58f5e2c523c531d286a671af21ad6143e09", "abp");
    expect(ABP_ED25519_VERIFIED, B_7_T,
           "3c48222073b9dfd654d6a1413b1e09043acdf13b11e8988f763752ac9c270b37", /* 15B + T */
           "4be82528ecf38b7d01edbc4ee400456767c661a7ab02e674e801c8cd8d14080b", "abp");
}

Test(ed25519, rejects_what_satisfies_only_the_cofactored_equation)
{
    expect(ABP_ED25519_REJECTED, B_7,
           "c891dd2fc0ca87a7460193895e046a914c11b66fdffa8e6b7c3ba83138499c70", /* 11B + T */
           "3340b405fddabbb15872b2f66ce99e4f6fbe7ca809b0d10b371862cf96ac8e0a", "abp");
    expect(ABP_ED25519_REJECTED, B_7,
           "7a93feab462370d19b4c9e822e481b8f09936472e37889d430e68c8e36d4ee43", /* 11B + 2T */
           "bb1be8aded2f0487c3124c1b227b64267cb8ab4875061cea100d8d545387d20a", "");
    expect(ABP_ED25519_REJECTED, B_7_T, B_11,
           "d9d2e631aed9d5690d964cbe4ed45cf118d7ad9a8fa09f71e3921a2bf0018906", "abp");
}

Test(ed25519, rejects_a_small_r_or_a_large_s_though_the_equation_holds)
{
    expect(ABP_ED25519_REJECTED, B_7, IDENTITY,
           "f49ba0e72d88a8344161be2f5c7db5ce67fa0eb41afc03c9cbd0c62ca5275001", "abp");
    expect(ABP_ED25519_REJECTED,
           "99e078d056763dca46099c11c8fce4f62ca39f82091a309e0de107a5405ab262", /* 8B + T */
           T, "c404a57cf83c6d1e17fd9b1607e8689a29037334469134a028e60581e22b9a07", "abp");
    expect(ABP_ED25519_REJECTED, B_7, B_11, /* HONEST_S + L */
           "a28146d06c21d64bf2f80958bdf5c51ee70794257f9c2b1c8471de5d5e26861e", "abp");
}

/* With S = 7 and R = 7B, the equation holds for any message under the identity. */
Test(ed25519, applies_the_point_rule_to_the_key_first_and_then_to_r)
{
    const char *seven = test_format("07%062d", 0);
    for (size_t i = 0; i < ABP_COUNT(bad_points); i++) {
        expect(ABP_ED25519_UNUSABLE_KEY, bad_points[i], B_7, seven, "abp");
        expect(ABP_ED25519_UNUSABLE_KEY, bad_points[i], IDENTITY, seven, "abp");
        expect(ABP_ED25519_REJECTED, B_7, bad_points[i], seven, "abp");
        cr_expect_not(abp_ed25519_is_strict(bytes_of(test_format("%s%s", bad_points[i], seven))));
    }
}

Test(ed25519, calls_s_strict_up_to_one_below_the_group_order)
{
    cr_expect(abp_ed25519_is_strict(
        bytes_of(B_7_T "ecd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010")));
    cr_expect_not(abp_ed25519_is_strict(
        bytes_of(B_7_T "edd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010")));
}
