#include "faults/inputs.h"

#include "artifact/registry.h"
#include "json/edit.h"

static const abp_json *example(const char *path, const char *edits)
{
    return test_edits(test_json(test_text(test_file(path))), edits);
}

abp_span input_blueprint(const char *edits)
{
    return test_sealed(&abp_blueprint, test_edits(test_draft(), edits));
}

abp_span input_signed(const char *edits)
{
    return test_sealed(&abp_blueprint, example("examples/blueprint.json", edits));
}

abp_span input_deployment(const char *edits)
{
    return test_sealed(&abp_deployment, test_deployment(edits));
}

const job *input_list(const job *jobs, size_t count)
{
    return memcpy(abp_arena_array(test_arena(), count + 1, sizeof *jobs), jobs,
                  count * sizeof *jobs);
}

job input_import(const char *expected, const char *deployment_edits, const char *host_edits)
{
    return (job){test_format("reconcile %s %s", deployment_edits, host_edits),
                 expected,
                 job_reconcile,
                 input_signed(""),
                 .deployment = input_deployment(deployment_edits),
                 .context = test_bytes(test_host(host_edits))};
}

job input_receipt(const char *expected, const char *context_edits)
{
    return (job){test_format("receipt %s", context_edits), expected, job_receipt, test_envelope(""),
                 .context = test_bytes(example("examples/receipt.context.json", context_edits))};
}

static const char *digest_of(abp_domain domain, const abp_json *value)
{
    return test_format("%s", abp_digest_of(domain, test_bytes(value)).text);
}

job input_extension(const char *expected, const char *schema, const char *body)
{
    const char *support =
        test_format("{'registry':{'a/b':{'criticality':'critical','state':'active',"
                    "'schema_digest':'%s'}},'schemas':{'a/b':%s}}",
                    digest_of(ABP_DOMAIN_EXTENSION_SCHEMA, test_json(schema)), schema);
    return (job){test_format("extension %.60s", schema), expected, job_open,
                 input_blueprint(test_format("/extensions/critical={'a/b':%s}", body)),
                 .support = test_quoted(support)};
}

/*
 * The registry pins the protocol's own schema for procedures, which this project does not carry.
 * With
 * --wrap the pin is that of the schema `true`, so that a whole import can run.
 */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
__typeof__(abp_registry_find) __real_abp_registry_find, __wrap_abp_registry_find;

const abp_registration *__wrap_abp_registry_find(abp_span name)
{
    static _Thread_local abp_registration procedure;
    static _Thread_local abp_digest pin;
    if (!abp_span_is(name, ABP_PROCEDURE_NAMESPACE))
        return __real_abp_registry_find(name);
    pin = abp_digest_of(ABP_DOMAIN_EXTENSION_SCHEMA, abp_span_of("true"));
    procedure = *__real_abp_registry_find(name);
    procedure.schema_digest = pin.text;
    return &procedure;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#define OPTIONAL "'evidence':'optional','principal':'optional','validity':'optional'"

static const char document[] =
    "{'type':'agent-blueprint-protocol/procedure-environment','version':'1.0',"
    "'nonce':'AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA'}";

/* A model in an environment, which uses an application. */
static const abp_json *procedure_body(const char *document_digest)
{
    return test_json(test_format(
        "{'profile':{'profile_id':'desk','roles':["
        "{'role':'model','forms':['environment'],'min':1,'max':1,'bases':['host_computed']"
        "," OPTIONAL ",'relations':[{'relation':'uses','target_role':'app','min':0,'max':1}],"
        "'exact':['version'],'schema':{'type':'object','additionalProperties':false,"
        "'required':['type','nonce','version'],"
        "'properties':{'type':true,'nonce':true,'version':{'type':'string'}}}},"
        "{'role':'app','forms':['build'],'bases':['host_observed'],'min':0,'max':1," OPTIONAL "}]},"
        "'instances':[{'id':'m','role':'model','identity':{'form':'environment','digest':'%s'},"
        "'provenance':{'basis':'host_computed'},'binds':[{'relation':'uses','target':'a'}]},"
        "{'id':'a','role':'app','identity':{'form':'build','name':'shop.payments'},"
        "'provenance':{'basis':'host_observed'}}]}",
        document_digest));
}

static const abp_json *deployment_of(const abp_json *body)
{
    const char *edit =
        test_format("/extensions/critical/io.github.baselabs~1procedure=%s", test_at(body, ""));
    return test_json(test_text(input_deployment(edit)));
}

static const char *profile_digest(const abp_json *body)
{
    return digest_of(ABP_NO_DOMAIN, abp_json_get(body, "profile"));
}

job input_procedure(const char *expected, size_t levels, const char *host_edits)
{
    const char *document_digest = digest_of(ABP_NO_DOMAIN, test_json(document));
    const abp_json *body = procedure_body(document_digest);
    const char *children = "";
    for (size_t level = 1; level < levels; level++) {
        const abp_json *child = deployment_of(body);
        children = test_format("%s%s%s", children, *children ? "," : "",
                               test_text(abp_json_quote(test_arena(), test_bytes(child))));
        body = test_edits(
            body, test_format("/profile/composition={'min':1,'max':1,'member_profiles':['%s']};"
                              "/composition={'members':[{'id':'c','deployment_digest':%s}]}",
                              profile_digest(body), test_at(child, "/deployment_digest")));
    }
    const abp_json *deployment = deployment_of(body);
    const abp_json *inputs =
        test_json(test_format("{'accepted_profiles':['%s'],'attempt':" TEST_DIGEST_A
                              ",'execution_boundary':" TEST_DIGEST_B
                              ",'import_point':'returned','documents':{'%s':%s},'children':[%s],"
                              "'inventory':{'attempt':" TEST_DIGEST_A
                              ",'builds':%s,'instances':%s,'manifest_digest':%s}}",
                              profile_digest(body), document_digest, document, children,
                              test_at(deployment, "/build_identities"), test_at(body, "/instances"),
                              test_at(deployment, "/deployment_digest")));
    const abp_json *host = test_host("/support/schemas={'" ABP_PROCEDURE_NAMESPACE "':true}");
    host = test_edits(test_edit(host, "/procedure", test_at(inputs, "")), host_edits);
    return (job){test_format("procedure of %zu levels %.60s", levels, host_edits),
                 expected,
                 job_reconcile,
                 input_signed(""),
                 .deployment = test_bytes(deployment),
                 .context = test_bytes(host)};
}
