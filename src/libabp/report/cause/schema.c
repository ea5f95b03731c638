/* Causes: everyday JSON Schema that the bounded dialect leaves out. */
#include "report/cause/cause.h"

#include "base/suggest.h"
#include "fit/word.h"

/* Stripping a draft's annotations removes these first rows. */
enum { ANNOTATION_ROWS = 2 };

static const struct {
    const char *const *keywords;
    const char *help;
} absent[] = {
    {ABP_WORDS("title", "description", "$schema", "$id", "$comment", "default", "examples",
               "deprecated", "readOnly", "writeOnly"),
     "it constrains nothing, so remove it"},
    {ABP_WORDS("format"),
     "the dialect has no formats, so remove it, and leave the check to the host"},
    {ABP_WORDS("pattern", "patternProperties", "propertyNames"),
     "the dialect has no patterns; use enum, minLength and maxLength, or leave the "
     "check to the host"},
    {ABP_WORDS("anyOf"), "use oneOf if the branches exclude each other, or give type a list"},
    {ABP_WORDS("allOf"), "merge the branches into one schema"},
    {ABP_WORDS("not", "if", "then", "else"), "spell the cases out with oneOf"},
    {ABP_WORDS("definitions"), "call it $defs, here and in each $ref"},
    {ABP_WORDS("nullable"), "add \"null\" to a list of types"},
    {ABP_WORDS("exclusiveMinimum", "exclusiveMaximum"),
     "use minimum or maximum, which are inclusive"},
};

bool abp_cause_schema(abp_case *c)
{
    if (c->denial->code != ABP_SCHEMA_KEYWORD_NOT_ALLOWED || !c->value)
        return false;
    if (!c->denial->choices)
        return abp_say(c, NULL, "nothing is fetched; copy that schema under $defs");
    abp_span keyword = abp_json_name(c->value);

    for (size_t i = 0; i < ABP_COUNT(absent); i++)
        if (abp_span_find(keyword, absent[i].keywords) >= 0)
            return abp_say(c, NULL, absent[i].help) &&
                   (i >= ANNOTATION_ROWS || c->source->role == ABP_SETTING_TEXT ||
                    abp_remedy(c, ABP_TO_STRIP_ANNOTATIONS, NULL));
    return abp_say(
        c, NULL,
        abp_offer(c->arena, keyword, "remove it; a keyword is one of", c->denial->choices));
}

/* The pointer serves even where the text has not been parsed. Every schema lies three steps down.
 */
static bool lies_in_schema(const abp_case *c)
{
    abp_span rest = abp_span_of(c->trail.pointer ? c->trail.pointer : "");
    abp_span steps[4] = {{0}};
    for (size_t i = 0; i < ABP_COUNT(steps) && rest.data; i++)
        steps[i] = abp_span_split(&rest, '/');
    return !abp_span_is(steps[1], ABP_M_EXTENSIONS) &&
           abp_span_find(steps[3],
                         ABP_WORDS(ABP_M_SCHEMA, ABP_M_ARGUMENT_SCHEMA, ABP_M_RESULT_SCHEMA)) >= 0;
}

/* It would also drop a misspelt keyword, but that is not what its author wants. */
static bool is_mended_by_fitting(const abp_case *c)
{
    abp_span name = c->value ? abp_json_name(c->value) : ABP_NO_SPAN;
    abp_word word = abp_word_of(name);
    switch (c->denial->code) {
    case ABP_SCHEMA_KEYWORD_NOT_ALLOWED:
        return word != ABP_NO_WORD || !abp_suggest(name, abp_keyword_names);
    case ABP_SCHEMA_KEYWORD_VALUE_INVALID:
        return word != ABP_NO_WORD && abp_word_takes(word, c->value);
    case ABP_SCHEMA_REF_UNRESOLVABLE:
        return abp_span_contains(abp_json_text(c->value), "%");
    case ABP_SCHEMA_COMPLEXITY_EXCEEDED:
    case ABP_SCHEMA_REF_CYCLE:
    case ABP_FORBIDDEN_PORTABLE_VALUE:
    case ABP_NUMBER_NOT_DOUBLE_EXPRESSIBLE:
    case ABP_CEILING_MEMBERS:
    case ABP_CEILING_ITEMS:
    case ABP_CEILING_STRING:
    case ABP_CEILING_KEY:
        return true;
    default:
        return c->denial->code == ABP_CEILING_DEPTH && c->denial->limit < ABP_FOREIGN_DEPTH;
    }
}

void abp_advise_fitting(abp_case *c)
{
    if (!c->remedy && c->source->role == ABP_DRAFT_TEXT && c->source->kind == ABP_BLUEPRINT &&
        lies_in_schema(c) && is_mended_by_fitting(c))
        abp_remedy(c, ABP_TO_FIT, NULL);
}
