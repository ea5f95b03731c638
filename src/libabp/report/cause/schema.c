/* Causes: everyday JSON Schema that the bounded dialect leaves out. */
#include "report/cause/cause.h"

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
