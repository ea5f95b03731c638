#include "verify/pem.h"

#include "base/buffer.h"

#include <openssl/err.h>
#include <openssl/pem.h>

/* Without this OpenSSL would ask on the terminal when it meets an encrypted block. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is OpenSSL's. */
static int no_password(char *buffer, int size, int writing, void *context)
{
    (void)buffer, (void)size, (void)writing, (void)context;
    return -1;
}

static bool decode(BIO *source, unsigned char key[ABP_KEY_SIZE])
{
    size_t size = ABP_KEY_SIZE;
    EVP_PKEY *decoded = PEM_read_bio_PUBKEY(source, NULL, no_password, NULL);
    bool usable = decoded && EVP_PKEY_get_id(decoded) == EVP_PKEY_ED25519 &&
                  EVP_PKEY_get_raw_public_key(decoded, key, &size) == 1;
    EVP_PKEY_free(decoded);
    return usable;
}

abp_span abp_pem_unindent(abp_arena *arena, abp_span text)
{
    abp_buffer out = {.arena = arena};
    bool in_line = false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        bool ends_line = c == '\n' || c == '\r'; /* RFC 7468 §3 allows CRLF, CR and LF */
        if (!in_line && (ends_line || c == ' ' || c == '\t'))
            continue;
        abp_buffer_add_char(&out, (char)(ends_line ? '\n' : c));
        in_line = !ends_line;
    }
    abp_buffer_add_text(&out, in_line ? "\n" : "");
    return abp_buffer_span(&out);
}

bool abp_pem_read_public_key(abp_pass *pass, abp_span text, unsigned char key[ABP_KEY_SIZE])
{
    text = abp_pem_unindent(pass->arena, text);
    ERR_set_mark();
    BIO *source = BIO_new_mem_buf(text.data, (int)text.size);
    pass->crypto_failed |= !source;
    bool usable = source && decode(source, key);
    char *rest = NULL;
    long left = source ? BIO_get_mem_data(source, &rest) : 0;
    bool more = left > 0 && abp_span_contains((abp_span){rest, (size_t)left}, "-----BEGIN");
    BIO_free(source);
    ERR_pop_to_mark();
    if (!usable)
        return abp_deny(pass, ABP_INVALID_CONSTRAINT, 0,
                        "the PEM text is not an Ed25519 PUBLIC KEY");
    return !more || abp_deny(pass, ABP_INVALID_CARDINALITY, 0,
                             "a PEM file holds one key; use a file for each, or a JWK Set");
}
