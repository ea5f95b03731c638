/* The sixteen keywords and seven types of the bounded schema dialect (protocol §9). */
#ifndef ABP_RULES_KEYWORD_H
#define ABP_RULES_KEYWORD_H

#include "json/value.h"

/* In the order of evaluation. As lists, they compile to comparisons with constants. */
#define ABP_KEYWORDS(X)                                                                            \
    X(ABP_KEYWORD_REF, "$ref")                                                                     \
    X(ABP_KEYWORD_TYPE, "type")                                                                    \
    X(ABP_KEYWORD_ENUM, "enum")                                                                    \
    X(ABP_KEYWORD_CONST, "const")                                                                  \
    X(ABP_KEYWORD_MINIMUM, "minimum")                                                              \
    X(ABP_KEYWORD_MAXIMUM, "maximum")                                                              \
    X(ABP_KEYWORD_MIN_LENGTH, "minLength")                                                         \
    X(ABP_KEYWORD_MAX_LENGTH, "maxLength")                                                         \
    X(ABP_KEYWORD_MIN_ITEMS, "minItems")                                                           \
    X(ABP_KEYWORD_MAX_ITEMS, "maxItems")                                                           \
    X(ABP_KEYWORD_REQUIRED, "required")                                                            \
    X(ABP_KEYWORD_PROPERTIES, "properties")                                                        \
    X(ABP_KEYWORD_ITEMS, "items")                                                                  \
    X(ABP_KEYWORD_ADDITIONAL_PROPERTIES, "additionalProperties")                                   \
    X(ABP_KEYWORD_ONE_OF, "oneOf")                                                                 \
    X(ABP_KEYWORD_DEFS, "$defs")

#define ABP_TYPES(X)                                                                               \
    X(ABP_JSON_STRING, "string")                                                                   \
    X(ABP_JSON_OBJECT, "object")                                                                   \
    X(ABP_TYPE_INTEGER, "integer")                                                                 \
    X(ABP_JSON_BOOLEAN, "boolean")                                                                 \
    X(ABP_JSON_NUMBER, "number")                                                                   \
    X(ABP_JSON_ARRAY, "array")                                                                     \
    X(ABP_JSON_NULL, "null")

#define ABP_ENUMERATOR(constant, spelling) constant,
typedef enum abp_keyword { ABP_KEYWORDS(ABP_ENUMERATOR) ABP_NO_KEYWORD } abp_keyword;

/* By abp_keyword, and ended by NULL. */
extern const char *const abp_keyword_names[ABP_NO_KEYWORD + 1];

/* By abp_json_type, then "integer", and ended by NULL. */
extern const char *const abp_type_names[];
enum { ABP_TYPE_INTEGER = ABP_JSON_OBJECT + 1 };

#define ABP_RETURN_IF_SPELT(constant, spelling)                                                    \
    if (abp_span_is(word, spelling))                                                               \
        return constant;

static inline abp_keyword abp_keyword_of(const abp_json *member)
{
    abp_span word = abp_json_name(member);
    ABP_KEYWORDS(ABP_RETURN_IF_SPELT)
    return ABP_NO_KEYWORD;
}

/* The position of a string in abp_type_names, or -1. */
static inline int abp_type_of(const abp_json *name)
{
    abp_span word = abp_json_text(name);
    ABP_TYPES(ABP_RETURN_IF_SPELT)
    return -1;
}

/* Sets of types. The bit of NUMBER is for numbers with a fraction, so sets meet by a plain AND. */
#define ABP_TYPE(type) (1U << ABP_JSON_##type)
#define ABP_INTEGERS (1U << ABP_TYPE_INTEGER)
#define ABP_NUMBERS (ABP_TYPE(NUMBER) | ABP_INTEGERS)
#define ABP_ANY_TYPE (2 * ABP_INTEGERS - 1)

#define ABP_SCHEMA_TYPES (ABP_TYPE(OBJECT) | ABP_TYPE(BOOLEAN))

static inline bool abp_is_schema(const abp_json *value)
{
    return value && ABP_SCHEMA_TYPES >> value->type & 1;
}

/* The type of a value, with both sorts of number for any number. */
static inline unsigned abp_types_like(const abp_json *value)
{
    return value->type == ABP_JSON_NUMBER ? ABP_NUMBERS : 1U << value->type;
}

/* What the value of a `type` keyword allows: every type if it is NULL or not understood. */
unsigned abp_types_named(const abp_json *type);

static inline bool abp_keyword_holds_schema(abp_keyword keyword)
{
    return keyword == ABP_KEYWORD_ITEMS || keyword == ABP_KEYWORD_ADDITIONAL_PROPERTIES;
}

/* Whether the children of the keyword's value are schemas. */
static inline bool abp_keyword_holds_schemas(abp_keyword keyword)
{
    return keyword == ABP_KEYWORD_PROPERTIES || keyword == ABP_KEYWORD_ONE_OF ||
           keyword == ABP_KEYWORD_DEFS;
}

#endif
