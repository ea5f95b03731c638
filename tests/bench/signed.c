#include "bench/signed.h"

#include "artifact/signature.h"
#include "base/base64url.h"
#include "bench/measure.h"
#include "crypto/ed25519.h"
#include "files/read.h"
#include "json/canonical.h"
#include "json/edit.h"
#include "json/write.h"

#include <openssl/evp.h>
#include <sodium.h>
#include <stdio.h>

/* One equation, with all that an engine can prepare made ready beforehand. */
typedef struct equation {
    unsigned char key[ABP_KEY_SIZE];
    unsigned char signature[ABP_SIGNATURE_SIZE];
    EVP_PKEY *public_key;
    EVP_MD_CTX *context;
} equation;

bool bench_verify(void *context, abp_span document)
{
    bench_verifier *v = context;
    return abp_verify(v->verifier, ABP_BLUEPRINT, document.data, document.size, v->result) ==
           ABP_OK;
}

static bool bare_openssl(void *context, abp_span message)
{
    equation *e = context;
    return EVP_DigestVerifyInit(e->context, NULL, NULL, NULL, e->public_key) == 1 &&
           EVP_DigestVerify(e->context, e->signature, sizeof e->signature,
                            (const unsigned char *)message.data, message.size) == 1;
}

static bool bare_sodium(void *context, abp_span message)
{
    equation *e = context;
    return crypto_sign_verify_detached(e->signature, (const unsigned char *)message.data,
                                       message.size, e->key) == 0;
}

static bool time_engines(abp_arena *arena, bench_verifier *v, abp_span document, equation *e)
{
    abp_buffer text = {.arena = arena};
    abp_buffer_add_span(&text, document);
    const abp_json *root = abp_put_finish(&text);
    const abp_json *signatures = abp_json_get(root, ABP_M_SIGNATURES);
    const abp_json *entry = abp_json_item(signatures, 0);
    abp_span message = abp_signing_input(arena, entry);
    abp_span stripped =
        abp_json_canonical(arena, abp_json_replace(arena, root, signatures, ABP_NO_SPAN));
    abp_base64url_decode(abp_json_text(abp_json_get(entry, ABP_M_SIGNATURE)), e->signature);
    abp_verifier_allow_unsigned(v->verifier, true);
    printf("%-16s %9s %9s %9s %8s\n", "microseconds", "signed", "Ed25519", "unsigned", "ratio");
    for (abp_engine engine = ABP_ENGINE_OPENSSL; engine <= ABP_ENGINE_SODIUM; engine++) {
        bench_job jobs[] = {{bench_verify, v, &document, 1, 0},
                            {engine ? bare_sodium : bare_openssl, e, &message, 1, 0},
                            {bench_verify, v, &stripped, 1, 0}};
        if (abp_verifier_set_engine(v->verifier, engine) != ABP_OK ||
            !bench_measure(jobs, ABP_COUNT(jobs)))
            return false;
        printf("%-16s %9.1f %9.1f %9.1f %7.2fx\n", engine ? "sodium" : "openssl",
               jobs[0].microseconds, jobs[1].microseconds, jobs[2].microseconds,
               jobs[0].microseconds / (jobs[1].microseconds + jobs[2].microseconds));
    }
    return true;
}

bool bench_start_signed(abp_arena *arena, const char *path, const char *key_path, bench_verifier *v,
                        abp_span *document, abp_span *key)
{
    bool is_valid = file_read(arena, path, INT32_MAX, document) == 0 &&
                    file_read(arena, key_path, INT32_MAX, key) == 0 &&
                    abp_verifier_load_keys(v->verifier, key->data, key->size, NULL) == ABP_OK &&
                    bench_verify(v, *document);
    if (!is_valid)
        fprintf(stderr, "%s: does not verify with %s\n", path, key_path);
    return is_valid;
}

bool bench_signed(abp_arena *arena, const char *path, const char *key_path)
{
    abp_span document;
    abp_span key;
    bench_verifier v = {abp_verifier_new(NULL), abp_result_new(NULL)};
    bool is_done = bench_start_signed(arena, path, key_path, &v, &document, &key);
    if (is_done) {
        equation e = {.context = EVP_MD_CTX_new()};
        memcpy(e.key, abp_result_signer_key(v.result, 0), sizeof e.key);
        e.public_key = EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, NULL, e.key, sizeof e.key);
        is_done = time_engines(arena, &v, document, &e);
        EVP_PKEY_free(e.public_key);
        EVP_MD_CTX_free(e.context);
    }
    abp_verifier_free(v.verifier);
    abp_result_free(v.result);
    return is_done;
}
