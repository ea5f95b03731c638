#include "grammar/walk.h"

#include "json/canonical.h"

typedef struct walker {
    abp_pass *pass;
    const abp_binding *const *bindings;
    bool is_hasty; /* it has to find whether there is a fault, but not which is first */
} walker;

typedef bool step(const walker *w, abp_rule_id id, const abp_json *value);

static const struct {
    abp_json_type type;
    const char *reason;
} forms[] = {
    [ABP_FORM_BOOLEAN] = {ABP_JSON_BOOLEAN, "expected true or false"},
    [ABP_FORM_INTEGER] = {ABP_JSON_NUMBER, "expected an integer in plain digits, below 2^53"},
    [ABP_FORM_NUMBER] = {ABP_JSON_NUMBER, "expected a number"},
    [ABP_FORM_TEXT] = {ABP_JSON_STRING, "expected a string"},
    [ABP_FORM_ARRAY] = {ABP_JSON_ARRAY, "expected an array"},
    [ABP_FORM_TABLE] = {ABP_JSON_OBJECT, "expected an object"},
    [ABP_FORM_MAP] = {ABP_JSON_OBJECT, "expected an object"},
    [ABP_FORM_VARIANT] = {ABP_JSON_OBJECT, "expected an object"},
};

static step check_whole;

static inline const abp_binding *bound(const walker *w, abp_rule_id id)
{
    return abp_binding_of(w->bindings, id);
}

bool abp_deny_missing_member(abp_pass *pass, const abp_json *object, abp_span name)
{
    return abp_deny_at(pass, ABP_MISSING_REQUIRED_FIELD, object, "a required member is missing") ||
           abp_within_span(pass, name);
}

bool abp_deny_unknown_member(abp_pass *pass, const abp_rule *map, const abp_json *member)
{
    return abp_deny_at(pass, ABP_UNKNOWN_MEMBER, member,
                       "the object has no member with this name") ||
           abp_with_choices(pass, map->words);
}

/* ---- The passes over one value ---- */

static inline bool check_type(const walker *w, abp_rule_id id, const abp_json *value)
{
    const abp_rule *rule = &abp_rules[id];
    bool fits =
        rule->form == ABP_FORM_INTEGER ? value->integer : value->type == forms[rule->form].type;
    if (fits || rule->form == ABP_FORM_ANY || (rule->nullable && value->type == ABP_JSON_NULL))
        return true;
    return abp_deny_at(w->pass, ABP_INVALID_TYPE, value, forms[rule->form].reason);
}

static inline bool meets_constraints(abp_rule_id id, const abp_json *value)
{
    const abp_rule *rule = &abp_rules[id];
    switch (rule->form) {
    case ABP_FORM_TEXT:
        return abp_rule_admits(id, abp_json_text(value));
    case ABP_FORM_INTEGER:
        return (rule->least <= 1 && value->data[0] > '0') || abp_json_integer(value) >= rule->least;
    case ABP_FORM_NUMBER:
        return rule->least == INT64_MIN || abp_json_number(value) >= (double)rule->least;
    case ABP_FORM_BOOLEAN:
        return abp_json_is_true(value) ? rule->most == 1 : rule->least == 0;
    default:
        return true;
    }
}

ABP_COLD static bool deny_constraint(const walker *w, abp_rule_id id, const abp_json *value)
{
    abp_code own = bound(w, id)->value_code;
    abp_code code = own != ABP_NO_CODE ? own : ABP_INVALID_CONSTRAINT;
    return abp_deny_at(w->pass, code, value, abp_rules[id].expectation) ||
           abp_with_choices(w->pass, abp_rules[id].words);
}

static inline bool check_value(const walker *w, abp_rule_id id, const abp_json *value)
{
    if (value->type == ABP_JSON_NULL && abp_rules[id].nullable)
        return true;
    if (!meets_constraints(id, value))
        return deny_constraint(w, id, value);
    return !bound(w, id)->value || bound(w, id)->value(w->pass, value);
}

static inline bool check_count(const walker *w, abp_rule_id id, const abp_json *value)
{
    const abp_rule *rule = &abp_rules[id];
    const abp_binding *binding = bound(w, id);
    if (rule->form != ABP_FORM_ARRAY || value->type != ABP_JSON_ARRAY)
        return true;
    if (value->size < rule->least || value->size > rule->most)
        return abp_deny_at(w->pass, ABP_INVALID_CARDINALITY, value, rule->expectation);
    if (value->size < 2 || (!binding->unique && !binding->unique_by))
        return true;
    const abp_json *repeat = abp_json_find_repeat(w->pass->arena, value, binding->unique_by);
    return !repeat || abp_deny_at(w->pass, ABP_INVALID_CARDINALITY, repeat,
                                  "an earlier item has the same value, which must be unique");
}

/* ---- Descent ---- */

static bool check_items(const walker *w, const abp_rule *rule, const abp_json *array)
{
    size_t index = 0;
    ABP_JSON_EACH (item, array) {
        if (!check_whole(w, rule->item, item))
            return abp_within_item(w->pass, index);
        index++;
    }
    return true;
}

static bool check_table(const walker *w, const abp_rule *rule, const abp_json *object)
{
    ABP_JSON_EACH (member, object) {
        if (!abp_rule_admits(rule->key, abp_json_name(member)))
            return deny_constraint(w, rule->key, member);
        if (!check_whole(w, rule->item, member))
            return abp_within_span(w->pass, abp_json_name(member));
    }
    return true;
}

/* The search for each name starts where the last ended, so sorted members are found at once. */
static bool match_members(const walker *w, const abp_rule *rule, const abp_json *object,
                          const abp_json *found[ABP_MAX_FIELDS])
{
    size_t position = 0;
    ABP_JSON_EACH (member, object) {
        size_t field;
        size_t tries = 0;
        do {
            if (tries++ == rule->field_count)
                return abp_deny_unknown_member(w->pass, rule, member);
            field = rule->fields[position].sorted;
            position = position + 1 == rule->field_count ? 0 : position + 1;
        } while (!abp_span_equal(rule->fields[field].name, abp_json_name(member)));
        found[field] = member;
    }
    for (size_t i = 0; i < rule->field_count; i++)
        if (!found[i] && !rule->fields[i].optional)
            return abp_deny_missing_member(w->pass, object, rule->fields[i].name);
    return true;
}

static bool check_inside(const walker *w, abp_rule_id id, const abp_json *value);

static bool within_field(const walker *w, const abp_field *field)
{
    if (bound(w, field->rule)->one_subject)
        abp_without_subject(w->pass);
    return abp_within_span(w->pass, field->name);
}

/* One pass over an object's members. An early member takes its turn in the value pass alone. */
static inline bool run_pass(const walker *w, const abp_rule *rule, const abp_json *const *found,
                            step *check)
{
    for (size_t i = 0; i < rule->field_count; i++) {
        const abp_field *field = &rule->fields[i];
        const abp_binding *binding = bound(w, field->rule);
        bool passed = true;
        if (!found[i])
            continue;
        if (!binding->early && !binding->instead)
            passed = check(w, field->rule, found[i]);
        else if (check == (binding->early ? check_value : check_inside))
            passed = check_whole(w, field->rule, found[i]);
        if (!passed)
            return within_field(w, field);
    }
    return true;
}

static bool passes_in_sorted_order(const walker *w, const abp_rule *rule, const abp_json *object);
static bool passes_as_array(const walker *w, abp_rule_id id, const abp_json *array);

/* For the hasty walk: each usual sort of value goes straight to the one check that it needs. */
ABP_HOT bool passes(const walker *w, abp_rule_id id, const abp_json *value)
{
    const abp_rule *rule = &abp_rules[id];
    const abp_binding *binding = w->bindings[id];
    if (binding && (binding->instead || binding->after))
        return check_whole(w, id, value);
    abp_check *named = binding ? binding->value : NULL;
    if (rule->form == ABP_FORM_TEXT && value->type == ABP_JSON_STRING)
        return abp_rule_admits(id, abp_json_text(value)) && (!named || named(w->pass, value));
    if (named)
        return rule->form == ABP_FORM_ANY && value->type != ABP_JSON_NULL
                   ? named(w->pass, value)
                   : check_whole(w, id, value);
    if (rule->form == ABP_FORM_INTEGER && value->integer)
        return meets_constraints(id, value);
    if (rule->form == ABP_FORM_MAP && value->type == ABP_JSON_OBJECT)
        return passes_in_sorted_order(w, rule, value);
    if (rule->form == ABP_FORM_ARRAY && value->type == ABP_JSON_ARRAY)
        return passes_as_array(w, id, value);
    return check_whole(w, id, value);
}

static bool passes_as_array(const walker *w, abp_rule_id id, const abp_json *array)
{
    if (!check_count(w, id, array))
        return false;
    ABP_JSON_EACH (item, array)
        if (!passes(w, abp_rules[id].item, item))
            return false;
    return true;
}

/* Members that pass in any order pass in the protocol's. Here both lists are in canonical order. */
static bool passes_in_sorted_order(const walker *w, const abp_rule *rule, const abp_json *object)
{
    const abp_json *member = abp_json_first(object);
    const abp_json *end = abp_json_next(object);
    const abp_field *fields = rule->fields;
    for (const abp_field *rank = fields, *last = fields + rule->field_count; rank != last; rank++) {
        const abp_field *field = &fields[rank->sorted];
        if (member != end && abp_span_equal(field->name, abp_json_name(member))) {
            if (!passes(w, field->rule, member))
                return false;
            member = abp_json_next(member);
        } else if (!field->optional) {
            return false;
        }
    }
    return member == end;
}

ABP_APART static bool check_map_in_passes(const walker *w, const abp_rule *rule, bool in_turn,
                                          const abp_json *object)
{
    const abp_json *found[ABP_MAX_FIELDS] = {NULL};
    if (!match_members(w, rule, object, found))
        return false;
    if (!in_turn)
        return run_pass(w, rule, found, check_type) && run_pass(w, rule, found, check_value) &&
               run_pass(w, rule, found, check_count) && run_pass(w, rule, found, check_inside);
    for (size_t i = 0; i < rule->field_count; i++)
        if (found[i] && !check_whole(w, rule->fields[i].rule, found[i]))
            return within_field(w, &rule->fields[i]);
    return true;
}

static bool check_map(const walker *w, const abp_rule *rule, bool in_turn, const abp_json *object)
{
    return w->is_hasty ? passes_in_sorted_order(w, rule, object)
                       : check_map_in_passes(w, rule, in_turn, object);
}

static bool check_variant(const walker *w, abp_rule_id id, const abp_json *object)
{
    const abp_rule *rule = &abp_rules[id];
    const abp_field *tag_field = &abp_rules[rule->fields[0].rule].fields[0];
    const abp_json *tag = abp_json_find(object, tag_field->name);
    if (!tag)
        return abp_deny_missing_member(w->pass, object, tag_field->name);
    if (!check_type(w, tag_field->rule, tag))
        return within_field(w, tag_field);
    int chosen = abp_rule_rank(id, abp_json_text(tag));
    if (chosen < 0)
        return deny_constraint(w, id, tag) || within_field(w, tag_field);
    return check_map(w, &abp_rules[rule->fields[chosen].rule], bound(w, id)->in_turn, object);
}

static bool check_children(const walker *w, abp_rule_id id, const abp_json *value)
{
    const abp_rule *rule = &abp_rules[id];
    switch (rule->form) {
    case ABP_FORM_ARRAY:
        return check_items(w, rule, value);
    case ABP_FORM_TABLE:
        return check_table(w, rule, value);
    case ABP_FORM_MAP:
        return check_map(w, rule, bound(w, id)->in_turn, value);
    case ABP_FORM_VARIANT:
        return check_variant(w, id, value);
    default:
        return true;
    }
}

static inline bool check_inside(const walker *w, abp_rule_id id, const abp_json *value)
{
    if (value->type == ABP_JSON_NULL && abp_rules[id].nullable)
        return true;
    return check_children(w, id, value) &&
           (!bound(w, id)->after || bound(w, id)->after(w->pass, value));
}

static bool check_whole(const walker *w, abp_rule_id id, const abp_json *value)
{
    const abp_binding *binding = bound(w, id);
    bool passed = binding->instead ? binding->instead(w->pass, value)
                                   : check_type(w, id, value) && check_value(w, id, value) &&
                                         check_count(w, id, value) && check_inside(w, id, value);
    return passed || (binding->one_subject && abp_without_subject(w->pass));
}

/* Canonical input is first walked in one pass. Only a fault needs the protocol's several. */
bool abp_walk(abp_pass *pass, const abp_binding *const *bindings, abp_rule_id id,
              const abp_json *value)
{
    return (value->canonical && check_whole(&(walker){pass, bindings, true}, id, value)) ||
           check_whole(&(walker){pass, bindings, false}, id, value);
}
