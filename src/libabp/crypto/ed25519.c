#include "crypto/ed25519.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <sodium.h>

enum { POINT_SIZE = 32 };

/* All little-endian. p = 2^255 - 19, and L is the order of the group (RFC 8032 §5.1). */
static const unsigned char p_minus_one[POINT_SIZE] = {
    0xec, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff,
    0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f,
};
static const unsigned char group_order[POINT_SIZE] = {
    0xed, 0xd3, 0xf5, 0x5c, 0x1a, 0x63, 0x12, 0x58, 0xd6, 0x9c, 0xf7, 0xa2, 0xde, 0xf9, 0xde, 0x14,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x10,
};

/* With p - 1, the y coordinates of the eight points of small order. */
static const unsigned char small_order[][POINT_SIZE] = {
    {0},
    {1},
    {0x26, 0xe8, 0x95, 0x8f, 0xc2, 0xb2, 0x27, 0xb0, 0x45, 0xc3, 0xf4,
     0x89, 0xf2, 0xef, 0x98, 0xf0, 0xd5, 0xdf, 0xac, 0x05, 0xd3, 0xc6,
     0x33, 0x39, 0xb1, 0x38, 0x02, 0x88, 0x6d, 0x53, 0xfc, 0x05},
    {0xc7, 0x17, 0x6a, 0x70, 0x3d, 0x4d, 0xd8, 0x4f, 0xba, 0x3c, 0x0b,
     0x76, 0x0d, 0x10, 0x67, 0x0f, 0x2a, 0x20, 0x53, 0xfa, 0x2c, 0x39,
     0xcc, 0xc6, 0x4e, 0xc7, 0xfd, 0x77, 0x92, 0xac, 0x03, 0x7a},
};

/* The part of the point rule that needs no arithmetic, and that OpenSSL does not apply. */
static bool is_well_encoded(const unsigned char point[POINT_SIZE])
{
    unsigned char y[POINT_SIZE];
    memcpy(y, point, sizeof y);
    y[POINT_SIZE - 1] &= 0x7f;
    for (size_t i = 0; i < ABP_COUNT(small_order); i++)
        if (memcmp(y, small_order[i], sizeof y) == 0)
            return false;
    return sodium_compare(y, p_minus_one, sizeof y) < 0;
}

/* The protocol allows mixed-order points, which crypto_core_ed25519_is_valid_point() refuses. */
static bool is_on_curve(const unsigned char point[POINT_SIZE])
{
    unsigned char sum[POINT_SIZE];
    return crypto_core_ed25519_add(sum, point, point) == 0;
}

static bool has_strict_encoding(const unsigned char signature[ABP_SIGNATURE_SIZE])
{
    return is_well_encoded(signature) &&
           sodium_compare(signature + POINT_SIZE, group_order, POINT_SIZE) < 0;
}

bool abp_ed25519_is_strict(const unsigned char signature[ABP_SIGNATURE_SIZE])
{
    return sodium_init() >= 0 && has_strict_encoding(signature) && is_on_curve(signature);
}

static bool sodium_accepts(const unsigned char *key, const unsigned char *signature,
                           abp_span message)
{
    return crypto_sign_verify_detached(signature, (const unsigned char *)message.data, message.size,
                                       key) == 0;
}

/*
 * A signature of the empty message, with A = 7B and R = 11B + (0, -1). Its remainder has order 2,
 * since libsodium's development branch tolerates that always, but one of order 8 only at times.
 */
bool abp_ed25519_sodium_uses_cofactor(void)
{
    static const unsigned char key[ABP_KEY_SIZE] = {
        0xb8, 0x62, 0x40, 0x9f, 0xb5, 0xc4, 0xc4, 0x12, 0x3d, 0xf2, 0xab,
        0xf7, 0x46, 0x2b, 0x88, 0xf0, 0x41, 0xad, 0x36, 0xdd, 0x68, 0x64,
        0xce, 0x87, 0x2f, 0xd5, 0x47, 0x2b, 0xe3, 0x63, 0xc5, 0xb1,
    };
    static const unsigned char signature[ABP_SIGNATURE_SIZE] = {
        0xda, 0xc8, 0xfc, 0x95, 0x3c, 0xd2, 0x70, 0xcf, 0x2b, 0xa7, 0x63, 0xc3, 0xe3,
        0xa6, 0xa7, 0xed, 0x31, 0xf0, 0x00, 0xbf, 0x1c, 0x83, 0x90, 0xa5, 0x68, 0x54,
        0xde, 0xc0, 0xce, 0x7d, 0x6f, 0x52, 0xce, 0x95, 0x18, 0x42, 0x5e, 0xe9, 0xfd,
        0x9d, 0x91, 0xbd, 0x69, 0xec, 0xa0, 0x14, 0xfc, 0x9a, 0x0d, 0x9b, 0x0a, 0x1f,
        0x3f, 0xe0, 0xd9, 0x7f, 0x3a, 0xfd, 0x53, 0x53, 0xbb, 0x85, 0x5b, 0x06,
    };
    return sodium_init() >= 0 && sodium_accepts(key, signature, abp_span_of(""));
}

static bool openssl_accepts(const unsigned char *key, const unsigned char *signature,
                            abp_span message)
{
    ERR_set_mark(); /* the caller's error queue is left as it was */
    EVP_PKEY *public_key = EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, NULL, key, ABP_KEY_SIZE);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool accepted = public_key && context &&
                    EVP_DigestVerifyInit(context, NULL, NULL, NULL, public_key) == 1 &&
                    EVP_DigestVerify(context, signature, ABP_SIGNATURE_SIZE,
                                     (const unsigned char *)message.data, message.size) == 1;
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(public_key);
    ERR_pop_to_mark();
    return accepted;
}

/*
 * The equation can hold only for points on the curve, so that test, which costs a quarter of a
 * verification, is needed only to name a failure. OpenSSL reports a failed allocation as a bad
 * signature, so libsodium confirms each of its rejections. One that uses the cofactor can then turn
 * a rejection into a failure, but never into a yes.
 */
abp_ed25519_outcome abp_ed25519_verify(abp_engine engine, const unsigned char key[ABP_KEY_SIZE],
                                       const unsigned char signature[ABP_SIGNATURE_SIZE],
                                       abp_span message)
{
    if (sodium_init() < 0)
        return ABP_ED25519_FAILURE;
    if (!is_well_encoded(key))
        return ABP_ED25519_UNUSABLE_KEY;
    if (has_strict_encoding(signature)) {
        if (engine == ABP_ENGINE_OPENSSL && openssl_accepts(key, signature, message))
            return ABP_ED25519_VERIFIED;
        if (sodium_accepts(key, signature, message))
            return engine == ABP_ENGINE_SODIUM ? ABP_ED25519_VERIFIED : ABP_ED25519_FAILURE;
    }
    return is_on_curve(key) ? ABP_ED25519_REJECTED : ABP_ED25519_UNUSABLE_KEY;
}

bool abp_ed25519_public_key(const unsigned char private_key[ABP_PRIVATE_KEY_SIZE],
                            unsigned char public_key[ABP_KEY_SIZE])
{
    unsigned char pair[crypto_sign_SECRETKEYBYTES];
    bool derived =
        sodium_init() >= 0 && crypto_sign_seed_keypair(public_key, pair, private_key) == 0;
    sodium_memzero(pair, sizeof pair);
    return derived;
}

/* A miscomputed signature can give the key away, so the other library checks it first. */
bool abp_ed25519_sign(const unsigned char private_key[ABP_PRIVATE_KEY_SIZE], abp_span message,
                      unsigned char signature[ABP_SIGNATURE_SIZE])
{
    unsigned char public_key[ABP_KEY_SIZE];
    unsigned char pair[crypto_sign_SECRETKEYBYTES];
    bool made = sodium_init() >= 0 &&
                crypto_sign_seed_keypair(public_key, pair, private_key) == 0 &&
                crypto_sign_detached(signature, NULL, (const unsigned char *)message.data,
                                     message.size, pair) == 0;
    sodium_memzero(pair, sizeof pair);
    return made && abp_ed25519_verify(ABP_ENGINE_OPENSSL, public_key, signature, message) ==
                       ABP_ED25519_VERIFIED;
}
