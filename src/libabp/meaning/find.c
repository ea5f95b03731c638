#include "meaning/find.h"

#include "json/edit.h"
#include "json/write.h"

/* Even a search that has run out can confirm a small value that it found before. */
enum { SPARE_STEPS = 20000, STEPS_FOR_A_BYTE = 64 };

enum { STEPS_FOR_ANY_PAIR = 200000, LARGEST_LOAN = ABP_STEPS_FOR_A_PAIR - STEPS_FOR_ANY_PAIR };

size_t abp_search_borrow(abp_search *search, size_t budget)
{
    size_t loan = budget < LARGEST_LOAN ? budget : LARGEST_LOAN;
    search->lexicon.work.steps = loan + STEPS_FOR_ANY_PAIR;
    return loan;
}

size_t abp_search_spent(const abp_search *search, size_t loan)
{
    size_t left = search->lexicon.work.steps;
    return left < loan ? loan - left : 0;
}

abp_evaluation abp_search_lend(const abp_search *search, const abp_schema *schema,
                               const abp_json *value)
{
    const abp_work *work = &search->lexicon.work;
    return (abp_evaluation){work->arena, schema, value, .most_steps = work->steps + SPARE_STEPS};
}

bool abp_search_pay(abp_search *search, const abp_evaluation *done)
{
    abp_spend(&search->lexicon.work, done->steps);
    return !abp_evaluation_is_spent(done);
}

static abp_found confirm(abp_search *search, const abp_condition *conditions, size_t count,
                         const abp_json *value)
{
    for (size_t i = 0; i < count; i++) {
        abp_evaluation e = abp_search_lend(search, conditions[i].schema, value);
        abp_arena before = *e.arena;
        bool accepts =
            abp_evaluation_begin(&e, false) && abp_schema_accepts(&e, e.schema->root, value);
        abp_arena_rewind(e.arena, &before);
        if (!abp_search_pay(search, &e))
            return (abp_found){ABP_SOME_VALUE, NULL};
        if (accepts != conditions[i].accepts)
            return (abp_found){ABP_CANNOT_TELL, NULL};
    }
    return (abp_found){ABP_SOME_VALUE, value};
}

static abp_found exhibit(abp_search *search, const abp_condition *conditions, size_t count,
                         const abp_sample *sample)
{
    abp_arena *arena = search->lexicon.work.arena;
    abp_buffer out = {.arena = arena};
    if (sample->size <= (double)ABP_LARGEST_EXAMPLE)
        abp_put_sample(&out, &search->lexicon.texts, sample);
    if (!out.size || out.size > ABP_LARGEST_EXAMPLE)
        return (abp_found){ABP_SOME_VALUE, NULL};
    const abp_json *value = abp_json_normalize(arena, abp_put_finish(&out));
    abp_spend(&search->lexicon.work, out.size * STEPS_FOR_A_BYTE);
    return value ? confirm(search, conditions, count, value) : (abp_found){ABP_CANNOT_TELL, NULL};
}

abp_found abp_find_value(abp_search *search, const abp_condition *conditions, size_t count)
{
    abp_work *work = &search->lexicon.work;
    abp_term *terms[ABP_MOST_CONDITIONS];
    abp_term *asked[ABP_MOST_CONDITIONS];
    for (size_t i = 0; i < count; i++)
        asked[i] = terms[i] = abp_term_of(&search->lexicon, conditions[i].schema);
    const abp_classes *classes = abp_spend(work, 0) ? abp_classes_of(search, asked, count) : NULL;
    for (const abp_record *one = classes ? classes->table.first : NULL; one; one = one->next) {
        const abp_sample *sample = abp_class_recall(classes, one);
        size_t met = 0;
        while (met < count && (terms[met]->truth == ABP_TRUE) == conditions[met].accepts)
            met++;
        if (met == count && sample)
            return exhibit(search, conditions, count, sample);
    }
    return (abp_found){abp_spend(work, 0) ? ABP_NO_VALUE : ABP_CANNOT_TELL, NULL};
}
