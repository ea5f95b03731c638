/* The public call that pins the schema of an extension. */
#include "author/made.h"
#include "rules/schema.h"

abp_status abp_schema_pin(abp_verifier *verifier, const void *schema, size_t size,
                          abp_result *result)
{
    abp_text source = {{schema, size}, .role = ABP_SETTING_TEXT};
    if (!abp_making_begin(verifier, abp_making_fault(ABP_BLUEPRINT, source.text, verifier), result,
                          NULL))
        return ABP_BAD_ARGUMENT;
    abp_pass *pass = &verifier->pass;
    abp_document file;
    bool is_read = abp_json_parse_typed(pass, source.text, &abp_protocol_limits, &file);
    pass->stage = ABP_STAGE_STRUCTURE;
    abp_status status = abp_pass_status(pass, is_read && abp_schema_check(pass, file.root));
    if (status == ABP_OK) {
        abp_digest pin = abp_extension_pin(pass->arena, file.root);
        abp_result_set_output(result, pass->arena, abp_digest_span(&pin));
    }
    return abp_result_finish(result, abp_add_denial(result, status, pass, &source), pass);
}
