/* The public calls that start a deployment and a host file for one blueprint. */
#include "author/made.h"
#include "author/starter.h"
#include "reconcile/bounds.h"
#include "report/page/phrase.h"
#include "rules/portability.h"
#include "tools/tools.h"
#include "json/canonical.h"
#include "json/write.h"

/* ---- A deployment ---- */

typedef struct binder {
    abp_pass pass;
    abp_result *result;
    const abp_tools *tools; /* or NULL */
    abp_index by_name;
    const char *now;
    abp_buffer out;
    size_t bound;
} binder;

static void put_binding(binder *b, abp_span name, const abp_tool *tool)
{
    abp_buffer *out = &b->out;
    abp_digest schema = {ABP_STAND_IN_DIGEST};
    if (tool)
        schema = abp_digest_of(ABP_DOMAIN_TOOL_SCHEMA,
                               tool->input ? abp_json_canonical(out->arena, tool->input)
                                           : abp_span_of("null"));
    abp_put_open(out, '{');
    abp_put_string(abp_put_name(out, ABP_M_LOGICAL_OPERATION), name);
    abp_put_text(abp_put_name(out, ABP_M_ADAPTER_IDENTITY),
                 tool && tool->list->prefix ? tool->list->prefix : "com.example.tools");
    abp_put_text(abp_put_name(out, ABP_M_DESCRIPTOR_DIGEST),
                 tool ? tool->digest.text : ABP_STAND_IN_DIGEST);
    abp_put_text(abp_put_name(out, ABP_M_SCHEMA_DIGEST), schema.text);
    abp_put_text(abp_put_name(out, ABP_M_ATTESTED_AT), b->now);
    abp_put_close(out, '}');
    b->bound++;
}

static abp_status bind_capability(binder *b, abp_span name)
{
    abp_arena *arena = b->pass.arena;
    const abp_entry *found = abp_index_find(&b->by_name, name);
    bool is_sayable =
        abp_rule_admits(ABP_RULE_LABEL, name) && !abp_portability_value_fault(name, ABP_STRICT);
    if (is_sayable && (found || !b->tools)) {
        put_binding(b, name, found ? found->value : NULL);
        return found ? abp_check_tool_is_sole(&b->pass, &b->by_name, found, b->result) : ABP_OK;
    }
    abp_finding finding = {
        ABP_WARNING,
        .message = abp_format(
            arena, "the capability %s %s", abp_phrase_name(arena, name),
            is_sayable ? "is in no tool list, so it stays unbound and no change to it is noticed"
                       : "cannot be bound, since a deployment may not have that name"),
        .help =
            is_sayable ? NULL : "give it a shorter name in the blueprint, or one with a prefix"};
    if (found)
        return abp_add_error(&b->pass, "a tool has a name that a deployment may not have", finding,
                             b->result);
    abp_result_add(b->result, &finding);
    return ABP_OK;
}

static abp_status put_bindings(binder *b, const abp_json *capabilities)
{
    abp_put_open(abp_put_name(&b->out, ABP_M_TOOL_BINDINGS), '[');
    ABP_JSON_EACH (capability, capabilities)
        if (bind_capability(b, abp_json_text(abp_json_get(capability, ABP_M_OPERATION_FAMILY))) !=
            ABP_OK)
            return ABP_BAD_ARGUMENT;
    abp_put_close(&b->out, ']');
    if (!b->tools && b->bound)
        abp_result_add(
            b->result,
            &(abp_finding){ABP_NOTE,
                           .message = "the digests of the tools are stand-ins, which no tool has",
                           .remedy = ABP_TO_GIVE_AS, .operand = "tools"});
    if (!b->tools || b->bound)
        return ABP_OK;
    return abp_add_error(
        &b->pass, "the blueprint declares none of these tools",
        (abp_finding){.help = "give each list the prefix that it had for the blueprint",
                      .remedy = ABP_TO_PREFIX_TOOLS},
        b->result);
}

/* An artifact writes a classification as its word alone. */
static void put_bounds(abp_buffer *out, const abp_json *blueprint)
{
    abp_bound_set requested;
    abp_bounds_of_blueprint(blueprint, &requested);
    abp_put_open(abp_put_name(out, ABP_M_HOST_BOUNDS), '{');
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++) {
        abp_put_name(out, abp_bound_name(i));
        if (abp_bound_is_protected(i))
            abp_put_text(out, abp_bound_word(i, &requested.of[i]));
        else
            abp_put_bound(out, i, &requested.of[i]);
    }
    abp_put_close(out, '}');
}

static void put_copy(abp_buffer *out, const abp_json *object, const char *name)
{
    if (abp_json_get(object, name))
        abp_put_value(abp_put_name(out, name), abp_json_get(object, name));
}

static void put_model_policy(abp_buffer *out, const abp_json *starter, const abp_json *ceilings)
{
    abp_put_open(abp_put_name(out, ABP_M_MODEL_POLICY), '{');
    put_copy(out, abp_json_get(starter, ABP_M_MODEL_POLICY), ABP_M_ALLOWED_MODEL_ROLES);
    put_copy(out, ceilings, ABP_M_MAX_TOKENS);
    put_copy(out, ceilings, ABP_M_MAX_COST);
    abp_put_close(out, '}');
}

static abp_status start_deployment(binder *b, const abp_artifact *blueprint)
{
    abp_arena *arena = b->pass.arena;
    const abp_json *root = blueprint->document.root;
    const abp_json *starter = abp_starter_draft(arena, &abp_deployment, b->now);
    b->out.arena = arena;
    if (b->tools)
        b->by_name = abp_tools_by_name(arena, b->tools);
    abp_put_open(&b->out, '{');
    abp_put_release(abp_put_name(&b->out, ABP_M_BLUEPRINT_RELEASE), &blueprint->evidence);
    put_copy(&b->out, root, ABP_M_PROTOCOL_REVISION);
    put_bounds(&b->out, root);
    put_model_policy(&b->out, starter, abp_json_get(root, ABP_M_CEILINGS));
    abp_status status = put_bindings(b, abp_json_get(root, ABP_M_CAPABILITY_REQUIREMENTS));
    abp_put_close(&b->out, '}');
    if (status == ABP_OK)
        abp_output_draft(b->result, arena,
                         abp_starter_with(arena, starter, abp_put_finish(&b->out)));
    return status;
}

abp_status abp_starter_deployment(const abp_artifact *blueprint, const abp_tools *tools,
                                  const char *created_at, abp_result *result)
{
    if (!result || !abp_is_open_blueprint(blueprint))
        return abp_result_refuse(result, "a deployment is started for an open blueprint");
    if (abp_created_at_fault(created_at))
        return abp_result_refuse(result, abp_created_at_fault(created_at));
    abp_arena work;
    binder b = {.result = result, .tools = tools, .now = created_at};
    abp_result_begin(result, &work, &b.pass);
    return abp_result_end(result, start_deployment(&b, blueprint), &b.pass);
}

/* ---- A host file ---- */

static const abp_json *host_file(abp_arena *arena, const abp_json *blueprint,
                                 const abp_json *support)
{
    abp_buffer out = {.arena = arena};
    abp_bound_set requested;
    abp_bounds_of_blueprint(blueprint, &requested);
    abp_put_open(&out, '{');
    abp_put_bound_set(abp_put_name(&out, ABP_M_HOST_BOUNDS), &requested);
    abp_put_open(abp_put_name(&out, ABP_M_SUPPORT), '{');
    abp_put_open(abp_put_name(&out, ABP_M_REVISIONS), '[');
    abp_put_value(&out, abp_json_get(blueprint, ABP_M_PROTOCOL_REVISION));
    abp_put_close(&out, ']');
    abp_put_value(abp_put_name(&out, ABP_M_CORE_FIELDS),
                  abp_json_get(blueprint, ABP_M_REQUIRED_CORE_FIELDS));
    put_copy(&out, support, ABP_M_REGISTRY);
    put_copy(&out, support, ABP_M_SCHEMAS);
    abp_put_close(&out, '}');
    abp_put_close(&out, '}');
    return abp_put_finish(&out);
}

abp_status abp_starter_host(const abp_verifier *verifier, const abp_artifact *blueprint,
                            abp_result *result)
{
    if (!result || !verifier || (blueprint && !abp_is_open_blueprint(blueprint)))
        return abp_result_refuse(result,
                                 "a host file is started from a verifier and an open blueprint");
    abp_arena work;
    abp_pass pass;
    abp_result_begin(result, &work, &pass);
    const abp_json *root =
        blueprint ? blueprint->document.root : abp_starter_draft(&work, &abp_blueprint, "");
    if (root)
        abp_output_draft(result, &work, host_file(&work, root, verifier->settings.support));
    if (blueprint && blueprint->evidence.signer_count)
        abp_result_add(
            result,
            &(abp_finding){
                ABP_NOTE,
                .message =
                    "the blueprint is signed, so reconciling it also needs its signers' keys"});
    return abp_result_end(result, ABP_OK, &pass);
}
