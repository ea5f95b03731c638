#include "support/fixture.h"

#include "files/read.h"
#include "json/parse.h"
#include "json/write.h"

abp_arena *test_arena(void)
{
    static abp_arena arena;
    if (!arena.allocator.allocate)
        abp_arena_init(&arena, NULL);
    return &arena;
}

abp_pass *test_pass(void)
{
    static abp_pass pass;
    if (!pass.arena)
        abp_pass_init(&pass, test_arena());
    return &pass;
}

abp_span test_quoted(const char *text)
{
    abp_buffer out = {.arena = test_arena()};
    for (; *text; text++)
        abp_buffer_add_char(&out, (char)(*text == '\'' ? '"' : *text));
    return abp_span_of(abp_buffer_text(&out));
}

const abp_json *test_json(const char *text)
{
    abp_document document;
    cr_assert(abp_json_parse(test_pass(), test_quoted(text), &abp_open_limits, &document),
              "not JSON: %s", text);
    return document.root;
}

const char *test_text(abp_span text)
{
    return abp_arena_copy(test_arena(), text).data;
}

const char *test_outcome(bool passed)
{
    const abp_denial *denial = &test_pass()->denial;
    if (passed)
        return "ok";
    cr_assert(denial->code != ABP_NO_CODE && denial->reason[0],
              "a denial needs a code and a reason");
    abp_buffer subject = {.arena = test_arena()};
    if (denial->depth)
        abp_put_subject(&subject, denial);
    return abp_format(test_arena(), "%s%s%s", abp_code_name(denial->code), denial->depth ? " " : "",
                      abp_buffer_text(&subject));
}

abp_span test_file(const char *path)
{
    abp_span bytes;
    const char *full = abp_format(test_arena(), "%s/%s", ABP_SOURCE_DIR, path);
    cr_assert_eq(file_read(test_arena(), full, INT32_MAX, &bytes), 0, "cannot read %s", full);
    return bytes;
}

size_t test_draw(uint64_t *state, size_t limit)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % limit;
}
