/*
 * An input is a blueprint, a deployment and a host file, with a NUL between each and the next. The
 * artifacts are sealed first, or hardly a mutation would get past their digests.
 */
#include "abp/reconcile.h"
#include "author/seal.h"
#include "reconcile/evidence.h"
#include "json/canonical.h"
#include "json/write.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static abp_span sealed_text(abp_pass *pass, const abp_sealed_kind *kind, abp_span text)
{
    abp_document draft;
    if (!abp_json_parse(pass, text, &abp_protocol_limits, &draft) ||
        draft.root->type != ABP_JSON_OBJECT)
        return text;
    return abp_json_canonical(pass->arena, abp_with_digest(pass->arena, kind, draft.root));
}

static bool import_is_explained(abp_span blueprint, abp_span deployment, abp_span host)
{
    abp_verifier *verifier = abp_verifier_new(NULL);
    abp_result *result = abp_result_new(NULL);
    abp_status status = abp_reconcile(verifier, blueprint.data, blueprint.size, deployment.data,
                                      deployment.size, host.data, host.size, result);
    bool explained = (status == ABP_OK) == (abp_result_evidence(result, "", NULL) != NULL) &&
                     (status == ABP_INVALID) == (abp_result_code(result) != NULL);
    abp_result_free(result);
    abp_verifier_free(verifier);
    return explained;
}

/* An import reaches this stage only with the protocol's pinned schema, so it is also run alone. */
static bool procedure_is_explained(abp_pass *pass, abp_span text, abp_span host_text)
{
    abp_sealed deployment;
    abp_document host;
    abp_procedure procedure;
    if (!abp_sealed_decode(pass, &abp_deployment, text, &abp_protocol_limits, &deployment) ||
        !abp_json_parse(pass, host_text, &abp_protocol_limits, &host) ||
        !abp_json_get(host.root, ABP_M_PROCEDURE))
        return true;
    if (!abp_procedure_verify(pass, &deployment, abp_json_get(host.root, ABP_M_PROCEDURE),
                              &procedure))
        return pass->denial.code != ABP_NO_CODE && pass->denial.offset < text.size;
    abp_buffer evidence = {.arena = pass->arena};
    abp_put_procedure_evidence(&evidence, &procedure);
    return abp_put_finish(&evidence) != NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_span rest = {(const char *)data, size};
    abp_span blueprint = size ? abp_span_split(&rest, '\0') : ABP_NO_SPAN;
    abp_span deployment = size && rest.data ? abp_span_split(&rest, '\0') : ABP_NO_SPAN;
    if (!size || !rest.data)
        return 0;
    abp_arena arena;
    abp_pass pass;
    abp_arena_init(&arena, NULL);
    abp_pass_init(&pass, &arena);
    deployment = sealed_text(&pass, &abp_deployment, deployment);
    if (!import_is_explained(sealed_text(&pass, &abp_blueprint, blueprint), deployment, rest) ||
        !procedure_is_explained(&pass, deployment, rest))
        abort();
    abp_arena_free(&arena);
    return 0;
}
