#include "author/made.h"

#include "author/sign.h"
#include "base/timestamp.h"
#include "json/edit.h"
#include "json/path.h"

const char *abp_making_fault(abp_kind kind, abp_span bytes, const void *place)
{
    if (!place)
        return "the place for the artifact is NULL";
    if (!bytes.data && bytes.size)
        return "the bytes are NULL";
    return kind == ABP_BLUEPRINT || kind == ABP_DEPLOYMENT
               ? NULL
               : "only blueprints and deployments are sealed and signed";
}

const char *abp_created_at_fault(const char *created_at)
{
    int64_t seconds;
    return created_at && abp_timestamp_parse(abp_span_of(created_at), &seconds)
               ? NULL
               : "created_at is a real date and time, written as YYYY-MM-DDTHH:MM:SSZ";
}

abp_status abp_open_made(abp_verifier *verifier, const abp_made *made, abp_result *result,
                         abp_artifact **artifact)
{
    abp_pass *pass = &verifier->pass;
    const abp_document *document = &made->sealed.document;
    abp_inspection in = {{document->text, ABP_WIRE_TEXT, made->source.kind, .input = NULL},
                         .is_made = true,
                         .new_signer = made->new_signer};
    abp_status status = abp_inspect_copy(verifier, &in, result, artifact);
    if (status != ABP_INVALID)
        return status;
    const abp_json *entry =
        abp_json_child_at(abp_json_get(document->root, ABP_M_SIGNATURES), pass->denial.offset);
    pass->denial.offset =
        abp_json_origin(made->original, document->root, pass->denial.offset)->offset;
    if (!entry || entry != abp_signature_by(document->root, made->new_signer) ||
        pass->denial.stage != ABP_STAGE_SIGNATURES)
        return abp_add_denial(result, status, pass, &made->source);
    abp_result_add(result, &(abp_finding){ABP_DENIAL, abp_code_name(pass->denial.code),
                                          .message = abp_format(
                                              pass->arena,
                                              "the keys given have another key under the id "
                                              "\"%s\", so the new signature would not verify",
                                              abp_excerpt(pass->arena, made->new_signer)),
                                          .help = "sign with that key, or under another id",
                                          .remedy = ABP_TO_RENAME_KEY});
    return status;
}

abp_finding abp_dropped_signature(abp_arena *arena, const abp_json *entry, const char *why)
{
    return (abp_finding){
        ABP_WARNING, "signature_dropped",
        .message =
            abp_format(arena, "dropped the signature of \"%s\", which %s",
                       abp_excerpt(arena, abp_signature_attribute(entry, ABP_M_KEY_ID)), why)};
}
