#include "rules/version.h"
#include "support/fixture.h"

Test(version, is_exact_unless_it_could_name_a_range)
{
    static const char *const exact[] = {"1.2.3", "main", "1..2",  "1.0-a.x",
                                        "1+x",   "xx.1", "lates", "latest1"};
    static const char *const inexact[] = {"",      "LaTeSt", "x",   "1.X.0", "1.x-a",
                                          "1.x+a", "^1",     "1.*", "1 2",   "1_0"};
    for (size_t i = 0; i < ABP_COUNT(exact); i++)
        cr_expect(abp_version_is_exact(abp_span_of(exact[i])), "%s", exact[i]);
    for (size_t i = 0; i < ABP_COUNT(inexact); i++)
        cr_expect_not(abp_version_is_exact(abp_span_of(inexact[i])), "%s", inexact[i]);
}
