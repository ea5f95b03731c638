#include "support/table.h"

static const char places[300];

static abp_span key_at(size_t i)
{
    return abp_span_of(test_format("%zu", i * 37 % 101));
}

static abp_index sorted_run(size_t from, size_t to)
{
    abp_index index = abp_index_new(test_arena(), 0);
    for (size_t i = from; i < to; i++)
        abp_index_add(&index, key_at(i), &places[i]);
    cr_assert(abp_index_sort(&index));
    return index;
}

static bool is_in_stable_order(const abp_index *index)
{
    for (size_t i = 1; i < index->count; i++) {
        const abp_entry *pair = &index->entries[i - 1];
        int order = strcmp(pair[0].key.data, pair[1].key.data);
        if (order > 0 || (order == 0 && pair[0].value >= pair[1].value))
            return false;
    }
    return true;
}

Test(index, sorts_stably_and_finds_the_first_of_each_key)
{
    for (size_t count = 1; count < ABP_COUNT(places); count++) {
        abp_index index = sorted_run(0, count);
        cr_assert(index.count == count && is_in_stable_order(&index));
        cr_assert_eq(abp_index_find(&index, key_at(count - 1))->value, &places[(count - 1) % 101]);
        cr_assert(!abp_index_find(&index, abp_span_of("")) &&
                  !abp_index_find(&index, abp_span_of("a")));
        cr_assert_eq(abp_index_repeat(&index) != NULL, count > 101);
    }
}

Test(index, merges_as_if_all_had_been_sorted_together)
{
    for (size_t cut = 0; cut <= 250; cut += 25) {
        abp_index index = sorted_run(0, cut);
        abp_index later = sorted_run(cut, 250);
        cr_assert(abp_index_reserve(&index, later.count));
        abp_index_merge(&index, &later);
        cr_assert(index.count == 250 && is_in_stable_order(&index));
    }
}

Test(index, is_not_to_be_believed_after_an_entry_was_dropped)
{
    abp_index index = abp_index_new(test_arena(), 1);
    test_arena()->budget = 0;
    abp_index_add(&index, abp_span_of("a"), NULL);
    abp_index_add(&index, abp_span_of("a"), NULL);
    cr_expect_not(abp_index_sort(&index));
}
