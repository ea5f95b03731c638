#include "support/table.h"

#include <stdalign.h>

Test(arena, gives_aligned_memory_that_does_not_overlap)
{
    char *blocks[200];
    for (size_t i = 0; i < ABP_COUNT(blocks); i++) {
        blocks[i] = memset(abp_arena_alloc(test_arena(), i * i + 1), (int)i, i * i + 1);
        cr_assert_eq((uintptr_t)blocks[i] % alignof(max_align_t), 0);
    }
    for (size_t i = 0; i < ABP_COUNT(blocks); i++)
        cr_assert(blocks[i][0] == (char)i && blocks[i][i * i] == (char)i);
}

Test(arena, reuses_its_memory_after_a_reset_and_clears_arrays)
{
    abp_arena *arena = test_arena();
    abp_arena_alloc(arena, 1);
    abp_arena_alloc(arena, 5000);
    char *large = memset(abp_arena_alloc(arena, 100000), 1, 100000);
    abp_arena_reset(arena);
    cr_expect_eq(abp_arena_array(arena, 1000, 100), large);
    cr_expect_null(memchr(large, 1, 100000));
}

Test(arena, stays_exhausted_until_it_is_reset)
{
    abp_arena *arena = test_arena();
    cr_expect_null(abp_arena_alloc(arena, SIZE_MAX));
    cr_expect_null(abp_arena_array(arena, SIZE_MAX / 2 + 2, 2));
    cr_expect_eq(abp_pass_status(test_pass(), true), ABP_NO_MEMORY);
    abp_arena_reset(arena);
    cr_expect_eq(abp_pass_status(test_pass(), true), ABP_OK);
    arena->budget = 10;
    char *kept = memcpy(abp_arena_alloc(arena, 10), "kept", 5);
    cr_expect_not(arena->exhausted);
    cr_expect_null(abp_arena_grow(arena, kept, 10, 11));
    cr_expect_null(abp_arena_copy(arena, abp_span_of("")).data);
    cr_expect_str_eq(kept, "kept");
    cr_expect_eq(abp_pass_status(test_pass(), false), ABP_NO_MEMORY);
}

Test(buffer, keeps_its_contents_as_it_grows)
{
    abp_buffer out = {.arena = test_arena()};
    cr_expect_str_eq(abp_buffer_text(&out), "");
    for (size_t size = 1; size < 600; size++) {
        abp_buffer_printf(&out, "%c", 'a');
        cr_assert_eq(strspn(abp_buffer_text(&out), "a"), size);
    }
}

Test(buffer, takes_no_more_once_memory_has_run_out)
{
    abp_buffer out = {.arena = test_arena()};
    abp_buffer_add_text(&out, "kept");
    cr_expect_null(abp_buffer_extend(&out, SIZE_MAX - 2));
    abp_buffer_add_char(&out, '!');
    cr_expect_str_eq(abp_buffer_text(&out), "kept");
    cr_expect_str_eq(abp_format(test_arena(), "%d", 1), "");
}

Test(denial, keeps_the_outermost_segments_of_a_subject_that_is_too_long)
{
    abp_deny(test_pass(), ABP_INVALID_TYPE, 0, "reason");
    for (size_t i = 0; i < 100; i++)
        abp_within_item(test_pass(), i);
    cr_expect_eq(test_pass()->denial.depth, ABP_MAX_SUBJECT);
    cr_expect_eq(test_pass()->denial.subject[0].index, 99);
}

Test(denial, is_no_verdict_when_a_cryptographic_library_failed)
{
    test_pass()->crypto_failed = true;
    cr_expect_eq(abp_pass_status(test_pass(), true), ABP_CRYPTO_FAILURE);
    cr_expect_eq(abp_pass_status(test_pass(), false), ABP_CRYPTO_FAILURE);
}
