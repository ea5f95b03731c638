#include "support/generate.h"

#include "rules/keyword.h"
#include "json/write.h"

enum { DEEPEST = 5, MISS_CHANCES = 24 };

#define ONE_OF(dice, list) ((list)[fuzz_below(dice, ABP_COUNT(list))])

static void put_fitting(fuzz_dice *dice, abp_buffer *out, abp_rule_id id, size_t depth);

size_t fuzz_below(fuzz_dice *dice, size_t bound)
{
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return bound ? (size_t)(dice->state >> 33) % bound : 0;
}

const abp_json *fuzz_pick(fuzz_dice *dice)
{
    return dice->pool + fuzz_below(dice, dice->pool->extent);
}

abp_span fuzz_text(fuzz_dice *dice)
{
    static const char *const edges[] = {
        "",
        "a",
        "0",
        "1.2.3",
        "^1.2",
        "a/b",
        "x://y",
        "//x",
        "-----BEGIN",
        "URL",
        "api-key",
        "to\u212Aen",
        "max_tokens",
        "\uE000",
        "\U00010000",
        "\n\x1f\"\\",
        "2024-02-29T23:59:59Z",
        "0123456789abcdefABCDEF0123456789",
        "0123456789abcdefABCDEF01234567+/==",
        "a_very_long_name_in_snake_case_that_goes_on_and_on",
        "a..0123456789abcdefghijklmnopqrstuvwxyzABCDEFG",
        "0:1:2:3:4:5:6:7:8:9:a:b:c:d:e:f:0:1:2:3:4:5:6:7",
        "io.github.baselabs/federation",
        "com.example/federation",
        "io.github.baselabs/procedure",
        "com.example/notes",
    };
    for (int tries = fuzz_one_in(dice, 4) ? 0 : 8; tries > 0; tries--) {
        const abp_json *value = fuzz_pick(dice);
        if (value->type == ABP_JSON_STRING)
            return abp_json_text(value);
        if (value->name && fuzz_one_in(dice, 4))
            return abp_json_name(value);
    }
    return abp_span_of(ONE_OF(dice, edges));
}

static void put_number(fuzz_dice *dice, abp_buffer *out)
{
    static const double edges[] = {
        0, -1, 0.5, 1e21, 5e-324, 0.1 + 0.2, 9007199254740991.0, 9007199254740992.0};
    abp_put_number(out, fuzz_one_in(dice, 6)
                            ? ONE_OF(dice, edges)
                            : (double)(1 + fuzz_below(dice, (size_t)1 << fuzz_below(dice, 20))));
}

/* An array, or an object with a different name for each member. */
static void put_several(fuzz_dice *dice, abp_buffer *out, char bracket, abp_rule_id item,
                        size_t count, size_t depth)
{
    abp_put_open(out, bracket);
    for (size_t i = 0; i < count; i++) {
        if (bracket == '{')
            abp_put_name_span(out, i ? abp_span_of(abp_format(dice->arena, "n%zu", i))
                                     : fuzz_text(dice));
        put_fitting(dice, out, item, depth + 1);
    }
    abp_put_close(out, bracket == '{' ? '}' : ']');
}

static void put_any(fuzz_dice *dice, abp_buffer *out, size_t depth)
{
    size_t choice = fuzz_below(dice, depth < DEEPEST ? 8 : 6);
    if (choice == 0)
        abp_put_null(out);
    else if (choice == 1)
        abp_put_bool(out, fuzz_one_in(dice, 2));
    else if (choice < 4)
        put_number(dice, out);
    else if (choice < 6)
        abp_put_string(out, fuzz_text(dice));
    else
        put_several(dice, out, choice == 6 ? '[' : '{', FUZZ_ANY, fuzz_below(dice, 4), depth);
}

/* ---- The two languages that the grammar leaves to named checks ---- */

static void put_keyword(fuzz_dice *dice, abp_buffer *out, abp_keyword keyword, size_t depth)
{
    static const char *const references[] = {
        "#", "#/$defs/n1", "#/$defs/n2", "#/oneOf/0", "#/items", "#/properties/n1", "#/$defs/a~1b"};
    abp_put_name(out, abp_keyword_names[keyword]);
    if (keyword == ABP_KEYWORD_REF)
        abp_put_text(out, ONE_OF(dice, references));
    else if (keyword == ABP_KEYWORD_TYPE)
        abp_put_text(out, abp_type_names[fuzz_below(dice, ABP_TYPE_INTEGER + 1)]);
    else if (keyword == ABP_KEYWORD_CONST)
        put_any(dice, out, depth);
    else if (keyword == ABP_KEYWORD_ENUM || keyword == ABP_KEYWORD_REQUIRED)
        put_several(dice, out, '[', keyword == ABP_KEYWORD_ENUM ? FUZZ_ANY : ABP_RULE_LABEL, 2,
                    depth);
    else if (abp_keyword_holds_schema(keyword))
        put_fitting(dice, out, ABP_RULE_SCHEMA, depth + 1);
    else if (abp_keyword_holds_schemas(keyword))
        put_several(dice, out, keyword == ABP_KEYWORD_ONE_OF ? '[' : '{', ABP_RULE_SCHEMA,
                    1 + fuzz_below(dice, 3), depth);
    else
        abp_put_integer(out, (int64_t)fuzz_below(dice, 5));
}

static void put_schema(fuzz_dice *dice, abp_buffer *out, size_t depth)
{
    if (depth >= DEEPEST || fuzz_one_in(dice, 6)) {
        abp_put_bool(out, !fuzz_one_in(dice, 3));
        return;
    }
    abp_put_open(out, '{');
    for (abp_keyword keyword = 0; keyword < ABP_NO_KEYWORD; keyword++)
        if (fuzz_one_in(dice, 7))
            put_keyword(dice, out, keyword, depth);
    abp_put_close(out, '}');
}

static void put_predicate(fuzz_dice *dice, abp_buffer *out, size_t depth)
{
    static const struct {
        const char *op;
        const char *operand;
    } forms[] = {
        {"and", "args"},  {"or", "args"},   {"not", "args"},   {"eq", "value"},
        {"ne", "value"},  {"lt", "value"},  {"lte", "value"},  {"gt", "value"},
        {"gte", "value"}, {"in", "values"}, {"present", NULL}, {"absent", NULL},
    };
    size_t form = fuzz_below(dice, ABP_COUNT(forms));
    const char *operand = forms[form].operand;
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "op"), forms[form].op);
    if (operand && strcmp(operand, "args") == 0) {
        put_several(dice, abp_put_name(out, operand), '[', ABP_RULE_PREDICATE,
                    depth < DEEPEST ? 1 + fuzz_below(dice, 2) : 0, depth);
    } else {
        put_several(dice, abp_put_name(out, "path"), '[', ABP_RULE_LABEL, 1 + fuzz_below(dice, 2),
                    depth);
        if (operand)
            put_any(dice, abp_put_name(out, operand), depth);
    }
    abp_put_close(out, '}');
}

/* ---- The grammar's own forms ---- */

/* A string of the pool if one fits the rule, since other members may name it too. */
static void put_text(fuzz_dice *dice, abp_buffer *out, abp_rule_id id)
{
    const abp_rule *rule = &abp_rules[id];
    abp_span text = rule->field_count ? rule->fields[fuzz_below(dice, rule->field_count)].name
                                      : fuzz_text(dice);
    const char *start = id == ABP_RULE_TIMESTAMP ? "20" : "";
    if (id == ABP_RULE_TAGGED_DIGEST || id == ABP_RULE_ENVELOPE_COMMITMENT)
        start = "sha-256:";
    for (int tries = 0;
         tries < 64 && !(abp_rule_admits(id, text) && abp_span_starts_with(text, start)); tries++)
        text = fuzz_text(dice);
    abp_put_string(out, text);
}

static void put_map(fuzz_dice *dice, abp_buffer *out, const abp_rule *rule, size_t depth)
{
    abp_put_open(out, '{');
    for (size_t i = 0; i < rule->field_count; i++)
        if (!rule->fields[i].optional || fuzz_one_in(dice, 2))
            put_fitting(dice, abp_put_name_span(out, rule->fields[i].name), rule->fields[i].rule,
                        depth);
    abp_put_close(out, '}');
}

static void put_by_form(fuzz_dice *dice, abp_buffer *out, abp_rule_id id, size_t depth)
{
    const abp_rule *rule = &abp_rules[id];
    switch (rule->form) {
    case ABP_FORM_BOOLEAN:
        abp_put_bool(out, fuzz_one_in(dice, 2));
        break;
    case ABP_FORM_INTEGER:
    case ABP_FORM_NUMBER:
        put_number(dice, out);
        break;
    case ABP_FORM_TEXT:
        put_text(dice, out, id);
        break;
    case ABP_FORM_ARRAY:
        put_several(dice, out, '[', rule->item, (rule->least > 0) + fuzz_below(dice, 3), depth);
        break;
    case ABP_FORM_TABLE:
        put_several(dice, out, '{', rule->item, fuzz_below(dice, 2), depth);
        break;
    case ABP_FORM_MAP:
        put_map(dice, out, rule, depth);
        break;
    case ABP_FORM_VARIANT:
        put_map(dice, out, &abp_rules[rule->fields[fuzz_below(dice, rule->field_count)].rule],
                depth);
        break;
    default:
        put_any(dice, out, depth);
    }
}

static void put_fitting(fuzz_dice *dice, abp_buffer *out, abp_rule_id id, size_t depth)
{
    if (id == FUZZ_ANY || fuzz_one_in(dice, MISS_CHANCES * (depth + 1)))
        put_any(dice, out, depth);
    else if (id == ABP_RULE_SCHEMA)
        put_schema(dice, out, depth);
    else if (id == ABP_RULE_PREDICATE)
        put_predicate(dice, out, depth);
    else
        put_by_form(dice, out, id, depth);
}

abp_span fuzz_generate(fuzz_dice *dice, abp_rule_id rule)
{
    abp_buffer out = {.arena = dice->arena};
    put_fitting(dice, &out, rule, 0);
    return abp_buffer_span(&out);
}
