/* Holding one value against the schemas that a blueprint declares for it. */
#include "abp/check.h"
#include "demand/demand.h"
#include "report/breach.h"
#include "report/page/phrase.h"
#include "report/report.h"
#include "result/artifact.h"

typedef struct use_rule {
    const char *word;
    const char *noun;
    const char *list; /* the blueprint's member, */
    const char *key;  /* and those of each item in it */
    const char *schema;
} use_rule;

static const use_rule uses[] = {
    [ABP_FOR_CALL] = {"call", "capability", ABP_M_CAPABILITY_REQUIREMENTS, ABP_M_OPERATION_FAMILY,
                      ABP_M_ARGUMENT_SCHEMA},
    [ABP_FOR_RESULT] = {"result", "capability", ABP_M_CAPABILITY_REQUIREMENTS,
                        ABP_M_OPERATION_FAMILY, ABP_M_RESULT_SCHEMA},
    [ABP_FOR_INPUT] = {"input", "input port", ABP_M_INPUT_PORTS, ABP_M_NAME, ABP_M_SCHEMA},
    [ABP_FOR_OUTPUT] = {"output", "output port", ABP_M_OUTPUT_PORTS, ABP_M_NAME, ABP_M_SCHEMA},
};

typedef struct check {
    abp_pass pass;
    abp_result *result;
    const abp_json *blueprint;
    abp_use use;
    const char *name;
    abp_text text;
    abp_document value;
    size_t told; /* breaches so far */
} check;

/* A tool's result may be one long string or list, so only the limits on the whole are kept. */
static bool read_value(check *c)
{
    abp_limits limits = abp_protocol_limits;
    limits.most[ABP_LIMIT_STRING] = limits.most[ABP_LIMIT_ITEMS] = limits.most[ABP_LIMIT_MEMBERS] =
        ABP_MAX_SIZE;
    return abp_json_parse_typed(&c->pass, c->text.text, &limits, &c->value);
}

static abp_status lack_declaration(check *c)
{
    abp_arena *arena = c->pass.arena;
    const use_rule *rule = &uses[c->use];
    abp_span name = abp_span_of(c->name);
    abp_index names = abp_json_index_by(arena, abp_json_get(c->blueprint, rule->list), rule->key);
    abp_finding finding =
        abp_shortfall("undeclared", abp_format(arena, "the blueprint declares no %s %s", rule->noun,
                                               abp_phrase_name(arena, name)));
    const char *meant = abp_suggest_key(&names, name);
    finding.help = meant ? meant : finding.help;
    abp_result_add(c->result, &finding);
    c->pass.denial.reason = "the blueprint declares nothing of this name";
    return ABP_UNMET;
}

static void tell(check *c, const abp_schema *schema, const char *origin)
{
    abp_arena *arena = c->pass.arena;
    abp_breaches breaches;
    abp_find_breaches(&(abp_evaluation){arena, schema, .instance = c->value.root}, &breaches);
    for (size_t i = 0; i < breaches.count && c->told < ABP_MOST_BREACHES; i++) {
        abp_finding finding = abp_explain_breach(arena, &c->text, schema, &breaches.at[i]);
        bool is_last = ++c->told == ABP_MOST_BREACHES || i + 1 == breaches.count;
        bool has_more = breaches.has_more || c->told == ABP_MOST_BREACHES;
        finding.severity = ABP_SHORTFALL;
        finding.rule = "schema";
        finding.message = abp_format(arena, "%s%s%s", finding.message, origin,
                                     is_last && has_more ? " (there may be more faults)" : "");
        abp_result_add(c->result, &finding);
    }
}

/* The validator alone decides. The search for every breach only words its answer. */
static bool meets(check *c, const abp_json *root, const char *origin)
{
    abp_schema schema;
    if (!abp_schema_parse(&c->pass, root, &schema))
        return false;
    if (abp_instance_check(&c->pass, &schema, c->value.root))
        return true;
    tell(c, &schema, origin);
    return false;
}

static bool meets_assertions(check *c)
{
    bool meets_all = true;
    ABP_JSON_EACH (assertion, abp_json_get(c->blueprint, ABP_M_EVALUATION_ASSERTIONS))
        if (c->told < ABP_MOST_BREACHES && abp_json_text_is(abp_asserted_port(assertion), c->name))
            meets_all &= meets(c, abp_json_get(assertion, ABP_M_SCHEMA), ", by an assertion");
    return meets_all;
}

static const char *trait(const check *c, const abp_json *capability, const char *member)
{
    return abp_arena_copy(c->pass.arena, abp_json_text(abp_json_get(capability, member))).data;
}

static abp_status judge(check *c)
{
    const use_rule *rule = &uses[c->use];
    abp_checked *checked = &c->result->found.checked;
    *checked =
        (abp_checked){rule->word, .name = abp_arena_copy(c->pass.arena, abp_span_of(c->name)).data};
    const abp_json *declared = NULL;
    ABP_JSON_EACH (item, abp_json_get(c->blueprint, rule->list))
        declared = abp_json_text_is(abp_json_get(item, rule->key), c->name) ? item : declared;
    if (!declared)
        return lack_declaration(c);
    if (c->use == ABP_FOR_CALL) {
        checked->approval = trait(c, declared, ABP_M_APPROVAL_TRAIT);
        checked->authority = trait(c, declared, ABP_M_AUTHORITY_TRAIT);
    }
    bool is_met = meets(c, abp_json_get(declared, rule->schema), "");
    if (c->use == ABP_FOR_OUTPUT)
        is_met &= meets_assertions(c);
    return is_met ? ABP_OK : ABP_UNMET;
}

abp_status abp_check_value(const abp_artifact *blueprint, abp_use use, const char *name,
                           const void *value, size_t size, abp_result *result)
{
    if (!result || !abp_is_open_blueprint(blueprint))
        return abp_result_refuse(result, "values are checked only against an open blueprint");
    if ((size_t)use >= ABP_COUNT(uses) || !name || (!value && size))
        return abp_result_refuse(result, "a check needs a known use, a name and a value");
    check c = {.result = result,
               .blueprint = blueprint->document.root,
               .use = use,
               .name = name,
               .text = {{value, size}, .role = ABP_SETTING_TEXT}};
    abp_result_clear(result);
    abp_pass_init(&c.pass, &result->arena);
    if (!read_value(&c))
        return abp_result_finish(result, abp_add_denial(result, ABP_BAD_ARGUMENT, &c.pass, &c.text),
                                 &c.pass);
    result->found.evidence = abp_evidence_copy(&result->arena, &blueprint->evidence);
    return abp_result_finish(result, judge(&c), &c.pass);
}
