#include "support/mutator.h"

#include "artifact/registry.h"
#include "author/seal.h"
#include "rules/keyword.h"
#include "support/harness.h"
#include "json/canonical.h"
#include "json/edit.h"
#include "json/path.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

enum { MOST_TRIES = 8 };

/* A value, and the rule that it should fit. */
typedef struct site {
    const abp_json *value;
    abp_rule_id rule;
} site;

/* The map or table that names the members of `object`, or NULL. */
static const abp_rule *members_rule(site object)
{
    if (object.rule == FUZZ_ANY)
        return NULL;
    const abp_rule *rule = &abp_rules[object.rule];
    if (rule->form != ABP_FORM_VARIANT)
        return rule;
    abp_span tag = abp_rules[rule->fields[0].rule].fields[0].name;
    int chosen = abp_rule_rank(object.rule, abp_json_text(abp_json_find(object.value, tag)));
    return chosen < 0 ? NULL : &abp_rules[rule->fields[chosen].rule];
}

static abp_rule_id rule_of_child(site parent, const abp_json *child)
{
    abp_span name = abp_json_name(child);
    if (abp_span_is(name, ABP_PROCEDURE_NAMESPACE))
        return ABP_RULE_PROCEDURE;
    if (parent.rule == ABP_RULE_SCHEMA || parent.rule == ABP_RULE_PREDICATE)
        return abp_json_count(child) || child->type == ABP_JSON_BOOLEAN ? parent.rule : FUZZ_ANY;
    const abp_rule *rule = members_rule(parent);
    if (rule && (rule->form == ABP_FORM_ARRAY || rule->form == ABP_FORM_TABLE))
        return rule->item;
    for (size_t i = 0; rule && rule->form == ABP_FORM_MAP && i < rule->field_count; i++)
        if (abp_span_equal(rule->fields[i].name, name))
            return rule->fields[i].rule;
    return FUZZ_ANY;
}

static site find_site(const fuzz_shape *shape, const abp_json *root, const abp_json *target)
{
    site at = {root, shape->rule};
    while (at.value != target) {
        const abp_json *child = at.value + 1;
        while (abp_json_next(child) <= target)
            child = abp_json_next(child);
        abp_rule_id rule = rule_of_child(at, child);
        for (size_t i = 0; at.value == root && i < ABP_COUNT(shape->parts); i++)
            if (shape->parts[i].name && abp_span_is(abp_json_name(child), shape->parts[i].name))
                rule = shape->parts[i].rule;
        at = (site){child, rule};
    }
    return at;
}

static const abp_json *add_child(fuzz_dice *dice, const abp_json *root, site at)
{
    const abp_rule *rule = members_rule(at);
    abp_span name = fuzz_text(dice);
    abp_rule_id child = at.rule == ABP_RULE_SCHEMA ? ABP_RULE_SCHEMA : FUZZ_ANY;
    if (rule && (rule->form == ABP_FORM_ARRAY || rule->form == ABP_FORM_TABLE)) {
        child = rule->item;
    } else if (rule && rule->form == ABP_FORM_MAP && !fuzz_one_in(dice, 8)) {
        const abp_field *field = &rule->fields[fuzz_below(dice, rule->field_count)];
        name = field->name;
        child = field->rule;
    } else if (at.rule == ABP_RULE_SCHEMA && fuzz_one_in(dice, 2)) {
        name = abp_span_of(abp_keyword_names[fuzz_below(dice, ABP_NO_KEYWORD)]);
        child = fuzz_one_in(dice, 2) ? child : FUZZ_ANY;
    }
    if (at.value->type == ABP_JSON_OBJECT)
        return abp_json_set(dice->arena, root, at.value, name, fuzz_generate(dice, child));
    bool repeats = at.value->size && fuzz_one_in(dice, 3);
    return abp_json_append(dice->arena, root, at.value,
                           repeats ? abp_json_canonical(dice->arena, at.value + 1)
                                   : fuzz_generate(dice, child));
}

/* libFuzzer knows which words the code compares with, so it mutates the inside of strings. */
static abp_span mutate_scalar(abp_arena *arena, const abp_json *value)
{
    bool is_string = value->type == ABP_JSON_STRING;
    abp_span old = is_string ? abp_json_text(value) : abp_json_canonical(arena, value);
    size_t room = old.size + 32;
    uint8_t *bytes = abp_arena_alloc(arena, room);
    REQUIRE(bytes && old.data);
    memcpy(bytes, old.data, old.size);
    abp_span text = {(const char *)bytes, LLVMFuzzerMutate(bytes, old.size, room)};
    text.size = abp_utf8_valid_size(text);
    return is_string ? abp_json_quote(arena, text) : text;
}

/* NULL if the edit did not give JSON. */
static const abp_json *edit(fuzz_dice *dice, const fuzz_shape *shape, const abp_json *root)
{
    dice->pool = root;
    site at = find_site(shape, root, fuzz_pick(dice));
    size_t choice = fuzz_below(dice, 10);
    if (choice < 4 && at.value->type >= ABP_JSON_ARRAY)
        return add_child(dice, root, at);
    abp_span json = ABP_NO_SPAN;
    if (choice < 3)
        json = mutate_scalar(dice->arena, at.value);
    else if (choice < 8)
        json = fuzz_generate(dice, at.rule);
    else if (choice == 8)
        json = abp_json_canonical(dice->arena, fuzz_pick(dice));
    return abp_json_replace(dice->arena, root, at.value, json);
}

static bool has_whole_drafts(abp_pass *pass, const fuzz_shape *shape, const abp_json *root)
{
    for (size_t i = 0; i < ABP_COUNT(shape->parts) && shape->parts[i].name; i++) {
        if (shape->parts[i].rule != ABP_RULE_BLUEPRINT)
            continue;
        const abp_json *draft = abp_json_get(root, shape->parts[i].name);
        draft = draft ? abp_with_digest(pass->arena, &abp_blueprint, draft) : NULL;
        if (!draft || !abp_check_structure(pass, &abp_blueprint, draft))
            return false;
    }
    return true;
}

/* Otherwise a corpus fills with broken drafts, which no later edit mends. */
static const abp_json *edit_within(abp_pass *pass, fuzz_dice *dice, const fuzz_shape *shape,
                                   const abp_json *root)
{
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        const abp_json *edited = edit(dice, shape, root);
        if (has_whole_drafts(pass, shape, edited))
            return edited;
    }
    return root;
}

size_t fuzz_mutate(const fuzz_shape *shape, uint8_t *data, size_t size, size_t most, unsigned seed)
{
    abp_pass *pass = fuzz_begin();
    fuzz_dice dice = {pass->arena, seed, NULL};
    const abp_json *root = fuzz_parse(pass, (abp_span){(const char *)data, size});
    if (shape->keeps_drafts_whole && has_whole_drafts(pass, shape, root))
        root = edit_within(pass, &dice, shape, root);
    else
        root = root && !fuzz_one_in(&dice, 8) ? edit(&dice, shape, root) : NULL;
    if (root && shape->reseal && !fuzz_one_in(&dice, 16))
        root = shape->reseal(&dice, root);
    abp_span text = root ? abp_json_canonical(pass->arena, root) : ABP_NO_SPAN;
    if (!root || text.size > most)
        return LLVMFuzzerMutate(data, size, most);
    memmove(data, text.data, text.size);
    return text.size;
}

const abp_json *fuzz_at(const abp_json *root, const char *pointer)
{
    return abp_json_at_pointer(root, abp_span_of(pointer));
}

const abp_json *fuzz_put(fuzz_dice *dice, const abp_json *root, const char *pointer,
                         const abp_json *value)
{
    const abp_json *edited = value && !fuzz_one_in(dice, 24)
                                 ? abp_json_set_at(dice->arena, root, abp_span_of(pointer),
                                                   abp_json_canonical(dice->arena, value))
                                 : NULL;
    return edited ? edited : root;
}
