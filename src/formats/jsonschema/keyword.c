#include "formats/jsonschema/keyword.h"

#include "rules/keyword.h"
#include "json/canonical.h"

#include <math.h>

#define ROW(id, name, shape, kinds) {ABP_SPAN_INIT(name), shape, kinds},
const js_keyword_info js_keywords[] = {JS_KEYWORDS(ROW){ABP_SPAN_INIT(""), JS_ANY, 0}};

#define SCHEMA_KINDS (JS_ONLY(OBJECT) | JS_ONLY(BOOLEAN))
#define TYPE_NAMES "array, boolean, integer, \"null\" (in quotes), number, object or string"

static const struct {
    unsigned kinds;
    const char *rule;
} shapes[] = {
    [JS_ANY] = {JS_ALL, ""},
    [JS_TEXT] = {JS_ONLY(STRING), "must be a string"},
    [JS_FLAG] = {JS_ONLY(BOOLEAN), "must be true or false"},
    [JS_NUMBER] = {JS_ONLY(NUMBER), "must be a number"},
    [JS_POSITIVE] = {JS_ONLY(NUMBER), "must be a number above 0"},
    [JS_COUNT] = {JS_ONLY(NUMBER), "must be a whole number, 0 or more"},
    [JS_LIST] = {JS_ONLY(ARRAY), "must be a list"},
    [JS_CHOICES] = {JS_ONLY(ARRAY), "must be a list of one or more values"},
    [JS_NAMES] = {JS_ONLY(ARRAY), "must be a list of property names"},
    [JS_TYPE_NAME] = {JS_ONLY(STRING), "must be " TYPE_NAMES},
    [JS_TYPES] = {JS_ONLY(STRING) | JS_ONLY(ARRAY), "must be " TYPE_NAMES ", or a list of those"},
    [JS_SCHEMA] = {SCHEMA_KINDS, "must be a schema: an object, true or false"},
    [JS_SCHEMA_LIST] = {JS_ONLY(ARRAY), "must be a list of one or more schemas"},
    [JS_SCHEMA_OR_LIST] = {SCHEMA_KINDS | JS_ONLY(ARRAY), "must be a schema or a list of schemas"},
    [JS_SCHEMA_MAP] = {JS_ONLY(OBJECT), "must be an object of schemas"},
    [JS_DEPENDENCY_MAP] = {JS_ONLY(OBJECT), "must be an object of schemas or lists of names"},
};

js_keyword js_keyword_of(abp_span name)
{
    js_keyword keyword = 0;
    while (keyword < JS_UNKNOWN && !abp_span_equal(js_keywords[keyword].name, name))
        keyword++;
    return keyword;
}

unsigned js_type_bit(const abp_json *name)
{
    int found = abp_type_of(name);
    return found < 0 ? 0 : 1U << found;
}

bool js_has_outline(const abp_json *value, js_shape shape, jsonschema_error *error)
{
    bool fits = shapes[shape].kinds & (1U << value->type);
    if (fits && shape == JS_CHOICES)
        fits = value->size > 0;
    if (fits && (shape == JS_TYPES || shape == JS_TYPE_NAME) && value->type == ABP_JSON_STRING)
        fits = js_type_bit(value) != 0;
    if (fits && shape == JS_TYPES) {
        ABP_JSON_EACH (name, value)
            if (!js_has_outline(name, JS_TYPE_NAME, error))
                return false;
    }
    return fits || js_refuse(error, value, shapes[shape].rule);
}

static bool is_in_range(const abp_json *value, js_shape shape)
{
    double number = abp_json_number(value);
    if (shape == JS_POSITIVE)
        return number > 0;
    if (shape == JS_COUNT)
        return number >= 0 && number == floor(number);
    bool needs_items = shape == JS_TYPES || shape == JS_SCHEMA_LIST || shape == JS_SCHEMA_OR_LIST;
    return !needs_items || value->type != ABP_JSON_ARRAY || value->size > 0;
}

static js_shape shape_of_child(js_shape shape, const abp_json *child)
{
    switch (shape) {
    case JS_NAMES:
        return JS_TEXT;
    case JS_SCHEMA:
    case JS_SCHEMA_OR_LIST:
        return child->name ? js_keywords[js_keyword_of(abp_json_name(child))].shape : JS_SCHEMA;
    case JS_SCHEMA_LIST:
    case JS_SCHEMA_MAP:
        return JS_SCHEMA;
    case JS_DEPENDENCY_MAP:
        return child->type == ABP_JSON_ARRAY ? JS_NAMES : JS_SCHEMA;
    default:
        return JS_ANY;
    }
}

bool js_has_shape(abp_arena *arena, const abp_json *value, js_shape shape, jsonschema_error *error)
{
    if (shape == JS_ANY)
        return true;
    if (!js_has_outline(value, shape, error))
        return false;
    if (!is_in_range(value, shape))
        return js_refuse(error, value, shapes[shape].rule);
    ABP_JSON_EACH (child, value)
        if (!js_has_shape(arena, child, shape_of_child(shape, child), error))
            return false;
    bool is_set = shape == JS_CHOICES || shape == JS_NAMES || shape == JS_TYPES;
    const abp_json *repeat = is_set ? abp_json_find_repeat(arena, value, NULL) : NULL;
    return !repeat || js_refuse(error, repeat, "is already in this list");
}

bool js_shape_at(abp_span pointer, js_shape *shape)
{
    static const struct {
        const char *pointer;
        js_shape shape;
    } parts[] = {
        {"", JS_SCHEMA},
        {"/definitions/schemaArray", JS_SCHEMA_LIST},
        {"/definitions/nonNegativeInteger", JS_COUNT},
        {"/definitions/nonNegativeIntegerDefault0", JS_COUNT},
        {"/definitions/simpleTypes", JS_TYPE_NAME},
        {"/definitions/stringArray", JS_NAMES},
    };
    for (size_t i = 0; i < ABP_COUNT(parts); i++) {
        *shape = parts[i].shape;
        if (abp_span_is(pointer, parts[i].pointer))
            return true;
    }
    if (!abp_span_starts_with(pointer, "/properties/"))
        return false;
    js_keyword keyword = js_keyword_of(abp_span_after(pointer, strlen("/properties/")));
    *shape = js_keywords[keyword].shape;
    return keyword != JS_UNKNOWN;
}
