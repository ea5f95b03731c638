#include "formats/dhall/evaluate.h"

#include "json/write.h"

const char *test_dhall(const dhall_options *options, abp_span source)
{
    static const char *const statuses[] = {"ok",    "invalid",     "absent",     "forbidden",
                                           "limit", "unknown-pin", "unreadable", "no-memory"};
    dhall_result result;
    dhall_status status = dhall_evaluate_text(test_arena(), options, source, &result);
    if (status != DHALL_OK)
        return abp_format(test_arena(), "%s %zu:%zu: %s", statuses[status], result.place.line,
                          result.place.column, result.message);
    abp_buffer out = {.arena = test_arena()};
    abp_put_value(&out, result.value);
    for (size_t i = 0; i < out.size; i++)
        if (out.data[i] == '"')
            out.data[i] = '\'';
    return abp_buffer_text(&out);
}

void test_dhall_values(const dhall_sample *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *got = test_dhall(NULL, abp_span_of(samples[i].source));
        cr_expect(strcmp(got, samples[i].expected) == 0, "%s gives %s", samples[i].source, got);
    }
}

void test_dhall_failures(const dhall_sample *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *got = test_dhall(NULL, abp_span_of(samples[i].source));
        cr_expect(strstr(got, samples[i].expected), "%s gives %s", samples[i].source, got);
    }
}
