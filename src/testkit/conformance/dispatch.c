#include "testkit/conformance/dispatch.h"

#include "testkit/conformance/artifact_cases.h"
#include "testkit/conformance/core_cases.h"
#include "testkit/conformance/federation_cases.h"
#include "testkit/conformance/import_cases.h"

/* When the contract makes a denial's subject part of the result. */
typedef enum subject_rule { NEVER, ALWAYS, FOR_FORBIDDEN_PAYLOAD } subject_rule;

typedef struct surface {
    const char *name;
    surface_run *run;
    subject_rule subject;
    void (*append)(const surface_call *call); /* members that either verdict has */
} surface;

static const surface surfaces[] = {
    {"json.decode", surface_json_decode, NEVER, NULL},
    {"canonicalization.encode", surface_canonicalization_encode, NEVER, NULL},
    {"base64url.decode", surface_base64url_decode, NEVER, NULL},
    {"digest.tagged", surface_digest_tagged, NEVER, NULL},
    {"signature.verify", surface_signature_verify, NEVER, surface_put_strictness},
    {"schema.validate_instance", surface_schema_validate, NEVER, NULL},
    {"blueprint.decode", surface_blueprint_decode, NEVER, NULL},
    {"negotiation.negotiate", surface_negotiate, FOR_FORBIDDEN_PAYLOAD, NULL},
    {"extension.resolve", surface_negotiate, FOR_FORBIDDEN_PAYLOAD, NULL},
    {"bounds.new", surface_bounds_new, NEVER, NULL},
    {"portability.scan", surface_portability_scan, NEVER, NULL},
    {"federation.decode", surface_federation_decode, NEVER, NULL},
    {"federation.verify_commitment", surface_verify_commitment, NEVER, NULL},
    {"deployment.decode", surface_deployment_decode, NEVER, NULL},
    {"bounds_algebra.intersect", surface_intersect, NEVER, NULL},
    {"compatibility.verify", surface_compatibility, NEVER, NULL},
    {"predicate", surface_predicate, NEVER, NULL},
    {"procedure.verify", surface_procedure, ALWAYS, NULL},
    {"reconcile", surface_reconcile, ALWAYS, NULL},
};

static bool deny_surface(const surface_call *call)
{
    return surface_deny_shape(call->pass);
}

static const surface *find_surface(abp_span name)
{
    static const surface unknown = {NULL, deny_surface, NEVER, NULL};
    for (size_t i = 0; i < ABP_COUNT(surfaces); i++)
        if (abp_span_is(name, surfaces[i].name))
            return &surfaces[i];
    return &unknown;
}

static void put_denial(abp_buffer *out, const abp_denial *denial, subject_rule rule)
{
    abp_put_text(abp_put_name(out, "code"), abp_code_name(denial->code));
    if (rule == ALWAYS || (rule == FOR_FORBIDDEN_PAYLOAD && denial->depth &&
                           denial->code == ABP_EXTENSION_PAYLOAD_FORBIDDEN))
        abp_put_subject(abp_put_name(out, "subject"), denial);
}

abp_status dispatch_case(abp_arena *arena, const abp_index *files, abp_span surface_name,
                         const abp_json *input, const abp_json **result)
{
    const surface *chosen = find_surface(surface_name);
    abp_pass pass;
    abp_pass_init(&pass, arena);
    abp_buffer out = {.arena = arena};
    surface_call call = {&pass, input, files, &out};
    abp_put_open(&out, '{');
    size_t opened = out.size;
    bool valid = chosen->run(&call);
    if (!valid) {
        out.size = opened;
        put_denial(&out, &pass.denial, chosen->subject);
    }
    if (chosen->append)
        chosen->append(&call);
    abp_put_text(abp_put_name(&out, "verdict"), valid ? "valid" : "invalid");
    abp_put_close(&out, '}');
    *result = abp_put_finish(&out);
    return *result ? abp_pass_status(&pass, true) : ABP_NO_MEMORY;
}
