#include "rules/keyword.h"

/* Each word with its second letter: that and its size tell it from the others of its list. */
#define KEYWORDS(X)                                                                                \
    X(ABP_KEYWORD_REF, "$ref", 'r')                                                                \
    X(ABP_KEYWORD_TYPE, "type", 'y')                                                               \
    X(ABP_KEYWORD_ENUM, "enum", 'n')                                                               \
    X(ABP_KEYWORD_CONST, "const", 'o')                                                             \
    X(ABP_KEYWORD_MINIMUM, "minimum", 'i')                                                         \
    X(ABP_KEYWORD_MAXIMUM, "maximum", 'a')                                                         \
    X(ABP_KEYWORD_MIN_LENGTH, "minLength", 'i')                                                    \
    X(ABP_KEYWORD_MAX_LENGTH, "maxLength", 'a')                                                    \
    X(ABP_KEYWORD_MIN_ITEMS, "minItems", 'i')                                                      \
    X(ABP_KEYWORD_MAX_ITEMS, "maxItems", 'a')                                                      \
    X(ABP_KEYWORD_REQUIRED, "required", 'e')                                                       \
    X(ABP_KEYWORD_PROPERTIES, "properties", 'r')                                                   \
    X(ABP_KEYWORD_ITEMS, "items", 't')                                                             \
    X(ABP_KEYWORD_ADDITIONAL_PROPERTIES, "additionalProperties", 'd')                              \
    X(ABP_KEYWORD_ONE_OF, "oneOf", 'n')                                                            \
    X(ABP_KEYWORD_DEFS, "$defs", 'd')

#define TYPES(X)                                                                                   \
    X(ABP_JSON_NULL, "null", 'u')                                                                  \
    X(ABP_JSON_BOOLEAN, "boolean", 'o')                                                            \
    X(ABP_JSON_NUMBER, "number", 'u')                                                              \
    X(ABP_JSON_STRING, "string", 't')                                                              \
    X(ABP_JSON_ARRAY, "array", 'r')                                                                \
    X(ABP_JSON_OBJECT, "object", 'b')                                                              \
    X(ABP_TYPE_INTEGER, "integer", 'n')

#define NAME(position, word, second) [position] = (word),
#define SLOT(position, word, second)                                                               \
    [sizeof(word) - 1][(second) % ABP_WORD_LETTERS] = (position) + 1,

const char *const abp_keyword_names[ABP_NO_KEYWORD + 1] = {KEYWORDS(NAME)};
const char *const abp_type_names[ABP_TYPE_INTEGER + 2] = {TYPES(NAME)};

const abp_word_slots abp_keyword_slots = {KEYWORDS(SLOT)};
const abp_word_slots abp_type_slots = {TYPES(SLOT)};
