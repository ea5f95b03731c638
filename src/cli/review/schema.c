/* Causes: everyday JSON Schema that the bounded dialect leaves out. */
#include "cli/review/cause.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const struct {
    const char *const *keywords;
    const char *help;
} absent[] = {
    {WORDS("title", "description", "$schema", "$id", "$comment", "default", "examples",
           "deprecated", "readOnly", "writeOnly"),
     "it constrains nothing, so remove it; `abp seal --strip-annotations` does that for a draft"},
    {WORDS("format"), "the dialect has no formats, so leave the check to the host; `abp seal "
                      "--strip-annotations` removes it from a draft"},
    {WORDS("pattern", "patternProperties", "propertyNames"),
     "the dialect has no patterns; use enum, minLength and maxLength, or leave the "
     "check to the host"},
    {WORDS("anyOf"), "use oneOf if the branches exclude each other, or give type a list"},
    {WORDS("allOf"), "merge the branches into one schema"},
    {WORDS("not", "if", "then", "else"), "spell the cases out with oneOf"},
    {WORDS("definitions"), "call it $defs, here and in each $ref"},
    {WORDS("nullable"), "add \"null\" to a list of types"},
    {WORDS("exclusiveMinimum", "exclusiveMaximum"), "use minimum or maximum, which are inclusive"},
};

bool review_schema(review_case *c)
{
    if (c->denial->code != ABP_SCHEMA_KEYWORD_NOT_ALLOWED || !c->value)
        return false;
    if (!c->denial->choices)
        return review_say(c, NULL, "nothing is fetched; copy that schema under $defs");
    abp_span keyword = abp_json_name(c->value);

    for (size_t i = 0; i < ABP_COUNT(absent); i++)
        if (abp_span_find(keyword, absent[i].keywords) >= 0)
            return review_say(c, NULL, absent[i].help);
    return review_say(
        c, NULL,
        review_offer(c->arena, keyword, "remove it; a keyword is one of", c->denial->choices));
}
