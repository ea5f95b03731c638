/* Imports that need no file. tests/cli/seihou_imports_test.sh has those that do. */
#include "formats/dhall/evaluate.h"

/* The SHA-256 of the byte f5, which encodes True. */
#define TRUE_PIN "27abdeddfe8503496adeb623466caa47da5f63abd2bc6fa19f6cfcb73ecfed70"
#define OTHER_PIN "1111111111111111111111111111111111111111111111111111111111111111"

Test(dhall_import, what_is_not_hermetic_is_refused_wherever_it_stands)
{
    static const dhall_sample samples[] = {
        {"env:HOME as Text", "forbidden 1:1: env:HOME would read the environment"},
        {"1 ? env:A", "forbidden 1:5"},
        {"env:A ? 1", "forbidden 1:1"},
        {"https://example.com/a ? 1", "forbidden 1:1: https://example.com/a has no sha256 pin"},
        {"https://example.com/a using (env:A) sha256:" TRUE_PIN, "forbidden 1:30"},
        {"1 ? /a", "forbidden 1:5: /a is not a relative path"},
        {"1 ? ~/a", "forbidden 1:5: ~/a is not a relative path"},
        {"1 ? ./a/../../b", "forbidden 1:5: ./a/../../b is outside"},
    };
    test_dhall_failures(samples, ABP_COUNT(samples));
}

Test(dhall_import, only_absence_is_recovered)
{
    static const dhall_sample values[] = {
        {"missing ? ./a ? 1", "1"},
        {"missing sha256:" OTHER_PIN " ? 2", "2"},
        {"[ ./a/../b as Location, env:A as Location, missing as Location ]",
         "['./b','A','Missing']"},
        {"https://example.com/a/../b?q as Location", "'https://example.com/b?q'"},
    };
    static const dhall_sample failures[] = {
        {"missing", "absent 1:1"},
        {"https://example.com/a sha256:" OTHER_PIN " ? 1", "unknown-pin 1:1"},
    };
    test_dhall_values(values, ABP_COUNT(values));
    test_dhall_failures(failures, ABP_COUNT(failures));
}

static abp_span always_true(abp_arena *arena, const char *pin)
{
    (void)arena;
    (void)pin;
    return abp_span_of("False == False");
}

Test(dhall_import, a_library_is_believed_only_if_the_hash_is_right)
{
    const dhall_options options = {.library = always_true};
    cr_expect_str_eq(test_dhall(&options, abp_span_of("https://example.com/a sha256:" TRUE_PIN)),
                     "true");
    cr_expect(strstr(test_dhall(&options, abp_span_of("https://example.com/a sha256:" OTHER_PIN)),
                     "does not match its pin: it has sha256:" TRUE_PIN));
}
