#include "fit/word.h"

#include "base/suggest.h"

#include <math.h>

#define ROW(id, spelling, holds, judges) {ABP_SPAN_INIT(spelling), holds, judges},
const abp_word_info abp_words[ABP_NO_WORD] = {ABP_SCHEMA_WORDS(ROW)};

abp_word abp_word_of(abp_span name)
{
    abp_word word = 0;
    while (word < ABP_NO_WORD && !abp_span_equal(abp_words[word].spelling, name))
        word++;
    return word;
}

const char *abp_word_meant(const abp_json *member)
{
    abp_guess guess = {.word = abp_json_name(member)};
    if (abp_span_starts_with(guess.word, "$") || abp_span_starts_with(guess.word, "x-"))
        return NULL;
    for (abp_word word = 0; word < (abp_word)ABP_ALL_RULES; word++)
        abp_guess_try(&guess, abp_words[word].spelling.data);
    return guess.best;
}

static bool takes_child(abp_word word, const abp_json *child)
{
    switch (word) {
    case ABP_WORD_TYPE:
        return abp_type_of(child) >= 0;
    case ABP_WORD_REQUIRED:
        return child->type == ABP_JSON_STRING;
    case ABP_WORD_DEPENDENT_REQUIRED:
        return abp_word_takes(ABP_WORD_REQUIRED, child);
    default:
        return abp_is_schema(child) || abp_word_takes(ABP_WORD_REQUIRED, child);
    }
}

bool abp_word_takes(abp_word word, const abp_json *value)
{
    unsigned holds = abp_words[word].holds;
    if (!(abp_types_like(value) & holds))
        return false;
    if (holds == ABP_INTEGERS)
        return abp_json_number(value) >= 0 &&
               abp_json_number(value) == floor(abp_json_number(value));
    if (word == ABP_WORD_TYPE && value->type == ABP_JSON_STRING)
        return takes_child(word, value);
    bool has_names = word == ABP_WORD_TYPE || word == ABP_WORD_REQUIRED ||
                     word == ABP_WORD_DEPENDENCIES || word == ABP_WORD_DEPENDENT_REQUIRED;
    ABP_JSON_EACH (child, has_names ? value : NULL)
        if (!takes_child(word, child))
            return false;
    if (word == ABP_WORD_TYPE)
        return value->size && value->size <= ABP_TYPE_INTEGER + 1;
    return value->size || word < ABP_WORD_ONE_OF || word > ABP_WORD_ALL_OF;
}

/* JSON Schema Validation 2020-12 §7 to §9, and the two core keywords that name no schema. */
bool abp_is_annotation(abp_span name)
{
    return abp_span_find(name, ABP_WORDS("title", "description", "default", "deprecated",
                                         "readOnly", "writeOnly", "examples", "format",
                                         "contentEncoding", "contentMediaType", "contentSchema",
                                         "$comment", "$schema")) >= 0;
}
