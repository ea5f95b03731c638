/* Causes: a member that is misspelt or missing, a value of another type, a word off its list. */
#include "report/cause/cause.h"

#include "base/suggest.h"
#include "grammar/shape.h"
#include "rules/portability.h"
#include "json/path.h"

enum { MOST_NAMES = 128, MOST_LISTED = 16 };

/* ---- What the grammar expects at the fault ---- */

const abp_rule *abp_case_rule(const abp_case *c)
{
    const abp_rule *rule = abp_case_root_rule(c);
    for (const abp_json *node = c->root; rule && node != c->value;) {
        node = abp_json_child_at(node, c->value->offset);
        abp_rule_id id = abp_shape_child(rule, node);
        const abp_rule *shape = id == ABP_RULE_COUNT ? NULL : abp_shape_of(id, node);
        rule = shape || id == ABP_RULE_COUNT ? shape : &abp_rules[id];
    }
    return rule;
}

/* ---- Members ---- */

/* The subject ends with the missing name, except where the protocol cuts it short. */
static size_t find_missing(const abp_case *c, const char *names[ABP_MAX_FIELDS + 1])
{
    const abp_rule *rule = abp_case_rule(c);
    const abp_denial *denial = c->denial;
    bool is_map = rule && rule->form == ABP_FORM_MAP;
    const char *const *words = is_map ? rule->words : denial->choices;
    const abp_sealed_kind *kind = abp_case_kind(c);
    size_t count = 0;
    for (size_t i = 0; words && words[i] && count < ABP_MAX_FIELDS; i++) {
        bool is_sealing = kind && c->value == c->root && strcmp(words[i], kind->digest_member) == 0;
        if (!(is_map && rule->fields[i].optional) && !is_sealing &&
            !abp_json_get(c->value, words[i]))
            names[count++] = words[i];
    }
    abp_span last = denial->depth ? denial->subject[denial->depth - 1].name : ABP_NO_SPAN;
    if (rule && rule->form == ABP_FORM_VARIANT)
        names[count++] = abp_rules[rule->fields[0].rule].words[0];
    else if (!words && !abp_case_root_rule(c) && last.data)
        names[count++] = abp_excerpt(c->arena, last);
    return count;
}

static bool say_missing(abp_case *c)
{
    const char *names[ABP_MAX_FIELDS + 1] = {NULL};
    size_t count = c->value->type == ABP_JSON_OBJECT ? find_missing(c, names) : 0;
    return count &&
           abp_say(c,
                   abp_format(c->arena, "the required %s %s %s missing",
                              count > 1 ? "members" : "member", abp_join(c->arena, names, "and"),
                              count > 1 ? "are" : "is"),
                   count > 1 ? "add them; none has a default" : "add it; it has no default");
}

static bool say_unknown(abp_case *c)
{
    c->offset = c->trail.start;
    bool has_extensions =
        abp_case_kind(c) && abp_json_child_at(c->root, c->value->offset) == c->value;
    const char *meant = abp_suggest(abp_json_name(c->value), c->denial->choices);
    if (has_extensions && !meant)
        return abp_say(c, NULL,
                       "remove it, or move it into an extension under extensions.optional");
    return abp_say(c, NULL,
                   abp_offer(c->arena, abp_json_name(c->value), "remove it; a member here is",
                             c->denial->choices));
}

/* ---- Values ---- */

/* What could be a secret is told by its type alone, though the scan has not come to it yet. */
static const char *describe(const abp_case *c)
{
    static const char *const types[] = {
        [ABP_JSON_NULL] = "null",       [ABP_JSON_BOOLEAN] = "a boolean",
        [ABP_JSON_NUMBER] = "a number", [ABP_JSON_STRING] = "a string",
        [ABP_JSON_ARRAY] = "an array",  [ABP_JSON_OBJECT] = "an object",
    };
    const abp_json *value = c->value;
    if (c->trail.is_private || value->type >= ABP_JSON_ARRAY ||
        abp_portability_value_fault(abp_json_text(value), ABP_STRICT))
        return types[value->type];
    if (value->type == ABP_JSON_STRING)
        return abp_format(c->arena, "\"%s\"", abp_excerpt(c->arena, abp_json_text(value)));
    return abp_excerpt(c->arena, (abp_span){value->data, value->length});
}

static bool is_quoted_scalar(const abp_case *c)
{
    abp_span text = abp_json_text(c->value);
    abp_pass pass;
    abp_pass_init(&pass, c->arena);
    abp_document inner;
    abp_limits limits = abp_protocol_limits;
    limits.most[ABP_LIMIT_DEPTH] = 0;
    return text.data && abp_json_parse(&pass, text, &limits, &inner) &&
           inner.root->type != ABP_JSON_STRING;
}

static const char *advise_on_type(const abp_case *c)
{
    const abp_rule *rule = abp_case_rule(c);
    abp_form form = rule ? rule->form : ABP_FORM_ANY;
    if (form == ABP_FORM_ARRAY && c->value->type != ABP_JSON_NULL)
        return "put it in brackets, even if there is only one";
    if (form == ABP_FORM_TEXT && rule->words)
        return abp_format(c->arena, "write one of %s", abp_join(c->arena, rule->words, "or"));
    if (form == ABP_FORM_MAP)
        return abp_format(c->arena, "write an object with %s",
                          abp_join(c->arena, rule->words, "and"));
    if (c->value->type == ABP_JSON_NULL)
        return "null does not stand for nothing here: give a value, or leave out an optional "
               "member";
    if (form == ABP_FORM_TEXT && c->value->type == ABP_JSON_NUMBER)
        return "put it in quotes";
    if (form != ABP_FORM_TEXT && is_quoted_scalar(c))
        return "remove the quotes";
    if (form == ABP_FORM_INTEGER && c->value->type == ABP_JSON_NUMBER)
        return abp_span_is(abp_json_name(c->value), ABP_M_AMOUNT)
                   ? "an amount is in millionths of the currency: 2.50 is 2500000"
                   : "write a whole number, with no point or exponent";
    return "write a value of that type";
}

/* A draft may still declare the very name that was denied, if --source has left it out since. */
static void add_names(const abp_case *c, const char *list, const char *key, const char **names,
                      size_t *count)
{
    ABP_JSON_EACH (item, abp_json_get(c->root, list))
        if (*count < MOST_NAMES &&
            !abp_span_equal(abp_json_text(abp_json_get(item, key)), abp_json_text(c->value)))
            names[(*count)++] = abp_discreet(c->arena, abp_json_text(abp_json_get(item, key)));
}

/* For a reference that leads nowhere: the names that it could have been. */
static const char *advise_on_reference(const abp_case *c)
{
    const char *names[MOST_NAMES + 1] = {NULL};
    size_t count = 0;
    abp_span member = abp_json_name(c->value);
    abp_span path = abp_span_of(c->path);
    if (abp_span_is(member, ABP_M_PORT) || c->denial->code == ABP_PREDICATE_PATH_UNRESOLVED) {
        add_names(c, ABP_M_OUTPUT_PORTS, ABP_M_NAME, names, &count);
        if (!abp_span_starts_with(path, ABP_M_OUTPUT_CONTRACT))
            add_names(c, ABP_M_INPUT_PORTS, ABP_M_NAME, names, &count);
    } else if (abp_span_is(member, ABP_M_OPERATION_FAMILY)) {
        add_names(c, ABP_M_CAPABILITY_REQUIREMENTS, ABP_M_OPERATION_FAMILY, names, &count);
    } else if (abp_span_is(member, ABP_M_MEMBER) ||
               abp_span_starts_with(path, ABP_M_REQUIRED_CORE_FIELDS)) {
        const abp_sealed_kind *kind = abp_case_kind(c);
        for (const char *const *word = abp_rules[kind->rule].words; *word; word++)
            if (abp_is_covered_member(kind, abp_span_of(*word)))
                names[count++] = *word;
    }
    if (count > MOST_LISTED && !abp_suggest(abp_json_text(c->value), names))
        return "write the name exactly as it is declared";
    return count ? abp_offer(c->arena, abp_json_text(c->value), "write a declared name:", names)
                 : NULL;
}

static bool say_word(abp_case *c)
{
    const char *meant = abp_suggest(abp_json_text(c->value), c->denial->choices);
    return abp_say(c,
                   abp_format(c->arena, "expected %s; found %s",
                              abp_join(c->arena, c->denial->choices, "or"), describe(c)),
                   meant ? abp_format(c->arena, "did you mean %s?", meant)
                         : "write one of those words, exactly");
}

static bool say_found(abp_case *c, const char *help)
{
    return abp_say(c, abp_format(c->arena, "%s; found %s", c->text, describe(c)), help);
}

static bool say_constraint(abp_case *c)
{
    static const struct {
        abp_rule_id rule;
        const char *help;
    } forms[] = {
        {ABP_RULE_QUALIFIED_NAME, "write producer/name in lower case, such as com.example/refunds"},
        {ABP_RULE_IDENTIFIER, "write it in lower case with no slash or space, such as com.example"},
        {ABP_RULE_NAMESPACE, "write it in lower case with one slash, such as com.example/name"},
        {ABP_RULE_CURRENCY, "write its ISO 4217 code, such as EUR"},
        {ABP_RULE_POSITIVE, "count from 1; no value means unlimited"},
    };
    bool is_scalar = c->value->type < ABP_JSON_ARRAY;
    const char *help =
        c->value->type == ABP_JSON_STRING && abp_case_kind(c) ? advise_on_reference(c) : NULL;
    for (size_t i = 0; i < ABP_COUNT(forms); i++)
        if (strcmp(c->denial->reason, abp_rules[forms[i].rule].expectation) == 0)
            help = forms[i].help;
    if (strstr(c->denial->reason, "YYYY-MM-DD"))
        help = "write it in UTC, with no offset or fraction, as `date -u +%FT%TZ` does";
    return is_scalar ? say_found(c, help) : abp_say(c, NULL, help);
}

static bool say_count(abp_case *c)
{
    if (c->value->type != ABP_JSON_ARRAY)
        return c->value->type != ABP_JSON_STRING ||
               say_found(c, "remove one of the two, or rename it");
    return abp_say(c, abp_format(c->arena, "%s; found %u", c->text, c->value->size),
                   c->value->size ? "remove those that are too many" : "add one");
}

bool abp_cause_structure(abp_case *c)
{
    if (!c->value)
        return false;
    const char *const *choices = c->denial->choices;

    switch (c->denial->code) {
    case ABP_UNKNOWN_MEMBER:
        return choices ? say_unknown(c) : say_missing(c);
    case ABP_MISSING_REQUIRED_FIELD:
        return say_missing(c);
    case ABP_SIGNATURE_MALFORMED:
        return choices ? abp_case_rule(c) && say_word(c) : say_missing(c);
    case ABP_INVALID_TYPE:
        return say_found(c, advise_on_type(c));
    case ABP_INVALID_CARDINALITY:
        return say_count(c);
    case ABP_EXTENSION_NAMESPACE_INVALID:
        c->offset = c->trail.start;
        return true;
    case ABP_INVALID_CONSTRAINT:
    case ABP_PREDICATE_PATH_UNRESOLVED:
        return choices ? say_word(c) : say_constraint(c);
    default:
        return choices && c->value->type == ABP_JSON_STRING && say_word(c);
    }
}
