/* The keywords of draft-07, and the shape that its meta-schema gives each one's value. */
#ifndef ABP_FORMATS_JSONSCHEMA_KEYWORD_H
#define ABP_FORMATS_JSONSCHEMA_KEYWORD_H

#include "formats/jsonschema/jsonschema.h"

typedef enum js_shape {
    JS_ANY,
    JS_TEXT,
    JS_FLAG,
    JS_NUMBER,
    JS_POSITIVE,
    JS_COUNT,
    JS_LIST,
    JS_CHOICES,
    JS_NAMES,
    JS_TYPE_NAME,
    JS_TYPES,
    JS_SCHEMA,
    JS_SCHEMA_LIST,
    JS_SCHEMA_OR_LIST,
    JS_SCHEMA_MAP,
    JS_DEPENDENCY_MAP,
} js_shape;

/* Identifier, name, shape, and the kinds of instance that it applies to. */
#define JS_KEYWORDS(X)                                                                             \
    X(REF, "$ref", JS_TEXT, JS_ALL)                                                                \
    X(TYPE, "type", JS_TYPES, JS_ALL)                                                              \
    X(CONST, "const", JS_ANY, JS_ALL)                                                              \
    X(ENUM, "enum", JS_CHOICES, JS_ALL)                                                            \
    X(NOT, "not", JS_SCHEMA, JS_ALL)                                                               \
    X(ANY_OF, "anyOf", JS_SCHEMA_LIST, JS_ALL)                                                     \
    X(ONE_OF, "oneOf", JS_SCHEMA_LIST, JS_ALL)                                                     \
    X(ALL_OF, "allOf", JS_SCHEMA_LIST, JS_ALL)                                                     \
    X(IF, "if", JS_SCHEMA, JS_ALL)                                                                 \
    X(MAXIMUM, "maximum", JS_NUMBER, JS_ONLY(NUMBER))                                              \
    X(MINIMUM, "minimum", JS_NUMBER, JS_ONLY(NUMBER))                                              \
    X(EXCLUSIVE_MAXIMUM, "exclusiveMaximum", JS_NUMBER, JS_ONLY(NUMBER))                           \
    X(EXCLUSIVE_MINIMUM, "exclusiveMinimum", JS_NUMBER, JS_ONLY(NUMBER))                           \
    X(MULTIPLE_OF, "multipleOf", JS_POSITIVE, JS_ONLY(NUMBER))                                     \
    X(MAX_LENGTH, "maxLength", JS_COUNT, JS_ONLY(STRING))                                          \
    X(MIN_LENGTH, "minLength", JS_COUNT, JS_ONLY(STRING))                                          \
    X(PATTERN, "pattern", JS_TEXT, JS_ONLY(STRING))                                                \
    X(MAX_ITEMS, "maxItems", JS_COUNT, JS_ONLY(ARRAY))                                             \
    X(MIN_ITEMS, "minItems", JS_COUNT, JS_ONLY(ARRAY))                                             \
    X(ITEMS, "items", JS_SCHEMA_OR_LIST, JS_ONLY(ARRAY))                                           \
    X(CONTAINS, "contains", JS_SCHEMA, JS_ONLY(ARRAY))                                             \
    X(UNIQUE_ITEMS, "uniqueItems", JS_FLAG, JS_ONLY(ARRAY))                                        \
    X(MAX_PROPERTIES, "maxProperties", JS_COUNT, JS_ONLY(OBJECT))                                  \
    X(MIN_PROPERTIES, "minProperties", JS_COUNT, JS_ONLY(OBJECT))                                  \
    X(REQUIRED, "required", JS_NAMES, JS_ONLY(OBJECT))                                             \
    X(PROPERTY_NAMES, "propertyNames", JS_SCHEMA, JS_ONLY(OBJECT))                                 \
    X(ADDITIONAL_PROPERTIES, "additionalProperties", JS_SCHEMA, JS_ONLY(OBJECT))                   \
    X(DEPENDENCIES, "dependencies", JS_DEPENDENCY_MAP, JS_ONLY(OBJECT))                            \
    X(PROPERTIES, "properties", JS_SCHEMA_MAP, JS_ONLY(OBJECT))                                    \
    X(PATTERN_PROPERTIES, "patternProperties", JS_SCHEMA_MAP, JS_ONLY(OBJECT))                     \
    X(THEN, "then", JS_SCHEMA, 0)                                                                  \
    X(ELSE, "else", JS_SCHEMA, 0)                                                                  \
    X(ADDITIONAL_ITEMS, "additionalItems", JS_SCHEMA, 0)                                           \
    X(FORMAT, "format", JS_TEXT, 0)                                                                \
    X(COMMENT, "$comment", JS_TEXT, 0)                                                             \
    X(NULLABLE, "nullable", JS_ANY, 0)                                                             \
    X(OLD_ID, "id", JS_ANY, 0)                                                                     \
    X(ID, "$id", JS_TEXT, 0)                                                                       \
    X(DIALECT, "$schema", JS_TEXT, 0)                                                              \
    X(TITLE, "title", JS_TEXT, 0)                                                                  \
    X(DESCRIPTION, "description", JS_TEXT, 0)                                                      \
    X(DEFAULT, "default", JS_ANY, 0)                                                               \
    X(READ_ONLY, "readOnly", JS_FLAG, 0)                                                           \
    X(EXAMPLES, "examples", JS_LIST, 0)                                                            \
    X(MEDIA_TYPE, "contentMediaType", JS_TEXT, 0)                                                  \
    X(ENCODING, "contentEncoding", JS_TEXT, 0)                                                     \
    X(DEFINITIONS, "definitions", JS_SCHEMA_MAP, 0)

#define JS_ONLY(type) (1U << ABP_JSON_##type)
#define JS_INTEGER (JS_ONLY(OBJECT) << 1)
#define JS_ALL (JS_INTEGER - 1)

#define JS_IDENTIFIER(id, name, shape, kinds) JS_##id,
typedef enum js_keyword { JS_KEYWORDS(JS_IDENTIFIER) JS_UNKNOWN } js_keyword;

/* The keywords before this one are rules, which get compiled; the rest only annotate. */
enum { JS_RULES = JS_ID };

typedef struct js_keyword_info {
    abp_span name;
    js_shape shape;
    unsigned kinds;
} js_keyword_info;

/* By js_keyword; JS_UNKNOWN has a row too. */
extern const js_keyword_info js_keywords[];

js_keyword js_keyword_of(abp_span name);

/* The bit, as of JS_ONLY() or JS_INTEGER, that a name in `type` stands for; or 0. */
unsigned js_type_bit(const abp_json *name);

/* Whether `value` has the shape, subschemas included. Check the arena before believing it. */
bool js_has_shape(abp_arena *arena, const abp_json *value, js_shape shape, jsonschema_error *error);

/* Whether it is merely of the shape's JSON type, which is all that Ajv asks within $defs. */
bool js_has_outline(const abp_json *value, js_shape shape, jsonschema_error *error);

/* The shape that the meta-schema asks for at a JSON Pointer into it. False if there is none. */
bool js_shape_at(abp_span pointer, js_shape *shape);

/* These return false. */

static inline bool js_refuse(jsonschema_error *error, const abp_json *value, const char *message)
{
    *error = (jsonschema_error){.value = value, .message = message};
    return false;
}

static inline bool js_give_up(jsonschema_error *error, const abp_json *value, const char *message)
{
    *error = (jsonschema_error){.value = value, .message = message, .undecided = true};
    return false;
}

#endif
