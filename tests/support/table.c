#include "support/table.h"

#include "support/sample.h"

void test_same(const char *got, const char *want, const char *what)
{
    want = test_quoted(want).data;
    cr_expect(got && strcmp(got, want) == 0, "%.200s: got %.200s, not %.200s", what,
              got ? got : "NULL", want);
}

void test_rows(const char *(*judge)(const char *input), const test_row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        test_same(judge(rows[i].input), rows[i].outcome, rows[i].input);
}

static const char *join(const char *unit, const char *separator, size_t count)
{
    abp_buffer out = {.arena = test_arena()};
    for (size_t i = 0; i < count; i++) {
        abp_buffer_add_text(&out, i ? separator : "");
        for (abp_span rest = abp_span_of(unit); rest.data;) {
            abp_buffer_add_span(&out, abp_span_split(&rest, '@'));
            if (rest.data)
                abp_buffer_printf(&out, "%zu", i);
        }
    }
    return abp_buffer_text(&out);
}

const char *test_repeat(const char *unit, size_t count)
{
    return join(unit, "", count);
}

const char *test_list(const char *brackets, const char *unit, size_t count)
{
    return test_format("%c%s%c", brackets[0], join(unit, ",", count), brackets[1]);
}

const abp_json *test_edits(const abp_json *root, const char *edits)
{
    for (abp_span rest = *edits ? abp_span_of(edits) : ABP_NO_SPAN; rest.data;) {
        abp_span json = abp_span_split(&rest, ';');
        abp_span pointer = abp_span_split(&json, '=');
        root = test_edit(root, test_text(pointer), json.data ? test_text(json) : NULL);
    }
    return root;
}
