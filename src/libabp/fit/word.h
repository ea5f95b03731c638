/* The keywords of JSON Schema draft-07 and 2020-12 that can refuse a value, or qualify one that
 * can. */
#ifndef ABP_FIT_WORD_H
#define ABP_FIT_WORD_H

#include "rules/keyword.h"

/* Identifier, spelling, the types that its value may have, and those of the values that it judges.
 */
#define ABP_SCHEMA_WORDS(X)                                                                        \
    X(REF, "$ref", ABP_TYPE(STRING), ABP_ANY_TYPE)                                                 \
    X(TYPE, "type", ABP_TYPE(STRING) | ABP_TYPE(ARRAY), ABP_ANY_TYPE)                              \
    X(ENUM, "enum", ABP_TYPE(ARRAY), ABP_ANY_TYPE)                                                 \
    X(CONST, "const", ABP_ANY_TYPE, ABP_ANY_TYPE)                                                  \
    X(MINIMUM, "minimum", ABP_NUMBERS, ABP_NUMBERS)                                                \
    X(MAXIMUM, "maximum", ABP_NUMBERS, ABP_NUMBERS)                                                \
    X(MIN_LENGTH, "minLength", ABP_INTEGERS, ABP_TYPE(STRING))                                     \
    X(MAX_LENGTH, "maxLength", ABP_INTEGERS, ABP_TYPE(STRING))                                     \
    X(MIN_ITEMS, "minItems", ABP_INTEGERS, ABP_TYPE(ARRAY))                                        \
    X(MAX_ITEMS, "maxItems", ABP_INTEGERS, ABP_TYPE(ARRAY))                                        \
    X(REQUIRED, "required", ABP_TYPE(ARRAY), ABP_TYPE(OBJECT))                                     \
    X(PROPERTIES, "properties", ABP_TYPE(OBJECT), ABP_TYPE(OBJECT))                                \
    X(ITEMS, "items", ABP_SCHEMA_TYPES | ABP_TYPE(ARRAY), ABP_TYPE(ARRAY))                         \
    X(ONE_OF, "oneOf", ABP_TYPE(ARRAY), ABP_ANY_TYPE)                                              \
    X(ANY_OF, "anyOf", ABP_TYPE(ARRAY), ABP_ANY_TYPE)                                              \
    X(ALL_OF, "allOf", ABP_TYPE(ARRAY), ABP_ANY_TYPE)                                              \
    X(NOT, "not", ABP_SCHEMA_TYPES, ABP_ANY_TYPE)                                                  \
    X(IF, "if", ABP_SCHEMA_TYPES, ABP_ANY_TYPE)                                                    \
    X(MULTIPLE_OF, "multipleOf", ABP_NUMBERS, ABP_NUMBERS)                                         \
    X(PATTERN, "pattern", ABP_TYPE(STRING), ABP_TYPE(STRING))                                      \
    X(CONTAINS, "contains", ABP_SCHEMA_TYPES, ABP_TYPE(ARRAY))                                     \
    X(UNIQUE_ITEMS, "uniqueItems", ABP_TYPE(BOOLEAN), ABP_TYPE(ARRAY))                             \
    X(DEPENDENCIES, "dependencies", ABP_TYPE(OBJECT), ABP_TYPE(OBJECT))                            \
    X(PROPERTY_NAMES, "propertyNames", ABP_SCHEMA_TYPES, ABP_TYPE(OBJECT))                         \
    X(MIN_PROPERTIES, "minProperties", ABP_INTEGERS, ABP_TYPE(OBJECT))                             \
    X(MAX_PROPERTIES, "maxProperties", ABP_INTEGERS, ABP_TYPE(OBJECT))                             \
    X(EXCLUSIVE_MINIMUM, "exclusiveMinimum", ABP_NUMBERS | ABP_TYPE(BOOLEAN), ABP_NUMBERS)         \
    X(EXCLUSIVE_MAXIMUM, "exclusiveMaximum", ABP_NUMBERS | ABP_TYPE(BOOLEAN), ABP_NUMBERS)         \
    X(PATTERN_PROPERTIES, "patternProperties", ABP_TYPE(OBJECT), ABP_TYPE(OBJECT))                 \
    X(ADDITIONAL_PROPERTIES, "additionalProperties", ABP_SCHEMA_TYPES, ABP_TYPE(OBJECT))           \
    X(PREFIX_ITEMS, "prefixItems", ABP_TYPE(ARRAY), ABP_TYPE(ARRAY))                               \
    X(DEPENDENT_REQUIRED, "dependentRequired", ABP_TYPE(OBJECT), ABP_TYPE(OBJECT))                 \
    X(DEPENDENT_SCHEMAS, "dependentSchemas", ABP_TYPE(OBJECT), ABP_TYPE(OBJECT))                   \
    X(UNEVALUATED_ITEMS, "unevaluatedItems", ABP_SCHEMA_TYPES, ABP_TYPE(ARRAY))                    \
    X(UNEVALUATED_PROPERTIES, "unevaluatedProperties", ABP_SCHEMA_TYPES, ABP_TYPE(OBJECT))         \
    X(DYNAMIC_REF, "$dynamicRef", ABP_TYPE(STRING), ABP_ANY_TYPE)                                  \
    X(RECURSIVE_REF, "$recursiveRef", ABP_TYPE(STRING), ABP_ANY_TYPE)                              \
    X(THEN, "then", ABP_SCHEMA_TYPES, 0)                                                           \
    X(ELSE, "else", ABP_SCHEMA_TYPES, 0)                                                           \
    X(ADDITIONAL_ITEMS, "additionalItems", ABP_SCHEMA_TYPES, 0)                                    \
    X(NULLABLE, "nullable", ABP_ANY_TYPE, 0)

#define ABP_WORD_IDENTIFIER(id, spelling, holds, judges) ABP_WORD_##id,
typedef enum abp_word { ABP_SCHEMA_WORDS(ABP_WORD_IDENTIFIER) ABP_NO_WORD } abp_word;

/* The words before these positions can refuse a value: in draft-07, and in either draft. */
enum { ABP_DRAFT_07_RULES = ABP_WORD_PREFIX_ITEMS, ABP_ALL_RULES = ABP_WORD_THEN };

typedef struct abp_word_info {
    abp_span spelling; /* ends with NUL */
    unsigned holds;    /* ABP_INTEGERS alone stands for a count */
    unsigned judges;
} abp_word_info;

extern const abp_word_info abp_words[ABP_NO_WORD];

abp_word abp_word_of(abp_span name);

/* The keyword that an unknown member nearly spells, or NULL. */
const char *abp_word_meant(const abp_json *member);

/* Whether the value of a keyword is what the meta-schemas ask for, leaving its subschemas aside. */
bool abp_word_takes(abp_word word, const abp_json *value);

/* Whether a keyword only describes. */
bool abp_is_annotation(abp_span name);

#endif
