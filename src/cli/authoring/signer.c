#include "cli/authoring/signer.h"

#include "artifact/signature.h"
#include "author/seal.h"
#include "cli/authoring/secret.h"
#include "cli/console/print.h"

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

int cli_add_signer(const cli_call *call, const char *key_path, abp_signing signing,
                   abp_sealed *sealed)
{
    abp_pass pass;
    abp_pass_init(&pass, call->arena);
    cli_secret secret;
    int code = cli_secret_read(call, key_path, &secret);
    signing.private_key = secret.key;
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
