/* The public calls that add a signature whose private key stays elsewhere. */
#include "author/signers.h"
#include "crypto/ed25519.h"
#include "keys/armour.h"
#include "keys/file.h"

typedef struct outside {
    abp_key key;
    abp_signing signing;
    abp_made made;
} outside;

static abp_status refuse_signer(abp_pass *pass, const char *reason, const char *remedy,
                                abp_result *result)
{
    return abp_add_error(pass, reason, (abp_finding){.input = "key", .remedy = remedy}, result);
}

static abp_status read_signer(abp_pass *pass, const char *jwk, abp_key *key, abp_result *result)
{
    abp_key_ring ring = abp_key_ring_new(pass->arena);
    if (!abp_keys_read(pass, abp_span_of(jwk), ABP_NO_ID, &ring) || !ring.keys.size)
        return refuse_signer(pass, pass->denial.reason, NULL, result);
    if (ring.keys.size > sizeof *key)
        return refuse_signer(pass, "there are several keys, and only one can sign",
                             ABP_TO_CHOOSE_KEY, result);
    memcpy(key, ring.keys.data, sizeof *key);
    if (key->is_revoked)
        return refuse_signer(pass, "the key is revoked, so its signature would count for nothing",
                             NULL, result);
    const char *id = abp_arena_copy(pass->arena, key->id).data;
    if (abp_key_id_fault(id) || strlen(id) != key->id.size || key->id.data == abp_no_id)
        return refuse_signer(pass,
                             "the key needs an id that looks like neither an address nor a secret",
                             ABP_TO_RENAME_KEY, result);
    return ABP_OK;
}

static const char *outside_fault(abp_kind kind, abp_span bytes, const char *jwk,
                                 const char *created_at, const void *place)
{
    const char *fault = jwk ? abp_making_fault(kind, bytes, place) : "the public key is NULL";
    return fault ? fault : abp_created_at_fault(created_at);
}

static abp_status begin_outside(abp_verifier *verifier, abp_kind kind, abp_span bytes,
                                const char *jwk, const char *created_at, outside *o,
                                abp_result *result)
{
    abp_status status = read_signer(&verifier->pass, jwk, &o->key, result);
    if (status != ABP_OK)
        return status;
    o->signing = (abp_signing){o->key.id, .created_at = abp_span_of(created_at)};
    return abp_decode_to_sign(verifier, kind, bytes, &o->made, result);
}

static abp_span bytes_to_sign(abp_arena *arena, const outside *o)
{
    return abp_bytes_to_sign(arena, &o->signing, o->made.sealed.kind->name, &o->made.sealed.digest);
}

abp_status abp_prepare_signature(abp_verifier *verifier, abp_kind kind, const void *bytes,
                                 size_t size, const char *jwk, const char *created_at,
                                 abp_result *result)
{
    abp_span text = {bytes, size};
    if (!abp_making_begin(verifier, outside_fault(kind, text, jwk, created_at, result), result,
                          NULL))
        return ABP_BAD_ARGUMENT;
    outside o;
    abp_status status = begin_outside(verifier, kind, text, jwk, created_at, &o, result);
    if (status == ABP_OK)
        abp_result_set_output(result, &verifier->work, bytes_to_sign(&verifier->work, &o));
    return abp_result_finish(result, status, &verifier->pass);
}

static abp_status deny_signature(abp_pass *pass, abp_code code, const char *reason,
                                 const char *help, abp_result *result)
{
    pass->stage = ABP_STAGE_SIGNATURES;
    abp_deny(pass, code, 0, reason);
    abp_result_add(
        result, &(abp_finding){ABP_DENIAL, abp_code_name(code), .message = reason, .help = help});
    return ABP_INVALID;
}

/* What the signer gave is never quoted: a tool that was called wrongly may have printed a key. */
static abp_status take_signature(abp_verifier *verifier, outside *o, abp_span given,
                                 abp_result *result)
{
    abp_pass *pass = &verifier->pass;
    abp_span raw = given.size == ABP_SIGNATURE_SIZE ? given : abp_armour_decode(pass->arena, given);
    if (raw.size != ABP_SIGNATURE_SIZE)
        return deny_signature(pass, ABP_SIGNATURE_MALFORMED, "the signer gave no Ed25519 signature",
                              abp_format(pass->arena,
                                         "it gave %zu bytes; have it give the signature's 64, or "
                                         "those in base64, and nothing else",
                                         given.size),
                              result);
    o->signing.signature = raw.data;
    abp_ed25519_outcome outcome =
        abp_ed25519_verify(verifier->settings.engine, o->key.bytes, (const unsigned char *)raw.data,
                           bytes_to_sign(pass->arena, o));
    if (outcome == ABP_ED25519_VERIFIED || outcome == ABP_ED25519_FAILURE)
        return outcome == ABP_ED25519_VERIFIED ? ABP_OK : ABP_CRYPTO_FAILURE;
    return deny_signature(
        pass, ABP_SIGNATURE_NOT_VERIFIED, "the new signature does not verify under the public key",
        "check that the signer has the other half of that key, and that it signs its "
        "input as it is, not a hash of it",
        result);
}

abp_status abp_attach_signature(abp_verifier *verifier, abp_kind kind, const void *bytes,
                                size_t size, const char *jwk, const char *created_at,
                                const void *signature, size_t signature_size, abp_result *result,
                                abp_artifact **artifact)
{
    abp_span text = {bytes, size};
    const char *fault = (!signature && signature_size) || signature_size > ABP_MAX_SIZE
                            ? "the signature is NULL, or larger than any can be"
                            : outside_fault(kind, text, jwk, created_at, artifact);
    if (!abp_making_begin(verifier, fault, result, artifact))
        return ABP_BAD_ARGUMENT;
    outside o;
    abp_status status = begin_outside(verifier, kind, text, jwk, created_at, &o, result);
    if (status == ABP_OK)
        status = take_signature(verifier, &o, (abp_span){signature, signature_size}, result);
    if (status == ABP_OK)
        status = abp_add_signer(verifier, &o.made, &o.signing, &o.key, result, artifact);
    return abp_hand_over(abp_result_finish(result, status, &verifier->pass), artifact);
}
