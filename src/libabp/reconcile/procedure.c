#include "reconcile/procedure.h"

#include "artifact/checks.h"
#include "reconcile/compatibility.h"
#include "json/canonical.h"

enum { MOST_DOCUMENTS = 1024 };

/* ---- The shape of the inputs ---- */

bool abp_check_document_count(abp_pass *pass, const abp_json *value)
{
    return (value->type == ABP_JSON_OBJECT && value->size <= MOST_DOCUMENTS) ||
           abp_deny_at(pass, ABP_INVALID_CARDINALITY, value,
                       "expected an object of at most 1,024 documents");
}

static bool check_later(abp_pass *pass, const abp_json *value)
{
    (void)pass;
    (void)value;
    return true;
}

static bool check_object(abp_pass *pass, const abp_json *value)
{
    return value->type == ABP_JSON_OBJECT ||
           abp_deny_at(pass, ABP_INVALID_TYPE, value, "expected an object");
}

static const abp_bindings bindings = {
    ABP_SCALAR_BINDINGS,
    [ABP_RULE_BUILD_IDENTITY] = ABP_BIND(.instead = check_later),
    [ABP_RULE_INSTANCE] = ABP_BIND(.instead = check_object),
    [ABP_RULE_CHILD_TEXT] = ABP_BIND(.instead = check_later),
    [ABP_RULE_HOST_DOCUMENTS] = ABP_BIND(.instead = abp_check_document_count),
};

/* What is wrong inside a build, an instance, a child or a document is found by the stage for it. */
static bool check_inputs(abp_pass *pass, const abp_json *inputs)
{
    return abp_walk(pass, bindings, ABP_RULE_PROCEDURE_INPUTS, inputs) ||
           abp_deny(pass, ABP_INVALID_TYPE, 0, "the procedure inputs have the wrong shape") ||
           abp_within(pass, "inputs");
}

/* ---- The inventory ---- */

/* The member of `a` with the least name, in byte order, that `b` lacks or has another value for. */
static const abp_json *least_difference(abp_arena *arena, const abp_json *a, const abp_json *b)
{
    const abp_json *least = NULL;
    ABP_JSON_EACH (member, a)
        if ((!least || abp_span_compare(abp_json_name(member), abp_json_name(least)) < 0) &&
            !abp_json_equal(arena, member, abp_json_find(b, abp_json_name(member))))
            least = member;
    return least;
}

/* The two values differ. The subject is the way to their first difference, through objects only. */
static bool deny_difference(abp_pass *pass, const abp_json *declared, const abp_json *observed)
{
    const abp_json *first = NULL;
    if (declared->type == ABP_JSON_OBJECT && abp_json_is(observed, ABP_JSON_OBJECT)) {
        const abp_json *extra = least_difference(pass->arena, observed, declared);
        first = least_difference(pass->arena, declared, observed);
        if (extra && (!first || abp_span_compare(abp_json_name(extra), abp_json_name(first)) < 0))
            return abp_deny_at(pass, ABP_BINDING_INCOMPLETE, declared,
                               "the host observed a member that is not declared") ||
                   abp_within_span(pass, abp_json_name(extra));
    }
    if (!first)
        return abp_deny_at(pass, ABP_BINDING_INCOMPLETE, declared,
                           "the host observed something else than is declared here");
    return deny_difference(pass, first, abp_json_find(observed, abp_json_name(first))) ||
           abp_within_span(pass, abp_json_name(first));
}

static bool check_pair(abp_pass *pass, const abp_index *observed, const abp_json *instance)
{
    const abp_entry *match =
        abp_index_find(observed, abp_json_text(abp_json_get(instance, ABP_M_ID)));
    if (!match || abp_index_has_twin(observed, match))
        return abp_deny_at(pass, ABP_BINDING_INCOMPLETE, instance,
                           "the inventory needs exactly one observation with this id");
    return abp_json_equal(pass->arena, instance, match->value) ||
           deny_difference(pass, instance, match->value);
}

static bool check_pairs(abp_pass *pass, const abp_json *instances, const abp_json *observations)
{
    if (abp_json_count(observations) != abp_json_count(instances))
        return abp_deny_at(pass, ABP_BINDING_INCOMPLETE, instances,
                           "the inventory has more or fewer instances than are declared");
    abp_index observed = abp_json_index_by(pass->arena, observations, ABP_M_ID);
    ABP_JSON_EACH (instance, instances)
        if (!check_pair(pass, &observed, instance))
            return abp_within_named(pass, instance, ABP_M_ID);
    return true;
}

static bool check_inventory(abp_pass *pass, const abp_declaration *declared, const abp_json *inputs)
{
    const abp_json *inventory = abp_json_get(inputs, ABP_M_INVENTORY);
    const abp_json *own =
        abp_json_get(declared->deployment->document.root, ABP_M_DEPLOYMENT_DIGEST);
    if (!abp_json_equal(pass->arena, abp_json_get(inventory, ABP_M_MANIFEST_DIGEST), own))
        return abp_deny_at(pass, ABP_BINDING_INCOMPLETE, own,
                           "the inventory was taken for another deployment");
    if (!abp_json_equal(pass->arena, abp_json_get(inventory, ABP_M_ATTEMPT),
                        abp_json_get(inputs, ABP_M_ATTEMPT)))
        return abp_deny_at(pass, ABP_BINDING_INCOMPLETE, declared->instances,
                           "the inventory was taken for another attempt");
    return check_pairs(pass, declared->instances, abp_json_get(inventory, ABP_M_INSTANCES)) ||
           abp_within(pass, ABP_M_INSTANCES);
}

bool abp_procedure_verify(abp_pass *pass, const abp_sealed *deployment, const abp_json *inputs,
                          abp_procedure *procedure)
{
    const abp_json *builds = abp_json_get(abp_json_get(inputs, ABP_M_INVENTORY), ABP_M_BUILDS);
    abp_declaration *declared = &procedure->declared;
    abp_documents documents;
    pass->stage = ABP_STAGE_BIND;
    *procedure = (abp_procedure){.inputs = inputs, .edges = {.arena = pass->arena}};
    return check_inputs(pass, inputs) &&
           abp_declaration_read(pass, deployment, abp_json_get(inputs, ABP_M_ACCEPTED_PROFILES),
                                declared) &&
           abp_documents_open(pass->arena, abp_json_get(inputs, ABP_M_DOCUMENTS), &documents) &&
           abp_documents_check(pass, &documents, declared) &&
           abp_compatibility_check(pass, deployment->document.root, builds) &&
           abp_composition_check(pass, declared, abp_json_get(inputs, ABP_M_CHILDREN), &documents,
                                 &procedure->edges) &&
           (check_inventory(pass, declared, inputs) || abp_within(pass, ABP_M_INVENTORY));
}

/* The edges are in the order of a walk, so the last of the root's is the way to a deeper one. */
const abp_json *abp_retired_member(const abp_procedure *procedure)
{
    const abp_edge *edges = (const void *)procedure->edges.data;
    const abp_json *member = NULL;
    for (size_t i = 0; i < procedure->edges.size / sizeof *edges; i++) {
        member = edges[i].parent == edges[0].parent ? edges[i].member : member;
        if (abp_is_retired(edges[i].child))
            return member;
    }
    return NULL;
}
