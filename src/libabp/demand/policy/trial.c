#include "demand/policy/trial.h"

#include "artifact/source.h"
#include "meaning/plain.h"
#include "report/summary/danger.h"

/* ---- The subjects ---- */

static abp_traits traits_of(const abp_json *root, const abp_json *operation)
{
    abp_traits traits = abp_trait_bit(ABP_TRAIT_APPROVAL, abp_danger_approval(root, operation));
    for (abp_trait_id id = 0; id < ABP_TRAIT_TRIGGER; id++)
        traits |= abp_trait_bits(id, abp_json_get(operation, abp_trait_table[id].member));
    return traits;
}

static abp_buffer subjects_of(abp_arena *arena, const abp_json *root)
{
    abp_buffer all = {.arena = arena};
    for (abp_subject_kind kind = 0; kind < ABP_OF_BLUEPRINT; kind++) {
        ABP_JSON_EACH (item, abp_json_get(root, abp_subjects[kind].list)) {
            abp_subject subject = {kind, item, abp_json_get(item, abp_subjects[kind].key),
                                   traits_of(root, item)};
            abp_buffer_add(&all, &subject, sizeof subject);
        }
    }
    abp_subject whole = {
        ABP_OF_BLUEPRINT, root, NULL,
        abp_trait_bit(ABP_TRAIT_CLASSIFICATION, abp_danger_highest_classification(root)) |
            abp_trait_bits(ABP_TRAIT_TRIGGER, abp_json_get(root, ABP_M_TRIGGERS))};
    abp_buffer_add(&all, &whole, sizeof whole);
    return all;
}

/* ---- The requirements that are no traits ---- */

static bool is_within(const abp_json *declared, const abp_json *required)
{
    if (declared->type != ABP_JSON_OBJECT)
        return abp_json_integer(declared) <= abp_json_integer(required);
    const abp_json *most =
        abp_json_find(required, abp_json_text(abp_json_get(declared, ABP_M_CURRENCY)));
    return most && is_within(abp_json_get(declared, ABP_M_AMOUNT), most);
}

static void hold_ceilings(abp_trial *t)
{
    ABP_EACH (abp_required_ceiling, required, &t->rule->ceilings)
        if (!is_within(t->ceilings[required->position], required->value))
            abp_breaks_ceiling(t, t->ceilings[required->position], required->value);
}

/* What cannot be shown to lie within the required schema breaks the rule. */
static void hold_arguments(abp_trial *t)
{
    const abp_json *declared = abp_json_get(t->subject->value, ABP_M_ARGUMENT_SCHEMA);
    if (abp_is_plainly_within(declared, t->rule->arguments.root))
        return;
    abp_pass *pass = t->hearing->pass;
    abp_arena before = *pass->arena;
    abp_schema schema;
    abp_condition outside[] = {{&schema, true}, {&t->rule->arguments, false}};
    abp_search search = abp_search_new(pass->arena, 0);
    size_t loan = abp_search_borrow(&search, t->steps);
    abp_found found = abp_schema_parse(pass, declared, &schema)
                          ? abp_find_value(&search, outside, ABP_COUNT(outside))
                          : (abp_found){ABP_CANNOT_TELL, NULL};
    t->steps -= abp_search_spent(&search, loan);
    if (found.answer != ABP_NO_VALUE)
        abp_breaks_schema(t, declared, found);
    abp_arena_rewind(pass->arena, &before);
}

/* ---- The rules ---- */

/* A capability that permits every tool permits the named ones too. */
static bool is_selected(const abp_trial *t, const abp_selection *selection)
{
    const abp_subject *subject = t->subject;
    return selection->applies && !(subject->traits & selection->passed_over) &&
           (!selection->names.source || subject->value == t->any_tool ||
            abp_matches_any(&selection->names, abp_json_text(subject->name)));
}

static void hold_requirements(abp_trial *t, const abp_selection *selection)
{
    const abp_policy_rule *rule = t->rule;
    abp_traits broken = t->subject->traits & rule->forbidden;
    for (abp_trait_id id = 0; broken && id < ABP_TRAIT_COUNT; id++)
        if (broken & abp_trait_mask(id))
            abp_breaks_trait(t, id);
    if (selection->required_names.source &&
        !abp_matches_any(&selection->required_names, abp_json_text(t->subject->name)))
        abp_breaks_name(t);
    hold_ceilings(t);
    if (rule->arguments.root)
        hold_arguments(t);
}

static void hold_rule(abp_trial *t, abp_span id, const abp_buffer *subjects)
{
    const abp_policy_rule *rule = t->rule;
    if ((rule->blueprints.source && !abp_matches_any(&rule->blueprints, id)) ||
        (rule->except.source && abp_matches_any(&rule->except, id)))
        return;
    ABP_EACH (abp_subject, subject, subjects) {
        t->subject = subject;
        if (!is_selected(t, &rule->of[subject->kind]))
            continue;
        if (rule->require)
            hold_requirements(t, &rule->of[subject->kind]);
        else
            abp_breaks_denial(t);
    }
}

static bool is_settled(const abp_hearing *h)
{
    return h->pass->arena->exhausted || (h->is_unmet && !h->claim->explains);
}

void abp_demand_policy(abp_hearing *h)
{
    if (!h->demands->policy.size)
        return;
    const abp_json *root = h->claim->root;
    abp_span id = abp_span_of(h->evidence->blueprint_id);
    abp_buffer subjects = subjects_of(h->pass->arena, root);
    abp_trial t = {h, .any_tool = abp_any_tool_of(root), .steps = ABP_STEPS_FOR_A_BLUEPRINT,
                   .breaches.arena = &h->result->arena};
    const abp_json **next = t.ceilings;
    ABP_JSON_EACH (ceiling, abp_json_get(root, ABP_M_CEILINGS))
        *next++ = ceiling;
    ABP_EACH (abp_policy_rule, rule, &h->demands->policy) {
        t.rule = rule;
        if (!is_settled(h))
            hold_rule(&t, id, &subjects);
    }
    abp_tell_breaches(&t);
}
