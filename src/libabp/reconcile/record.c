#include "reconcile/record.h"

#include "json/write.h"

/* Every procedure check has all of these members, and what does not apply is null. */
typedef struct detail {
    const char *profile_digest;
    const abp_json *inputs;
    const abp_json *provenance;
    const abp_json *deployment_digest;
    bool documents;
    bool relations;
} detail;

void abp_put_check(abp_buffer *out, const char *surface, bool verified)
{
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "surface"), surface);
    abp_put_bool(abp_put_name(out, "verified"), verified);
    abp_put_open(abp_put_name(out, "subject"), '[');
}

abp_buffer *abp_put_detail(abp_buffer *out)
{
    abp_put_close(out, ']');
    return abp_put_name(out, "detail");
}

/* What the host computed itself is measured. Any other basis gives its last word. */
static void put_assurance(abp_buffer *out, const abp_json *basis)
{
    abp_span word = abp_json_text(basis);
    if (!basis || abp_span_is(word, "host_computed")) {
        abp_put_text(out, basis ? "measured" : NULL);
        return;
    }
    abp_span_split(&word, '_');
    abp_put_string(out, word);
}

static void put_member(abp_buffer *out, const abp_json *object, const char *name)
{
    abp_put_value(abp_put_name(out, name), abp_json_get(object, name));
}

static void finish_check(abp_buffer *out, detail d)
{
    abp_put_open(abp_put_detail(out), '{');
    abp_put_text(abp_put_name(out, "profile_digest"), d.profile_digest);
    put_member(out, d.inputs, ABP_M_ATTEMPT);
    put_member(out, d.inputs, ABP_M_EXECUTION_BOUNDARY);
    put_member(out, d.inputs, ABP_M_IMPORT_POINT);
    put_member(out, d.provenance, ABP_M_BASIS);
    put_member(out, d.provenance, ABP_M_VALIDITY);
    put_assurance(abp_put_name(out, "assurance"), abp_json_get(d.provenance, ABP_M_BASIS));
    abp_put_value(abp_put_name(out, ABP_M_DEPLOYMENT_DIGEST), d.deployment_digest);
    abp_put_open(abp_put_name(out, "checked"), '[');
    const char *const checked[] = {"declaration", d.documents ? "documents" : NULL, "pairing",
                                   d.relations ? "relations" : NULL};
    for (size_t i = 0; d.provenance && i < ABP_COUNT(checked); i++)
        if (checked[i])
            abp_put_text(out, checked[i]);
    abp_put_close(out, ']');
    abp_put_close(out, '}');
    abp_put_close(out, '}');
}

static void put_instance(abp_buffer *out, const abp_declaration *declared, const abp_json *instance)
{
    const abp_role *role = abp_role_of(declared, instance);
    abp_put_check(out, "procedure", true);
    abp_put_text(out, ABP_M_INSTANCES);
    abp_put_value(out, abp_json_get(instance, ABP_M_ID));
    finish_check(out, (detail){
                          .provenance = abp_json_get(instance, ABP_M_PROVENANCE),
                          .documents = abp_commits_to_documents(instance),
                          .relations = role->covered ||
                                       abp_json_count(abp_json_get(role->rule, ABP_M_RELATIONS)) ||
                                       abp_json_count(abp_json_get(instance, ABP_M_BINDS)),
                      });
}

static void put_edge(abp_buffer *out, const abp_edge *edge)
{
    abp_put_check(out, "procedure", true);
    abp_put_text(out, ABP_M_COMPOSITION);
    abp_put_text(out, edge->parent->digest.text);
    abp_put_value(out, abp_json_get(edge->member, ABP_M_ID));
    finish_check(
        out, (detail){.deployment_digest = abp_json_get(edge->member, ABP_M_DEPLOYMENT_DIGEST)});
}

static void put_builds(abp_buffer *out, const abp_json *deployment)
{
    int64_t index = 0;
    ABP_JSON_EACH (build, abp_json_get(deployment, ABP_M_BUILD_IDENTITIES)) {
        abp_put_check(out, "compatibility", true);
        abp_put_text(out, ABP_M_BUILD_IDENTITIES);
        abp_put_integer(out, index++);
        abp_put_value(abp_put_detail(out), abp_json_get(build, ABP_M_DIGEST));
        abp_put_close(out, '}');
    }
}

void abp_put_procedure_checks(abp_buffer *out, const abp_procedure *procedure)
{
    const abp_declaration *declared = &procedure->declared;
    const abp_edge *edges = (const void *)procedure->edges.data;
    abp_put_check(out, "procedure", true);
    finish_check(out, (detail){.profile_digest = declared->profile_digest.text,
                               .inputs = procedure->inputs});
    ABP_JSON_EACH (instance, declared->instances)
        put_instance(out, declared, instance);
    for (size_t i = 0; i < procedure->edges.size / sizeof *edges; i++)
        put_edge(out, &edges[i]);
    put_builds(out, declared->deployment->document.root);
}
