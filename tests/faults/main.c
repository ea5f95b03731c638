/*
 * Criterion's runner cannot start under ThreadSanitizer, which reserves the addresses that it maps.
 * `abp_faults --race` therefore runs the threads without it; an expectation that fails then aborts.
 */
#include "faults/job.h"

#include <criterion/criterion.h>
#include <stdio.h>

/* Criterion finds main() by name in each process that it starts. */
__attribute__((visibility("default"))) int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--race") == 0) {
        jobs_race();
        return puts("the threads agree") < 0;
    }
    struct criterion_test_set *tests = criterion_initialize();
    bool passed = !criterion_handle_args(argc, argv, true) || criterion_run_all_tests(tests);
    criterion_finalize(tests);
    return !passed;
}
