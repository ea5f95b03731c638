#include "keys/file.h"

#include "crypto/ed25519.h"
#include "keys/form.h"
#include "keys/jwk.h"
#include "keys/openssh.h"

#include <openssl/err.h>
#include <openssl/pkcs12.h>
#include <sodium.h>

/* ---- Public keys ---- */

const char abp_no_id[] = "?";

static bool read_public(abp_pass *pass, abp_span bytes, const abp_key_file *file, abp_span id,
                        abp_key_ring *ring)
{
    if (file->form == ABP_KEY_JWK)
        return abp_jwks_read(pass, file->json, id, ring);
    if (file->form == ABP_KEY_OPENSSH_PUBLIC)
        return abp_openssh_read_public(pass, bytes, file->body, id, ring);
    abp_key_halves halves = {.public_key = file->body.data};
    if (file->form == ABP_KEY_PUBLIC && !abp_key_halves_read(pass, file->body, &halves))
        return false;
    if (file->form >= ABP_KEY_PRIVATE || halves.private_key)
        return abp_key_deny(pass, ABP_PRIVATE_KEY_GIVEN);
    abp_key key = {.id = id};
    memcpy(key.bytes, halves.public_key, sizeof key.bytes);
    return abp_key_ring_add(pass, ring, &key, 0);
}

bool abp_keys_read(abp_pass *pass, abp_span bytes, abp_span default_id, abp_key_ring *ring)
{
    abp_key_file file;
    bool is_open = abp_key_file_open(pass, bytes, &file);
    bool is_read = is_open && read_public(pass, bytes, &file, default_id, ring);
    if (!is_open && file.form >= ABP_KEY_PRIVATE) /* even if it is damaged too */
        abp_key_deny(pass, ABP_PRIVATE_KEY_GIVEN);
    if (file.is_decoded)
        sodium_memzero((void *)file.body.data, file.body.size);
    return is_read;
}

/* ---- Private keys ---- */

/* A wrong passphrase shows as bad padding or, now and then, as bytes that are no key. */
static const char *decrypt_with(abp_arena *arena, const X509_SIG *sealed, abp_span passphrase,
                                abp_span *der)
{
    const X509_ALGOR *algorithm;
    const ASN1_OCTET_STRING *data;
    unsigned char *plain = NULL;
    int size = 0;
    X509_SIG_get0(sealed, &algorithm, &data);
    if (PKCS12_pbe_crypt(algorithm, passphrase.data, (int)passphrase.size,
                         ASN1_STRING_get0_data(data), ASN1_STRING_length(data), &plain, &size, 0)) {
        *der = abp_arena_copy(arena, (abp_span){(const char *)plain, (size_t)size});
        OPENSSL_clear_free(plain, (size_t)size);
        if (abp_der_is_whole(*der))
            return NULL;
    } else if (ERR_GET_REASON(ERR_peek_last_error()) != PKCS12_R_PKCS12_CIPHERFINAL_ERROR) {
        return "OpenSSL cannot run the cipher that encrypts this key; check its providers with "
               "`openssl list -providers`";
    }
    return "the passphrase does not open this key";
}

static bool decrypt(abp_pass *pass, abp_span passphrase, abp_span *der)
{
    const unsigned char *at = (const unsigned char *)der->data;
    ERR_set_mark();
    X509_SIG *sealed = d2i_X509_SIG(NULL, &at, (long)der->size);
    const char *fault = sealed ? NULL : "the encrypted key is damaged or cut short; copy it again";
    if (sealed && passphrase.data)
        fault = decrypt_with(pass->arena, sealed, passphrase, der);
    X509_SIG_free(sealed);
    ERR_pop_to_mark();
    if (!fault && !passphrase.data)
        return abp_deny(pass, ABP_NO_CODE, 0, "the key is encrypted, and no passphrase was given");
    return !fault || abp_key_deny(pass, fault);
}

#define NO_PRIVATE_KEY "it holds no private key in PEM"
#define PUBLIC_KEY_GIVEN                                                                           \
    "this is a public key; signing needs the private one, or a program that has it"

static bool find_halves(abp_pass *pass, const abp_key_file *file, abp_key_halves *key)
{
    switch (file->form) {
    case ABP_KEY_JWK:
        return abp_key_deny(
            pass,
            abp_json_get(file->json, "kty")
                ? "this is a JWK; signing needs the private key in PEM, or a program that has it"
                : NO_PRIVATE_KEY);
    case ABP_KEY_BARE: /* to sign with a public key would let anyone sign alike */
        return abp_key_deny(pass,
                            "32 bytes in bare base64 or hex could be the public key; signing needs "
                            "the private one in PEM");
    case ABP_KEY_OPENSSH_PUBLIC:
        return abp_key_deny(pass, PUBLIC_KEY_GIVEN);
    case ABP_KEY_OPENSSH_PRIVATE:
        return abp_openssh_read_private(pass, file->body, key);
    default:
        return abp_key_halves_read(pass, file->body, key) &&
               (key->private_key || abp_key_deny(pass, PUBLIC_KEY_GIVEN));
    }
}

bool abp_private_key_read(abp_pass *pass, abp_span bytes, abp_span passphrase,
                          unsigned char key[ABP_PRIVATE_KEY_SIZE])
{
    abp_key_file file;
    abp_key_halves halves = {NULL, NULL};
    if (!abp_key_file_open(pass, bytes, &file))
        return pass->denial.code != ABP_INVALID_CONSTRAINT &&
               pass->denial.code != ABP_INVALID_ENCODING && abp_key_deny(pass, NO_PRIVATE_KEY);
    if ((file.form == ABP_KEY_ENCRYPTED && !decrypt(pass, passphrase, &file.body)) ||
        !find_halves(pass, &file, &halves))
        return false;
    memcpy(key, halves.private_key, ABP_PRIVATE_KEY_SIZE);
    unsigned char derived[ABP_KEY_SIZE];
    pass->crypto_failed |= !abp_ed25519_public_key(key, derived);
    return !pass->crypto_failed &&
           (!halves.public_key || memcmp(derived, halves.public_key, sizeof derived) == 0 ||
            abp_key_deny(pass, "the key is damaged: its two halves do not belong together"));
}
