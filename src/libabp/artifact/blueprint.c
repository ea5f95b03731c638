/* What grammar/blueprint.cddl cannot say about a blueprint. */
#include "artifact/checks.h"
#include "artifact/extensions.h"
#include "artifact/sealed.h"
#include "artifact/signature.h"
#include "rules/predicate.h"

/* The root members that refer to one another, and the names of all ports. */
typedef struct scope {
    const abp_json *capabilities, *assertions, *inputs, *outputs, *contract;
    abp_index ports;
} scope;

static bool check_core_fields(abp_pass *pass, const abp_json *fields)
{
    return abp_check_core_fields(pass, &abp_blueprint, fields);
}

static bool check_signature(abp_pass *pass, const abp_json *entry)
{
    return abp_signature_check_for(pass, entry, abp_blueprint.name);
}

static bool check_assertion_limits(abp_pass *pass, const abp_json *assertion)
{
    return !abp_json_get(assertion, ABP_M_PARAMETER) || abp_json_get(assertion, ABP_M_MINIMUM) ||
           abp_json_get(assertion, ABP_M_MAXIMUM) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, assertion,
                       "a parameter_bound needs a minimum, a maximum or both");
}

ABP_HOT bool is_declared(const abp_json *list, const char *key, const abp_json *name)
{
    ABP_JSON_EACH (item, list)
        if (abp_span_equal(abp_json_text(abp_json_get(item, key)), abp_json_text(name)))
            return true;
    return false;
}

static bool check_port(abp_pass *pass, const scope *known, const abp_json *name)
{
    return abp_index_find(&known->ports, abp_json_text(name)) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, name, "no port has this name");
}

static bool check_predicate(abp_pass *pass, const scope *known, const abp_json *predicate)
{
    return abp_predicate_check(pass, predicate, &known->ports);
}

static bool check_family(abp_pass *pass, const scope *known, const abp_json *name)
{
    return is_declared(known->capabilities, ABP_M_OPERATION_FAMILY, name) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, name,
                       "no capability has this operation_family");
}

static bool check_member(abp_pass *pass, const scope *known, const abp_json *name)
{
    (void)known;
    return abp_is_covered_member(&abp_blueprint, abp_json_text(name)) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, name,
                       "expected the name of a root member that the digest covers");
}

/* The other kinds may name what the blueprint does not declare: forbidding it, for one. */
static const struct {
    abp_span kind;
    const char *operand;
    bool (*check)(abp_pass *pass, const scope *known, const abp_json *operand);
} references[] = {
    {ABP_SPAN_INIT("output_schema"), ABP_M_PORT, check_port},
    {ABP_SPAN_INIT("deterministic_predicate"), ABP_M_PREDICATE, check_predicate},
    {ABP_SPAN_INIT("required_capability_use"), ABP_M_OPERATION_FAMILY, check_family},
    {ABP_SPAN_INIT("approval_expected"), ABP_M_OPERATION_FAMILY, check_family},
    {ABP_SPAN_INIT("provenance_tie_out"), ABP_M_MEMBER, check_member},
};

static bool check_references(abp_pass *pass, const scope *known, const abp_json *assertion)
{
    abp_span kind = abp_json_text(abp_json_get(assertion, ABP_M_KIND));
    for (size_t i = 0; i < ABP_COUNT(references); i++)
        if (abp_span_equal(kind, references[i].kind))
            return references[i].check(pass, known, abp_json_get(assertion, references[i].operand));
    return true;
}

static void add_port_names(abp_index *names, const abp_json *ports)
{
    ABP_JSON_EACH (port, ports) {
        const abp_json *name = abp_json_get(port, ABP_M_NAME);
        abp_index_add(names, abp_json_text(name), name);
    }
}

static bool check_assertions(abp_pass *pass, scope *known)
{
    known->ports =
        abp_index_new(pass->arena, abp_json_count(known->inputs) + abp_json_count(known->outputs));
    add_port_names(&known->ports, known->inputs);
    add_port_names(&known->ports, known->outputs);
    if (!abp_index_sort(&known->ports))
        return false;
    const abp_entry *repeat = abp_index_repeat(&known->ports);
    if (repeat)
        return abp_deny_at(pass, ABP_INVALID_CARDINALITY, repeat->value,
                           "an input port has the same name as this output port");
    ABP_JSON_EACH (assertion, known->assertions)
        if (!check_references(pass, known, assertion))
            return false;
    return true;
}

static bool check_across_members(abp_pass *pass, const abp_json *root)
{
    scope known = {0};
    ABP_JSON_EACH (member, root) {
        abp_json_pick(member, ABP_M_CAPABILITY_REQUIREMENTS, &known.capabilities);
        abp_json_pick(member, ABP_M_EVALUATION_ASSERTIONS, &known.assertions);
        abp_json_pick(member, ABP_M_INPUT_PORTS, &known.inputs);
        abp_json_pick(member, ABP_M_OUTPUT_PORTS, &known.outputs);
        abp_json_pick(member, ABP_M_OUTPUT_CONTRACT, &known.contract);
    }
    if (!check_assertions(pass, &known))
        return abp_within(pass, ABP_M_EVALUATION_ASSERTIONS);
    const abp_json *port = abp_json_get(known.contract, ABP_M_PORT);
    return is_declared(known.outputs, ABP_M_NAME, port) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, port, "no output port has this name") ||
           abp_within(pass, ABP_M_OUTPUT_CONTRACT);
}

static const abp_bindings bindings = {
    ABP_SCALAR_BINDINGS,
    ABP_EXTENSION_BINDINGS,
    [ABP_RULE_BLUEPRINT] = ABP_BIND(.after = check_across_members),
    [ABP_RULE_CAPABILITIES] = ABP_BIND(.unique_by = ABP_M_OPERATION_FAMILY),
    [ABP_RULE_EFFECTS] = ABP_BIND(.unique_by = ABP_M_LOGICAL_OPERATION),
    [ABP_RULE_PORTS] = ABP_BIND(.unique_by = ABP_M_NAME),
    [ABP_RULE_TRIGGERS] = ABP_BIND(.unique = true),
    [ABP_RULE_CORE_FIELDS] = ABP_BIND(.unique = true, .value = check_core_fields),
    [ABP_RULE_ASSERTION] =
        ABP_BIND(.in_turn = true, .one_subject = true, .after = check_assertion_limits),
    [ABP_RULE_OPERAND_NAME] = ABP_BIND(.value_code = ABP_INVALID_TYPE),
    [ABP_RULE_OPERAND_LIMIT] = ABP_BIND(.value_code = ABP_INVALID_TYPE),
    [ABP_RULE_SIGNATURES] = ABP_BIND(.value = abp_check_signers_differ),
    [ABP_RULE_SIGNATURE_ENTRY] = ABP_BIND(.instead = check_signature),
    [ABP_RULE_ATTESTATIONS] = ABP_BIND(.value = abp_check_attestations),
};

const abp_sealed_kind abp_blueprint = {
    .name = "blueprint",
    .rule = ABP_RULE_BLUEPRINT,
    .bindings = bindings,
    .digest_member = ABP_M_CONTENT_DIGEST,
    .domain = ABP_DOMAIN_BLUEPRINT,
    .lenient_members =
        ABP_WORDS(ABP_M_CAPABILITY_REQUIREMENTS, ABP_M_EFFECT_INTENTS, ABP_M_EVALUATION_ASSERTIONS,
                  ABP_M_INPUT_PORTS, ABP_M_OUTPUT_PORTS),
};
