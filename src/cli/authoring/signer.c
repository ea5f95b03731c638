#include "cli/authoring/signer.h"

#include "artifact/signature.h"
#include "author/seal.h"
#include "cli/authoring/secret.h"
#include "cli/console/print.h"
#include "cli/output/guard.h"

static int fail_to_find(const cli_call *call, const abp_json *root, const char *id)
{
    abp_buffer signers = {.arena = call->arena};
    ABP_JSON_EACH (entry, abp_json_get(root, ABP_M_SIGNATURES))
        abp_buffer_printf(&signers, "%s\"%s\"", signers.size ? ", " : "it is signed by ",
                          cli_excerpt(call->arena, abp_signature_attribute(entry, ABP_M_KEY_ID)));
    cli_say(call, &(cli_message){
                      .input = call->operands[0],
                      .label = "unmet",
                      .text = abp_format(call->arena, "no signature has the key id \"%s\"", id),
                      .help = signers.size ? abp_buffer_text(&signers) : "it is unsigned"});
    return CLI_NO;
}

int cli_remove_signer(const cli_call *call, const char *id, abp_sealed *sealed)
{
    const abp_json *root = sealed->document.root;
    const abp_json *entry = abp_signature_by(root, abp_span_of(id));
    if (!entry)
        return fail_to_find(call, root, id);
    sealed->document.root = abp_without_signatures(call->arena, root, &entry, 1);
    return sealed->document.root ? CLI_YES : CLI_ERROR;
}

/* Two people's keys often have one file name, and so one id. */
static void warn_if_anothers(const cli_call *call, const abp_json *root, const abp_signing *signing)
{
    const abp_json *entry = abp_signature_by(root, signing->key_id);
    abp_key key = {.id = signing->key_id};
    abp_keys keys = {.items = &key, .count = 1, .engine = ABP_ENGINE_SODIUM};
    abp_pass pass;
    abp_pass_init(&pass, call->arena);
    if (entry && abp_public_key(signing->private_key, key.bytes) == ABP_OK &&
        !abp_signature_verify(&pass, entry, &keys))
        cli_warn(call, call->operands[0], "%s",
                 output_dropped_signature(call->arena, entry,
                                          "another key made under this id; --key-id keeps both"));
}

int cli_add_signer(const cli_call *call, const char *key_path, abp_signing signing,
                   abp_sealed *sealed)
{
    abp_pass pass;
    abp_pass_init(&pass, call->arena);
    cli_secret secret;
    int code = cli_secret_read(call, key_path, &secret);
    signing.private_key = secret.key;
    if (code == CLI_YES)
        warn_if_anothers(call, sealed->document.root, &signing);
    abp_status status = abp_pass_status(
        &pass, code != CLI_YES || abp_sign_sealed(&pass, &signing, &abp_protocol_limits, sealed));
    cli_secret_free(&secret);
    if (status != ABP_INVALID)
        return status == ABP_OK ? code : cli_fail_status(call, status);
    cli_say(call, &(cli_message){.input = call->operands[0],
                                 .label = abp_code_name(pass.denial.code),
                                 .text = abp_format(call->arena,
                                                    "there is no room for another signature: %s",
                                                    pass.denial.reason),
                                 .help = "--remove ID drops one"});
    return CLI_NO;
}
