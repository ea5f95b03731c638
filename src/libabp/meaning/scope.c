#include "meaning/scope.h"

/* ---- Truths ---- */

static uint8_t truth_of_choice(abp_terms options)
{
    size_t counts[ABP_TRUE + 1] = {0};
    for (size_t i = 0; i < options.count; i++)
        counts[options.at[i]->truth]++;
    if (counts[ABP_TRUE] > 1 || counts[ABP_FALSE] == options.count)
        return ABP_FALSE;
    return counts[ABP_OPEN] ? ABP_OPEN : ABP_TRUE;
}

static uint8_t truth_of(const abp_term *term, uint8_t truth)
{
    for (size_t k = 0; truth && k < ABP_MOST_CHOICES && term->form.choices[k].count; k++) {
        uint8_t part = truth_of_choice(term->form.choices[k]);
        truth = part < truth ? part : truth;
    }
    return truth;
}

static void stamp_all(abp_terms terms, size_t stamp)
{
    for (size_t i = 0; i < terms.count; i++)
        terms.at[i]->stamp = stamp;
}

/* Containers that differ only in what cannot change an asked term are then the same. */
static void forget_the_moot(abp_scope *scope)
{
    size_t needed = ++scope->search->lexicon.stamp;
    stamp_all(scope->classes->asked, needed);
    for (size_t i = scope->terms.count; i-- > 0;) {
        const abp_term *term = scope->terms.at[i];
        if (term->stamp != needed || term->truth == ABP_FALSE)
            scope->fits[i] = ABP_FALSE;
        for (size_t k = 0; scope->fits[i] && k < ABP_MOST_CHOICES; k++)
            stamp_all(term->form.choices[k], needed);
    }
}

/* An array can be filled up but not cut down, so a shorter one is never given up for a longer. */
void abp_sample_offer(abp_work *work, abp_record *record, const abp_sample *sample)
{
    const abp_sample *held = record ? record->value : NULL;
    bool is_longer = held && held->type == ABP_JSON_ARRAY && sample->type == ABP_JSON_ARRAY &&
                     sample->measure > held->measure;
    if (!record || is_longer || (held && held->size <= sample->size))
        return;
    abp_sample *copy = abp_work_array(work, 1, sizeof *copy);
    if (copy)
        record->value = memcpy(copy, sample, sizeof *copy);
}

bool abp_scope_settle(abp_scope *scope, const abp_sample *sample)
{
    if (!abp_spend(scope->work, 2 * scope->terms.count + scope->links))
        return true;
    for (size_t i = 0; i < scope->terms.count; i++)
        scope->terms.at[i]->truth = truth_of(scope->terms.at[i], scope->fits[i]);
    abp_terms asked = scope->classes->asked;
    for (size_t i = 0; i < asked.count; i++) {
        scope->key[i] = asked.at[i]->truth;
        if (scope->key[i] == ABP_OPEN) {
            forget_the_moot(scope);
            return false;
        }
    }
    abp_record *one = abp_table_put(scope->work, &scope->classes->table, scope->key, asked.count);
    abp_sample_offer(scope->work, one, sample);
    return true;
}

/* ---- Classes ---- */

static void gather(abp_buffer *all, abp_terms terms, size_t stamp, size_t *links)
{
    *links += terms.count;
    for (size_t i = 0; i < terms.count; i++) {
        abp_term *term = terms.at[i];
        if (term->stamp == stamp)
            continue;
        term->stamp = stamp;
        for (size_t k = 0; k < ABP_MOST_CHOICES; k++)
            gather(all, term->form.choices[k], stamp, links);
        abp_buffer_add(all, &term, sizeof(abp_term *));
    }
}

static void sort_values(abp_search *search, abp_classes *classes)
{
    abp_scope scope = {search, &search->lexicon.work, .classes = classes};
    abp_buffer all = {.arena = scope.work->arena};
    gather(&all, classes->asked, ++search->lexicon.stamp, &scope.links);
    scope.terms = (abp_terms){(const void *)all.data, all.size / sizeof(abp_term *)};
    scope.fits = abp_work_array(scope.work, scope.terms.count, 1);
    scope.key = abp_work_array(scope.work, classes->asked.count, 1);
    if (!abp_spend(scope.work, 2 * all.capacity))
        return;
    abp_offer_scalars(&scope);
    abp_offer_arrays(&scope);
    abp_offer_objects(&scope);
}

const abp_classes *abp_classes_of(abp_search *search, abp_term **terms, size_t count)
{
    abp_work *work = &search->lexicon.work;
    count = abp_terms_distinct(&search->lexicon, terms, count);
    abp_record *question =
        abp_table_put(work, &search->questions, terms, count * sizeof(abp_term *));
    if (!question || question->value)
        return question ? question->value : NULL;
    abp_classes *classes = question->value = abp_work_array(work, 1, sizeof *classes);
    if (classes) {
        classes->asked = (abp_terms){(const void *)question->key.data, count};
        sort_values(search, classes);
    }
    return classes;
}

const abp_sample *abp_class_recall(const abp_classes *classes, const abp_record *one)
{
    for (size_t i = 0; i < classes->asked.count; i++)
        classes->asked.at[i]->truth = (uint8_t)one->key.data[i];
    return one->value;
}
