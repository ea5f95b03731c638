/* A value for each way in which null, a boolean, a number or a string can meet a scope. */
#include "base/utf8.h"
#include "meaning/scope.h"
#include "json/number.h"

#include <math.h>

enum { STEPS_FOR_A_NUMBER = 128, QUOTES = 2 };

static bool fits(const abp_term *term, unsigned type, const abp_sample *sample)
{
    if (!(term->form.types & type) || (term->form.literal && term->form.literal != sample->text))
        return false;
    if (sample->type == ABP_JSON_NUMBER)
        return abp_term_admits(term, ABP_AMOUNT, sample->measure);
    return sample->type != ABP_JSON_STRING || abp_term_admits(term, ABP_LENGTH, sample->measure);
}

static void offer(abp_scope *scope, abp_sample sample)
{
    bool is_integer = sample.type == ABP_JSON_NUMBER && sample.measure == floor(sample.measure);
    unsigned type = 1U << (is_integer ? ABP_TYPE_INTEGER : (int)sample.type);
    for (size_t i = 0; i < scope->terms.count; i++)
        scope->fits[i] = fits(scope->terms.at[i], type, &sample) ? ABP_TRUE : ABP_FALSE;
    abp_scope_settle(scope, &sample);
}

static void offer_text(abp_scope *scope, abp_json_type type, const abp_record *text)
{
    if (text && abp_spend(scope->work, text->key.size))
        offer(scope, (abp_sample){type, (double)abp_utf8_count(text->key),
                                  (double)(text->key.size + (type == ABP_JSON_STRING ? QUOTES : 0)),
                                  .text = text});
}

static void offer_word(abp_scope *scope, abp_json_type type, const char *word)
{
    offer_text(scope, type,
               abp_table_put(scope->work, &scope->search->lexicon.texts, word, strlen(word)));
}

static void offer_numbers(abp_scope *scope)
{
    abp_points numbers = abp_points_of(scope, ABP_AMOUNT);
    for (size_t i = 0; i < numbers.count && abp_spend(scope->work, STEPS_FOR_A_NUMBER); i++) {
        char text[ABP_NUMBER_SIZE];
        offer(scope, (abp_sample){ABP_JSON_NUMBER, numbers.at[i],
                                  .size = (double)abp_number_write(numbers.at[i], text).size});
    }
}

/* There is only one empty string. Of any other length there is one that no term lists. */
static void offer_strings(abp_scope *scope)
{
    offer_word(scope, ABP_JSON_STRING, "");
    for (size_t i = 0; i < scope->terms.count; i++)
        if (scope->terms.at[i]->form.types == ABP_TYPE(STRING))
            offer_text(scope, ABP_JSON_STRING, scope->terms.at[i]->form.literal);
    abp_points lengths = abp_points_of(scope, ABP_LENGTH);
    for (size_t i = 1; i < lengths.count && abp_spend(scope->work, 0); i++)
        offer(scope,
              (abp_sample){ABP_JSON_STRING, lengths.at[i], .size = lengths.at[i] + (double)QUOTES});
}

void abp_offer_scalars(abp_scope *scope)
{
    offer_numbers(scope);
    offer_strings(scope);
    offer_word(scope, ABP_JSON_BOOLEAN, "true");
    offer_word(scope, ABP_JSON_BOOLEAN, "false");
    offer(scope, (abp_sample){ABP_JSON_NULL, .size = (double)strlen("null")});
}
