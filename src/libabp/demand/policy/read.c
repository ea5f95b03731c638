/* From a policy's text to its rules. One that is empty or could never apply is refused. */
#include "demand/policy/policy.h"
#include "demand/setting.h"
#include "meaning/find.h"
#include "json/edit.h"

const abp_subject_words abp_subjects[ABP_SUBJECT_KINDS] = {
    {"capability", ABP_M_CAPABILITIES, ABP_M_CAPABILITY_REQUIREMENTS, ABP_M_OPERATION_FAMILY},
    {"effect", ABP_M_EFFECTS, ABP_M_EFFECT_INTENTS, ABP_M_LOGICAL_OPERATION},
    {.noun = "blueprint"},
};

/* ---- What the grammar cannot say ---- */

#define OF_EITHER                                                                                  \
    {true, true, false}, "this is required of capabilities or effects; select some, or all with "  \
                         "{}"
#define OF_CAPABILITIES                                                                            \
    {true, false, false},                                                                          \
        "only capabilities have this, so the rule must select those, and no effects"
#define OF_BLUEPRINT                                                                               \
    {false, false, true}, "this is required of the whole blueprint, so it needs a rule that "      \
                          "selects no capabilities or effects"

static const struct {
    const char *member;
    bool suits[ABP_SUBJECT_KINDS];
    const char *otherwise;
} requirements[] = {
    {ABP_M_APPROVAL_TRAIT, OF_EITHER},
    {ABP_M_IMPACT_CLASS, OF_EITHER},
    {ABP_M_AUTHORITY_TRAIT, OF_CAPABILITIES},
    {ABP_M_OPERATION_FAMILY, OF_CAPABILITIES},
    {ABP_M_ARGUMENT_SCHEMA, OF_CAPABILITIES},
    {ABP_M_LOGICAL_OPERATION,
     {false, true, false},
     "only effects have this, so the rule must select those, and no capabilities"},
    {ABP_M_CLASSIFICATION_CEILING,
     {true, false, true},
     "effects have no classification, so the rule must select none"},
    {ABP_M_CEILINGS, OF_BLUEPRINT},
    {ABP_M_TRIGGERS, OF_BLUEPRINT},
};

static bool is_about(const abp_json *rule, abp_subject_kind kind)
{
    if (kind != ABP_OF_BLUEPRINT)
        return abp_json_get(rule, abp_subjects[kind].selector) != NULL;
    return !is_about(rule, ABP_OF_CAPABILITY) && !is_about(rule, ABP_OF_EFFECT);
}

static bool check_requirements_suit(abp_pass *pass, const abp_json *rule)
{
    for (size_t i = 0; i < ABP_COUNT(requirements); i++) {
        const abp_json *value =
            abp_json_get(abp_json_get(rule, ABP_M_REQUIRE), requirements[i].member);
        for (abp_subject_kind kind = 0; value && kind < ABP_SUBJECT_KINDS; kind++)
            if (is_about(rule, kind) && !requirements[i].suits[kind])
                return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, value, requirements[i].otherwise);
    }
    return true;
}

/* Only a star can match a star, so a pattern that matches another covers all that the other does.
 */
static bool excepts_all(abp_arena *arena, const abp_json *rule)
{
    const abp_json *chosen = abp_json_get(rule, ABP_M_BLUEPRINTS);
    abp_patterns except = abp_patterns_of(arena, abp_json_get(rule, ABP_M_EXCEPT));
    bool covers_chosen = chosen != NULL;
    ABP_JSON_EACH (pattern, chosen)
        covers_chosen = covers_chosen && abp_matches_any(&except, abp_json_text(pattern));
    return covers_chosen || abp_matches_any(&except, abp_span_of("*/*"));
}

static bool check_rule(abp_pass *pass, const abp_json *rule)
{
    const abp_json *deny = abp_json_get(rule, ABP_M_DENY);
    if (!deny == !abp_json_get(rule, ABP_M_REQUIRE))
        return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, deny ? deny : rule,
                           deny ? "a rule has either require or deny, and this has both"
                                : "a rule needs either require, or \"deny\": true");
    if (excepts_all(pass->arena, rule))
        return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, abp_json_get(rule, ABP_M_EXCEPT),
                           "this excepts every id that the rule is for, so it would never apply");
    return check_requirements_suit(pass, rule);
}

/* With a letter for each star, and a slash for one of them if it has none, it must be an id. */
static bool could_match_an_id(abp_span pattern)
{
    enum { ROOM = 3 * 512 };
    char id[ROOM];
    size_t size = 0;
    bool has_slash = abp_span_contains(pattern, "/");
    for (size_t i = 0; i < pattern.size; i++) {
        bool is_star = pattern.data[i] == '*';
        id[size++] = (char)(is_star ? 'a' : pattern.data[i]);
        if (is_star && !has_slash) {
            id[size++] = '/';
            id[size++] = 'a';
            has_slash = true;
        }
    }
    return abp_rule_admits(ABP_RULE_QUALIFIED_NAME, (abp_span){id, size});
}

static bool check_id_pattern(abp_pass *pass, const abp_json *value)
{
    return could_match_an_id(abp_json_text(value)) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, value,
                       "no id could match this; write producer/name in lower case, with * for any "
                       "part, as in com.example/*");
}

/* Schemas are compared in canonical form, in which equal values have equal text. */
static bool read_schema(abp_pass *pass, const abp_json *value, abp_schema *schema)
{
    const abp_json *canonical = abp_json_normalize(pass->arena, value);
    if (!canonical || !abp_schema_parse(pass, canonical, schema))
        return false;
    abp_arena before = *pass->arena;
    abp_search search = abp_search_new(pass->arena, 0);
    abp_search_borrow(&search, 0);
    abp_answer refused = abp_find_value(&search, &(abp_condition){schema, false}, 1).answer;
    abp_arena_rewind(pass->arena, &before);
    return refused != ABP_NO_VALUE ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, value,
                       "this schema accepts every value, so it would have no effect");
}

static const abp_bindings bindings = {
    ABP_SCALAR_BINDINGS,
    [ABP_RULE_POLICY_RULES] = ABP_BIND(.unique_by = ABP_M_NAME),
    [ABP_RULE_POLICY_RULE] = ABP_BIND(.after = check_rule),
    [ABP_RULE_ID_PATTERN] = ABP_BIND(.value = check_id_pattern),
    [ABP_RULE_REQUIREMENT] = ABP_BIND(.after = abp_check_not_empty),
    [ABP_RULE_REQUIRED_CEILINGS] = ABP_BIND(.after = abp_check_not_empty),
    [ABP_RULE_COST_LIMITS] = ABP_BIND(.after = abp_check_not_empty),
};

/* ---- Making a rule ready ---- */

static abp_selection selection_of(abp_arena *arena, const abp_json *rule, abp_subject_kind kind)
{
    const abp_subject_words *words = &abp_subjects[kind];
    if (kind == ABP_OF_BLUEPRINT)
        return (abp_selection){.applies = is_about(rule, kind)};
    const abp_json *selector = abp_json_get(rule, words->selector);
    return (abp_selection){
        selector != NULL, abp_traits_outside(selector),
        abp_patterns_of(arena, abp_json_get(selector, words->key)),
        abp_patterns_of(arena, abp_json_get(abp_json_get(rule, ABP_M_REQUIRE), words->key))};
}

static abp_buffer ceilings_of(abp_arena *arena, const abp_json *required)
{
    const abp_rule *all = &abp_rules[ABP_RULE_CEILINGS];
    abp_buffer ceilings = {.arena = arena};
    for (size_t position = 0; position < all->field_count; position++) {
        const abp_json *value =
            abp_json_find(required, all->fields[all->fields[position].sorted].name);
        if (value)
            abp_buffer_add(&ceilings, &(abp_required_ceiling){position, value},
                           sizeof(abp_required_ceiling));
    }
    return ceilings;
}

static bool prepare(abp_pass *pass, const abp_json *source, abp_policy_rule *rule)
{
    const abp_json *require = abp_json_get(source, ABP_M_REQUIRE);
    *rule = (abp_policy_rule){source,
                              abp_patterns_of(pass->arena, abp_json_get(source, ABP_M_BLUEPRINTS)),
                              abp_patterns_of(pass->arena, abp_json_get(source, ABP_M_EXCEPT)),
                              .require = require,
                              .forbidden = abp_traits_outside(require),
                              .ceilings =
                                  ceilings_of(pass->arena, abp_json_get(require, ABP_M_CEILINGS))};
    for (abp_subject_kind kind = 0; kind < ABP_SUBJECT_KINDS; kind++)
        rule->of[kind] = selection_of(pass->arena, source, kind);
    const abp_json *schema = abp_json_get(require, ABP_M_ARGUMENT_SCHEMA);
    return !schema || read_schema(pass, schema, &rule->arguments);
}

bool abp_policy_read(abp_pass *pass, abp_span text, abp_buffer *policy)
{
    abp_document file;
    if (!abp_setting_parse(pass, text, &file) ||
        !abp_walk(pass, bindings, ABP_RULE_POLICY_FILE, file.root))
        return false;
    ABP_JSON_EACH (source, abp_json_get(file.root, ABP_M_RULES)) {
        abp_policy_rule *rule = abp_buffer_extend(policy, sizeof *rule);
        if (!rule || !prepare(pass, source, rule))
            return false;
    }
    return true;
}
