/* Private key files. The key is that of RFC 8032 §7.1, test 1, and OpenSSL encrypts it. */
#include "keys/der.h"
#include "keys/file.h"
#include "support/table.h"

#include <openssl/pem.h>
#include <sodium.h>

#define SEED "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"
#define PUBLIC "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"
#define ED25519 "300506032b6570"
#define SSH_PUBLIC "0000000b7373682d65643235353139 00000020" PUBLIC
#define SSH_NONE "000000046e6f6e65"
#define SSH_START(cipher) "6f70656e7373682d6b65792d763100" cipher SSH_NONE "00000000 00000001"

static abp_span unhex(const char *hex)
{
    size_t size = strlen(hex) / 2;
    unsigned char *bytes = abp_arena_alloc(test_arena(), size + 1);
    cr_assert(!sodium_hex2bin(bytes, size, hex, strlen(hex), " ", &size, NULL));
    return (abp_span){(const char *)bytes, size};
}

static const char *pem(const char *label, const char *hex)
{
    abp_span bytes = unhex(hex);
    char text[512];
    sodium_bin2base64(text, sizeof text, (const unsigned char *)bytes.data, bytes.size,
                      sodium_base64_VARIANT_ORIGINAL);
    return test_format("-----BEGIN %s-----\n%s\n-----END %s-----\n", label, text, label);
}

static const char *read_with(const char *text, const char *passphrase)
{
    unsigned char key[ABP_PRIVATE_KEY_SIZE];
    if (!abp_private_key_read(test_pass(), abp_span_of(text),
                              passphrase ? abp_span_of(passphrase) : ABP_NO_SPAN, key))
        return test_pass()->denial.reason;
    return memcmp(key, unhex(SEED).data, sizeof key) == 0 ? "the key" : "another key";
}

Test(private_key, is_read_in_each_form_or_refused_with_the_cause)
{
    const char *ssh = "OPENSSH PRIVATE KEY";
    const test_row rows[] = {
        {pem("PRIVATE KEY", "302e020100" ED25519 "04220420" SEED), "the key"},
        {pem("PRIVATE KEY", "3051020101" ED25519 "04220420" SEED "812100" PUBLIC), "the key"},
        {pem("PRIVATE KEY", "3051020101" ED25519 "04220420" SEED "812100" SEED), "two halves"},
        {pem("PRIVATE KEY", "302e020100" ED25519 "04220420 9d"), "damaged"},
        {pem("PRIVATE KEY", "302e020100 300506032b656e 04220420" SEED), "not Ed25519"},
        {pem("ENCRYPTED PRIVATE KEY", "3000"), "damaged"},
        {pem("PUBLIC KEY", "302a" ED25519 "032100" PUBLIC), "this is a public key"},
        {pem(ssh, SSH_START(SSH_NONE) "00000033" SSH_PUBLIC "00000083 0101010101010101" SSH_PUBLIC
                                      "00000040" SEED PUBLIC "00000000"),
         "the key"},
        {pem(ssh, SSH_START(SSH_NONE) "00000033" SSH_PUBLIC "00000001 00"), "damaged"},
        {pem(ssh, SSH_START(SSH_NONE) "00000033"), "damaged"},
        {pem(ssh, SSH_START(SSH_NONE) "00000000 00000000"), "not Ed25519"},
        {pem(ssh, SSH_START("0000000161") "00000033" SSH_PUBLIC "00000000"), "ssh-keygen -p"},
        {"ssh-ed25519 AAAA ops@example.com", "this is a public key"},
        {"{\"kty\":\"OKP\"}", "JWK"},
        {SEED, "could be the public key"},
        {"Dear all,", "no private key"},
    };
    for (size_t i = 0; i < ABP_COUNT(rows); i++) {
        const char *outcome = read_with(rows[i].input, NULL);
        bool is_read = strcmp(rows[i].outcome, "the key") == 0;
        cr_expect(is_read ? strcmp(outcome, "the key") == 0
                          : strstr(outcome, rows[i].outcome) != NULL,
                  "%s: %s", rows[i].input, outcome);
    }
}

Test(private_key, is_opened_by_its_passphrase_alone)
{
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key(
        EVP_PKEY_ED25519, NULL, (const unsigned char *)unhex(SEED).data, ABP_PRIVATE_KEY_SIZE);
    BIO *out = BIO_new(BIO_s_mem());
    char *data = NULL;
    cr_assert(PEM_write_bio_PKCS8PrivateKey(out, key, EVP_aes_256_cbc(), "sesame", 6, NULL, NULL));
    long size = BIO_get_mem_data(out, &data);
    const char *text = test_text((abp_span){data, (size_t)size});
    BIO_free(out);
    EVP_PKEY_free(key);
    cr_expect_str_eq(read_with(text, "sesame"), "the key");
    cr_expect_str_eq(read_with(text, "barley"), "the passphrase does not open this key");
    cr_expect_str_eq(read_with(text, NULL), "the key is encrypted, and no passphrase was given");
}
