/* The public calls that change who has signed an artifact. */
#include "author/signers.h"

#include "author/seal.h"

abp_status abp_decode_to_sign(abp_verifier *verifier, abp_kind kind, abp_span bytes, abp_made *made,
                              abp_result *result)
{
    *made = (abp_made){.source = abp_input_text(verifier, kind, ABP_WIRE_TEXT, bytes)};
    abp_status status = abp_decode_alone(verifier, &made->source, &made->sealed, result);
    made->original = made->sealed.document.root;
    return status;
}

/* ---- Adding ---- */

/* Two people's keys often have one file name, and so one id. */
static void warn_if_anothers(abp_pass *pass, const abp_json *root, const abp_key *key,
                             abp_result *result)
{
    const abp_json *entry = abp_signature_by(root, key->id);
    abp_keys keys = {.items = key, .count = 1, .engine = ABP_ENGINE_OPENSSL};
    if (!entry || abp_signature_verify(pass, entry, &keys))
        return;
    abp_finding warning =
        abp_dropped_signature(pass->arena, entry, "another key made under this id");
    warning.help = "signing under another id keeps both";
    warning.remedy = ABP_TO_RENAME_KEY;
    abp_result_add(result, &warning);
}

abp_status abp_add_signer(abp_verifier *verifier, abp_made *made, const abp_signing *signing,
                          const abp_key *key, abp_result *result, abp_artifact **artifact)
{
    abp_pass *pass = &verifier->pass;
    abp_status status = abp_pass_status(
        pass, abp_sign_sealed(pass, signing, &verifier->settings.limits, &made->sealed));
    if (status == ABP_INVALID)
        abp_result_add(result,
                       &(abp_finding){ABP_DENIAL, abp_code_name(pass->denial.code),
                                      .message = abp_format(
                                          pass->arena, "there is no room for another signature: %s",
                                          pass->denial.reason),
                                      .help = "drop one first", .remedy = ABP_TO_UNSIGN});
    made->new_signer = signing->key_id;
    if (status == ABP_OK)
        status = abp_open_made(verifier, made, result, artifact);
    if (status == ABP_OK)
        warn_if_anothers(pass, made->original, key, result);
    return status;
}

static const char *signing_fault(const char *key_id, const unsigned char *private_key,
                                 const char *created_at)
{
    if (!private_key)
        return "the private key is NULL";
    if (abp_key_id_fault(key_id))
        return "a key id is UTF-8 text that looks like neither an address nor a secret";
    return abp_created_at_fault(created_at);
}

abp_status abp_sign(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                    const char *key_id, const unsigned char private_key[ABP_PRIVATE_KEY_SIZE],
                    const char *created_at, abp_result *result, abp_artifact **artifact)
{
    const char *fault = abp_making_fault(kind, (abp_span){bytes, size}, artifact);
    if (!abp_making_begin(verifier, fault ? fault : signing_fault(key_id, private_key, created_at),
                          result, artifact))
        return ABP_BAD_ARGUMENT;
    abp_signing signing = {abp_span_of(key_id), private_key, abp_span_of(created_at), NULL};
    abp_key key = {.id = signing.key_id};
    abp_made made;
    abp_status status = abp_decode_to_sign(verifier, kind, (abp_span){bytes, size}, &made, result);
    if (status == ABP_OK)
        status = abp_public_key(private_key, key.bytes);
    if (status == ABP_OK)
        status = abp_add_signer(verifier, &made, &signing, &key, result, artifact);
    return abp_hand_over(abp_result_finish(result, status, &verifier->pass), artifact);
}

/* ---- Removing ---- */

static abp_status miss_signer(abp_pass *pass, const abp_json *root, abp_span id, abp_result *result)
{
    abp_buffer signers = {.arena = pass->arena};
    ABP_JSON_EACH (entry, abp_json_get(root, ABP_M_SIGNATURES))
        abp_buffer_printf(&signers, "%s\"%s\"", signers.size ? ", " : "it is signed by ",
                          abp_excerpt(pass->arena, abp_signature_attribute(entry, ABP_M_KEY_ID)));
    pass->denial.reason = "no signature has this key id";
    abp_result_add(
        result,
        &(abp_finding){ABP_SHORTFALL, "unsigned",
                       .message = abp_format(pass->arena, "no signature has the key id \"%s\"",
                                             abp_excerpt(pass->arena, id)),
                       .help = signers.size ? abp_buffer_text(&signers) : "it is unsigned"});
    return ABP_UNMET;
}

static abp_status remove_signer(abp_verifier *verifier, abp_made *made, abp_span id,
                                abp_result *result, abp_artifact **artifact)
{
    abp_pass *pass = &verifier->pass;
    const abp_json *entry = abp_signature_by(made->original, id);
    if (!entry)
        return miss_signer(pass, made->original, id, result);
    const abp_json *root = abp_without_signatures(pass->arena, made->original, &entry, 1);
    if (!root)
        return ABP_NO_MEMORY;
    made->sealed.document = (abp_document){.text = abp_json_source(root, root), .root = root};
    return abp_open_made(verifier, made, result, artifact);
}

abp_status abp_unsign(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                      const char *key_id, abp_result *result, abp_artifact **artifact)
{
    const char *fault = abp_making_fault(kind, (abp_span){bytes, size}, artifact);
    if (!abp_making_begin(verifier, key_id ? fault : "the key id is NULL", result, artifact))
        return ABP_BAD_ARGUMENT;
    abp_made made;
    abp_status status = abp_decode_to_sign(verifier, kind, (abp_span){bytes, size}, &made, result);
    if (status == ABP_OK)
        status = remove_signer(verifier, &made, abp_span_of(key_id), result, artifact);
    return abp_hand_over(abp_result_finish(result, status, &verifier->pass), artifact);
}
