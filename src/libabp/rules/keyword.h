/* The sixteen keywords and seven types of the bounded schema dialect (protocol §9). */
#ifndef ABP_RULES_KEYWORD_H
#define ABP_RULES_KEYWORD_H

#include "json/value.h"

/* In the order of evaluation. */
typedef enum abp_keyword {
    ABP_KEYWORD_REF,
    ABP_KEYWORD_TYPE,
    ABP_KEYWORD_ENUM,
    ABP_KEYWORD_CONST,
    ABP_KEYWORD_MINIMUM,
    ABP_KEYWORD_MAXIMUM,
    ABP_KEYWORD_MIN_LENGTH,
    ABP_KEYWORD_MAX_LENGTH,
    ABP_KEYWORD_MIN_ITEMS,
    ABP_KEYWORD_MAX_ITEMS,
    ABP_KEYWORD_REQUIRED,
    ABP_KEYWORD_PROPERTIES,
    ABP_KEYWORD_ITEMS,
    ABP_KEYWORD_ADDITIONAL_PROPERTIES,
    ABP_KEYWORD_ONE_OF,
    ABP_KEYWORD_DEFS,
    ABP_NO_KEYWORD,
} abp_keyword;

/* By abp_keyword, and ended by NULL. */
extern const char *const abp_keyword_names[ABP_NO_KEYWORD + 1];

/* By abp_json_type, then "integer", and ended by NULL. */
extern const char *const abp_type_names[];
enum { ABP_TYPE_INTEGER = ABP_JSON_OBJECT + 1 };

/* By a word's size and second letter: one more than its position in its list, or 0. */
enum { ABP_WORD_SIZES = 21, ABP_WORD_LETTERS = 32 };
typedef uint8_t abp_word_slots[ABP_WORD_SIZES][ABP_WORD_LETTERS];
extern const abp_word_slots abp_keyword_slots;
extern const abp_word_slots abp_type_slots;

static inline int abp_word_position(abp_span word, const abp_word_slots slots,
                                    const char *const *names)
{
    if (word.size < 2 || word.size >= ABP_WORD_SIZES)
        return -1;
    int position = slots[word.size][(unsigned char)word.data[1] % ABP_WORD_LETTERS] - 1;
    return position >= 0 && abp_span_equal(word, (abp_span){names[position], word.size}) ? position
                                                                                         : -1;
}

static inline abp_keyword abp_keyword_of(const abp_json *member)
{
    int position = abp_word_position(abp_json_name(member), abp_keyword_slots, abp_keyword_names);
    return position < 0 ? ABP_NO_KEYWORD : (abp_keyword)position;
}

/* The position of a string in abp_type_names, or -1. */
static inline int abp_type_of(const abp_json *name)
{
    return abp_word_position(abp_json_text(name), abp_type_slots, abp_type_names);
}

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
