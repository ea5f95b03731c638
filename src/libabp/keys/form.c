#include "keys/form.h"

#include "base/typed.h"
#include "base/utf8.h"
#include "keys/armour.h"
#include "keys/openssh.h"
#include "keys/ring.h"
#include "json/parse.h"

#include <sodium.h>

#define DAMAGED "the PEM text is damaged or cut short; copy it again"
#define NOT_BARE "it may be base64, but it holds neither 32 bytes nor a key in DER"
#define OTHER_DER                                                                                  \
    "this is DER, but no unencrypted Ed25519 key; `openssl pkey -inform DER -in FILE` decrypts a " \
    "key, `openssl pkcs12 -nodes -in FILE` opens a .p12 file, and `openssl x509 -pubkey -noout "   \
    "-in FILE` prints a certificate's key"
#define OTHER_ALGORITHM "the key is not Ed25519, the protocol's one algorithm; make one that is"

static const struct {
    const char *label;
    abp_key_form form;
} labels[] = {
    {"PUBLIC KEY", ABP_KEY_PUBLIC},
    {"PRIVATE KEY", ABP_KEY_PRIVATE},
    {"ENCRYPTED PRIVATE KEY", ABP_KEY_ENCRYPTED},
    {"OPENSSH PRIVATE KEY", ABP_KEY_OPENSSH_PRIVATE},
};

/* What holds a key in a form that is not read, by a part of its text. */
static const struct {
    const char *part;
    const char *cause;
} others[] = {
    {"CERTIFICATE REQUEST-----", "this is a certificate request; `openssl req -pubkey -noout -in "
                                 "FILE` prints its public key"},
    {"CERTIFICATE-----", "this is a certificate, whose issuer and dates nothing here checks; "
                         "`openssl x509 -pubkey -noout -in FILE` prints its public key"},
    {"BEGIN SSH2 PUBLIC KEY",
     "this key is in the form of RFC 4716; `ssh-keygen -i -f FILE` converts it"},
    {"PuTTY-User-Key-File",
     "this key is in PuTTY's form; `puttygen FILE -O private-openssh -o NEW` converts it"},
    {"-cert-v01@openssh.com", "this is an OpenSSH certificate, whose issuer and dates nothing here "
                              "checks; give the key's own .pub file"},
    {"-----BEGIN PGP", "this is an OpenPGP key; give a JWK, a PEM key or an OpenSSH key"},
    {" KEY-----", OTHER_ALGORITHM},
    {"-----BEGIN", "the PEM text holds no key"},
};

/* Returns how many blocks hold a key, and chooses one of them. */
static size_t choose_block(abp_span text, abp_key_file *file)
{
    size_t count = 0;
    for (abp_pem_block block; abp_pem_next(&text, &block);) {
        for (size_t i = 0; i < ABP_COUNT(labels); i++) {
            if (!abp_span_is(block.label, labels[i].label))
                continue;
            if (count++ == 0 || file->form == ABP_KEY_PUBLIC)
                *file = (abp_key_file){.form = labels[i].form, .body = block.body};
        }
    }
    return count;
}

static bool open_block(abp_pass *pass, size_t count, abp_key_file *file)
{
    if (count > 1 && file->form == ABP_KEY_PUBLIC)
        return abp_deny(pass, ABP_INVALID_CARDINALITY, 0,
                        "a PEM file holds one key; use a file for each, or a JWK Set");
    file->body = abp_armour_decode(pass->arena, file->body);
    file->is_decoded = file->body.data != NULL;
    return file->is_decoded || abp_key_deny(pass, DAMAGED);
}

static abp_span decode_bare(abp_arena *arena, abp_span text)
{
    unsigned char *key = abp_arena_alloc(arena, ABP_KEY_SIZE);
    text = abp_utf8_trim(text, abp_is_white_space);
    bool is_hex = key && text.size == 2 * (size_t)ABP_KEY_SIZE &&
                  sodium_hex2bin(key, ABP_KEY_SIZE, text.data, text.size, NULL, NULL, NULL) == 0;
    return is_hex ? abp_key_span(key) : abp_armour_decode(arena, text);
}

/* Whether the file is DER, or DER or 32 bytes in base64 or hex. */
static bool open_bare(abp_arena *arena, abp_span bytes, abp_span text, abp_key_file *file)
{
    bool is_der = abp_der_is_whole(bytes) && abp_typed_text(bytes).fault;
    abp_span body = is_der ? bytes : decode_bare(arena, text);
    *file = (abp_key_file){.form = ABP_KEY_BARE, .body = body, .is_decoded = !is_der && body.data};
    if (body.size == ABP_KEY_SIZE)
        return true;
    file->form = abp_der_read(body).private_key ? ABP_KEY_PRIVATE : ABP_KEY_PUBLIC;
    return abp_der_is_whole(body);
}

/* Why what is left, which is no JSON, holds no key; NULL to keep the JSON parser's reason. */
static const char *explain_rest(abp_span bytes, const abp_key_file *file)
{
    if (bytes.size == ABP_KEY_SIZE && abp_typed_text(bytes).fault)
        return "32 raw bytes are not read; if they are a public key, give what `base64 FILE` "
               "prints";
    if (!file->is_decoded)
        return NULL;
    if (abp_span_contains(file->body, "-----BEGIN") || abp_span_contains(file->body, "\"kty\""))
        return "this is a whole key file in base64; `base64 -d FILE` prints that file";
    return abp_span_contains(file->body, "ssh-")
               ? "this is one field of an OpenSSH key; give the whole line or file"
               : NOT_BARE;
}

/* Text around a key may be in any encoding that has ASCII in it. */
bool abp_key_file_open(abp_pass *pass, abp_span bytes, abp_key_file *file)
{
    abp_document document;
    bool is_json = abp_json_parse_typed(pass, bytes, &abp_protocol_limits, &document);
    *file = (abp_key_file){.form = ABP_KEY_JWK, .json = document.root};
    if (is_json && document.root->type >= ABP_JSON_ARRAY)
        return true;
    abp_span text = abp_json_is(document.root, ABP_JSON_STRING) ? abp_json_text(document.root)
                                                                : abp_typed_text(bytes).text;
    size_t blocks = choose_block(text, file);
    if (blocks)
        return open_block(pass, blocks, file);
    if (abp_span_starts_with(abp_utf8_skip(text, abp_is_white_space), "{") && !is_json)
        return false;
    for (size_t i = 0; i < ABP_COUNT(others); i++)
        if (abp_span_contains(text, others[i].part))
            return abp_key_deny(pass, others[i].cause);
    if (open_bare(pass->arena, bytes, text, file))
        return abp_der_read(file->body).public_key || file->form != ABP_KEY_PUBLIC ||
               abp_key_deny(pass, OTHER_DER);
    if (abp_openssh_is_public(text) && !is_json) {
        *file = (abp_key_file){.form = ABP_KEY_OPENSSH_PUBLIC, .body = text};
        return true;
    }
    const char *cause = is_json ? NOT_BARE : explain_rest(bytes, file);
    return cause && abp_key_deny(pass, cause);
}

bool abp_key_halves_read(abp_pass *pass, abp_span der, abp_key_halves *key)
{
    *key = abp_der_read(der);
    return key->private_key || key->public_key ||
           abp_key_deny(pass, abp_der_is_whole(der) ? OTHER_ALGORITHM : DAMAGED);
}
