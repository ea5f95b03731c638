/* The public calls. Each works in an arena of its own, since verifying resets the verifier's. */
#include "author/seal.h"
#include "author/sign.h"
#include "base/timestamp.h"
#include "crypto/ed25519.h"
#include "verify/verifier.h"
#include "json/edit.h"

typedef struct job {
    abp_verifier *verifier;
    abp_kind kind;
    abp_span input;
    const abp_signing *signing; /* NULL to seal */
    abp_pass pass;
    const abp_json *original;
    abp_sealed made;
} job;

static const char *argument_fault(const job *j)
{
    int64_t seconds;
    if (!j->input.data && j->input.size)
        return "the bytes are NULL";
    if (j->kind != ABP_BLUEPRINT && j->kind != ABP_DEPLOYMENT)
        return "only blueprints and deployments are sealed and signed";
    if (!j->signing)
        return NULL;
    if (!j->signing->private_key)
        return "the private key is NULL";
    if (abp_key_id_fault(j->signing->key_id))
        return "a key id is UTF-8 text that looks like neither an address nor a secret";
    if (!abp_timestamp_parse(j->signing->created_at, &seconds))
        return "created_at is a real date and time, written as YYYY-MM-DDTHH:MM:SSZ";
    return NULL;
}

static bool make(job *j)
{
    const abp_sealed_kind *kind = abp_sealed_kind_of(j->kind);
    const abp_limits *limits = &j->verifier->limits;
    if (j->signing) {
        if (!abp_sealed_decode(&j->pass, kind, j->input, limits, &j->made))
            return false;
        j->original = j->made.document.root;
        return abp_sign_sealed(&j->pass, j->signing, limits, &j->made);
    }
    abp_document draft;
    if (!abp_draft_parse(&j->pass, j->input, limits, &draft))
        return false;
    j->original = draft.root;
    return abp_seal_draft(&j->pass, kind, draft.root, limits, &j->made);
}

static abp_status make_and_open(job *j, abp_result *result, abp_artifact **artifact)
{
    abp_status status = abp_pass_status(&j->pass, make(j));
    if (status != ABP_OK)
        return abp_result_finish(result, status, &j->pass);
    const abp_document *made = &j->made.document;
    status =
        abp_artifact_open(j->verifier, j->kind, made->text.data, made->text.size, result, artifact);
    if (status == ABP_INVALID)
        result->found.offset =
            abp_json_origin(j->original, made->root, result->found.offset)->offset;
    return status;
}

static abp_status run(job *j, abp_result *result, abp_artifact **artifact)
{
    if (artifact)
        *artifact = NULL;
    if (!abp_verifier_begin(j->verifier, result))
        return ABP_BAD_ARGUMENT;
    const char *fault = artifact ? argument_fault(j) : "the place for the artifact is NULL";
    if (fault)
        return abp_verifier_refuse(j->verifier, result, fault);
    abp_arena arena;
    abp_arena_init(&arena, &j->verifier->work.allocator);
    abp_pass_init(&j->pass, &arena);
    abp_status status = make_and_open(j, result, artifact);
    abp_arena_free(&arena);
    return status;
}

abp_status abp_seal(abp_verifier *verifier, abp_kind kind, const void *draft, size_t size,
                    abp_result *result, abp_artifact **artifact)
{
    job j = {.verifier = verifier, .kind = kind, .input = {draft, size}};
    return run(&j, result, artifact);
}

abp_status abp_sign(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                    const char *key_id, const unsigned char private_key[ABP_PRIVATE_KEY_SIZE],
                    const char *created_at, abp_result *result, abp_artifact **artifact)
{
    abp_signing signing = {abp_span_of(key_id ? key_id : ""), private_key,
                           abp_span_of(created_at ? created_at : "")};
    job j = {.verifier = verifier, .kind = kind, .input = {bytes, size}, .signing = &signing};
    return run(&j, result, artifact);
}

abp_status abp_public_key(const unsigned char private_key[ABP_PRIVATE_KEY_SIZE],
                          unsigned char public_key[ABP_KEY_SIZE])
{
    if (!private_key || !public_key)
        return ABP_BAD_ARGUMENT;
    return abp_ed25519_public_key(private_key, public_key) ? ABP_OK : ABP_CRYPTO_FAILURE;
}
