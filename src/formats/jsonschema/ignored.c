/* Members of a schema that look like rules, and that Ajv passes over. */
#include "base/buffer.h"
#include "base/suggest.h"
#include "formats/jsonschema/keyword.h"

static const char *const later_keywords[] = {
    "prefixItems",      "dependentRequired",     "dependentSchemas", "minContains",
    "unevaluatedItems", "unevaluatedProperties", "maxContains",      NULL};

const char jsonschema_later_draft[] = "it came after draft-07";

/* NULL for a name that seems to be the author's own. */
static const char *advice_on(abp_arena *arena, const abp_json *schema, const abp_json *member)
{
    abp_span name = abp_json_name(member);
    if (abp_span_find(name, later_keywords) >= 0)
        return jsonschema_later_draft;
    if (abp_span_is(name, "$async") && abp_json_is_true(member))
        return "it makes Ajv answer with a promise instead of a verdict, so remove it";
    abp_guess guess = {.word = name};
    for (js_keyword keyword = 0; keyword < JS_FORMAT; keyword++)
        abp_guess_try(&guess, js_keywords[keyword].name.data);
    bool is_slip = guess.best && !abp_json_get(schema, guess.best);
    return is_slip ? abp_format(arena, "did you mean %s?", guess.best) : NULL;
}

static bool visit_within(abp_arena *arena, const abp_json *member, js_shape shape,
                         jsonschema_visitor *visit, void *context)
{
    if (shape < JS_SCHEMA_MAP && member->type == ABP_JSON_OBJECT)
        return jsonschema_find_ignored(arena, member, visit, context);
    ABP_JSON_EACH (child, member)
        if (!jsonschema_find_ignored(arena, child, visit, context))
            return false;
    return true;
}

bool jsonschema_find_ignored(abp_arena *arena, const abp_json *schema, jsonschema_visitor *visit,
                             void *context)
{
    ABP_JSON_EACH (member, abp_json_is(schema, ABP_JSON_OBJECT) ? schema : NULL) {
        js_keyword keyword = js_keyword_of(abp_json_name(member));
        js_shape shape = abp_span_is(abp_json_name(member), "$defs") ? JS_SCHEMA_MAP
                                                                     : js_keywords[keyword].shape;
        const char *advice = keyword == JS_UNKNOWN ? advice_on(arena, schema, member) : NULL;
        if ((advice && !visit(context, member, advice)) ||
            (shape >= JS_SCHEMA && !visit_within(arena, member, shape, visit, context)))
            return false;
    }
    return true;
}
