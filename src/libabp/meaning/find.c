#include "meaning/find.h"

#include "rules/instance.h"
#include "json/edit.h"
#include "json/write.h"

static bool is_confirmed(abp_arena *arena, const abp_condition *conditions, size_t count,
                         const abp_json *value)
{
    abp_pass pass;
    abp_pass_init(&pass, arena);
    for (size_t i = 0; i < count; i++)
        if (abp_instance_check(&pass, conditions[i].schema, value) != conditions[i].accepts)
            return false;
    return true;
}

static abp_found exhibit(abp_search *search, const abp_condition *conditions, size_t count,
                         const abp_sample *sample)
{
    abp_arena *arena = search->lexicon.work.arena;
    abp_buffer out = {.arena = arena};
    if (sample->size <= ABP_LARGEST_EXAMPLE)
        abp_put_sample(&out, &search->lexicon.texts, sample);
    if (!out.size || out.size > ABP_LARGEST_EXAMPLE)
        return (abp_found){ABP_SOME_VALUE, NULL};
    const abp_json *value = abp_json_normalize(arena, abp_put_finish(&out));
    if (value)
        abp_spend(&search->lexicon.work, count * value->extent * conditions->schema->root->extent);
    return value && is_confirmed(arena, conditions, count, value)
               ? (abp_found){ABP_SOME_VALUE, value}
               : (abp_found){ABP_CANNOT_TELL, NULL};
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
