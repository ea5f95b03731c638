#include "formats/source/version.h"
#include "support/table.h"

static const char *step(const char *pair)
{
    static const char *const names[] = {"falls", "rises", "unordered"};
    abp_span after = abp_span_of(pair);
    abp_span before = abp_span_split(&after, ' ');
    return names[source_version_step_of(before.size ? before : ABP_NO_SPAN, after)];
}

Test(source_version, is_ordered_by_its_numbers_where_it_has_them)
{
    const test_row rows[] = {
        {"1.9 1.10", "rises"},       {"1.10 1.9.9", "falls"},
        {"v2.0 v1.0", "falls"},      {"2.0.0 1.0.0-rc.1", "falls"},
        {"1.0+a 1.1+a", "rises"},    {" 0.1", "rises"},
        {"1.0", "unordered"},        {"1.0 1.0.0", "unordered"},
        {"beta alpha", "unordered"}, {"1.0.0 1.0.0-rc.1", "unordered"},
    };
    test_rows(step, rows, ABP_COUNT(rows));
}
