#include "reconcile/import.h"

#include "artifact/registry.h"
#include "json/canonical.h"

typedef bool stage(abp_pass *pass, const abp_host *host, abp_side *side);

static bool check_root(abp_pass *pass, const abp_host *host, abp_side *side)
{
    (void)host;
    pass->stage = ABP_STAGE_BYTES;
    return side->sealed.document.root->type == ABP_JSON_OBJECT ||
           abp_deny(pass, ABP_INVALID_TYPE, 0, "expected an object");
}

static bool check_digest(abp_pass *pass, const abp_host *host, abp_side *side)
{
    (void)host;
    abp_sealed *sealed = &side->sealed;
    return abp_check_content(pass, sealed->kind, sealed->document.root, &sealed->digest);
}

static bool negotiate(abp_pass *pass, const abp_host *host, abp_side *side)
{
    return abp_negotiate(pass, side->sealed.document.root, host->support, &side->negotiation);
}

static bool check_structure(abp_pass *pass, const abp_host *host, abp_side *side)
{
    (void)host;
    return abp_check_structure(pass, side->sealed.kind, side->sealed.document.root);
}

/* By now each critical body has passed its pinned schema. A procedure is scanned all the same. */
static bool is_authored(const abp_json *body)
{
    return !abp_span_is(abp_json_name(body), ABP_PROCEDURE_NAMESPACE);
}

static bool check_portability(abp_pass *pass, const abp_host *host, abp_side *side)
{
    (void)host;
    return abp_check_portability(pass, side->sealed.kind, side->sealed.document.root, is_authored);
}

static bool check_signatures(abp_pass *pass, const abp_host *host, abp_side *side)
{
    abp_vouchers vouchers = host->vouchers;
    vouchers.checks_all = true;
    return abp_check_signers(pass, &vouchers, &side->sealed, &side->signers);
}

/* A stage that ran out of memory may have passed what it should not, so none may follow it. */
static bool check_artifacts(abp_pass *pass, const abp_host *host, abp_import *import)
{
    static stage *const stages[] = {check_root,      check_digest,      negotiate,
                                    check_structure, check_portability, check_signatures};
    for (size_t i = 0; i < ABP_COUNT(stages); i++) {
        for (abp_source side = ABP_SOURCE_BLUEPRINT; side <= ABP_SOURCE_DEPLOYMENT; side++) {
            import->at_fault = side;
            if (!stages[i](pass, host, &import->sides[side]) || pass->arena->exhausted)
                return abp_within(pass, abp_source_names[side]);
        }
    }
    return true;
}

static bool check_procedure(abp_pass *pass, const abp_host *host, abp_import *import)
{
    const abp_sealed *deployment = &import->sides[ABP_SOURCE_DEPLOYMENT].sealed;
    const abp_json *body = abp_procedure_body(deployment->document.root);
    if (body && !host->procedure)
        return abp_deny_at(pass, ABP_BINDING_INCOMPLETE, body,
                           "the deployment declares a procedure, and the host gave no inputs "
                           "to check it against") ||
               abp_within(pass, ABP_M_PROCEDURE);
    return !body || abp_procedure_verify(pass, deployment, host->procedure, &import->procedure);
}

static bool check_binding(abp_pass *pass, const abp_host *host, abp_import *import)
{
    import->at_fault = ABP_SOURCE_DEPLOYMENT;
    return (abp_bind(pass, &import->sides[ABP_SOURCE_BLUEPRINT].sealed,
                     &import->sides[ABP_SOURCE_DEPLOYMENT].sealed, &host->observations,
                     &import->coverage) &&
            check_procedure(pass, host, import)) ||
           abp_within(pass, abp_deployment.name);
}

static bool check_bounds(abp_pass *pass, const abp_host *host, abp_import *import)
{
    abp_intersection *meet = &import->bounds;
    abp_bounds_of_blueprint(import->sides[ABP_SOURCE_BLUEPRINT].sealed.document.root,
                            &meet->sources[ABP_SOURCE_BLUEPRINT]);
    abp_bounds_of_deployment(import->sides[ABP_SOURCE_DEPLOYMENT].sealed.document.root,
                             &meet->sources[ABP_SOURCE_DEPLOYMENT]);
    meet->sources[ABP_SOURCE_HOST] = host->bounds;
    meet->acknowledge = host->acknowledge;
    bool passed = abp_intersect(pass, meet);
    import->at_fault = meet->at_fault;
    return passed;
}

bool abp_import_parse(abp_pass *pass, const abp_span texts[ABP_SIDE_COUNT],
                      const abp_limits *limits, abp_import *import)
{
    *import =
        (abp_import){.sides = {{.sealed.kind = &abp_blueprint}, {.sealed.kind = &abp_deployment}}};
    pass->stage = ABP_STAGE_BYTES;
    for (abp_source side = ABP_SOURCE_BLUEPRINT; side <= ABP_SOURCE_DEPLOYMENT; side++) {
        import->at_fault = side;
        if (!abp_json_parse_canonical(pass, texts[side], limits,
                                      &import->sides[side].sealed.document))
            return false;
    }
    return true;
}

bool abp_import_check(abp_pass *pass, const abp_host *host, abp_import *import)
{
    return check_artifacts(pass, host, import) && check_binding(pass, host, import) &&
           check_bounds(pass, host, import);
}
