/* A program that embeds the library may have set any locale. These two break the most C code. */
#include "faults/job.h"
#include "support/table.h"

#include <ctype.h>
#include <locale.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char **environ;

static bool succeeds(const char *const *arguments)
{
    pid_t child;
    int status;
    return posix_spawnp(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

/* The machine need not have the locale installed: it is compiled from its source. */
static void enter_locale(const char *name, const char *charmap)
{
    const char *temporary = getenv("TMPDIR");
    char *folder = (char *)test_format("%s/abp-locale-XXXXXX", temporary ? temporary : "/tmp");
    cr_assert_not_null(mkdtemp(folder));
    const char *path = test_format("%s/%s", folder, name);
    bool entered = succeeds((const char *[]){"localedef", "-i", name, "-f", charmap, path, NULL}) &&
                   setenv("LOCPATH", folder, 1) == 0 && setlocale(LC_ALL, name);
    unsetenv("LOCPATH");
    cr_expect(succeeds((const char *[]){"rm", "-r", folder, NULL}));
    cr_assert(entered, "cannot make the locale %s; Debian has its source in `locales`", name);
}

static void expect_same_in(const char *name, const char *charmap)
{
    const job *lists[] = {jobs_accepted(), jobs_denied(), jobs_mutated(400)};
    abp_buffer usual = {.arena = test_arena()};
    for (size_t i = 0; i < ABP_COUNT(lists); i++)
        for (const job *task = lists[i]; task->name; task++)
            *(job_outcome *)abp_buffer_extend(&usual, sizeof(job_outcome)) =
                job_perform(task, NULL);
    enter_locale(name, charmap);
    const job_outcome *next = (const job_outcome *)(void *)usual.data;
    for (size_t i = 0; i < ABP_COUNT(lists); i++)
        for (const job *task = lists[i]; task->name; task++)
            job_expect(task, job_perform(task, NULL), *next++);
}

Test(locale, german_with_its_decimal_comma_changes_nothing)
{
    expect_same_in("de_DE", "ISO-8859-1");
    cr_assert_str_eq(test_format("%.1f", 0.5), "0,5", "the locale is not in effect");
}

Test(locale, turkish_with_its_dotless_i_changes_nothing)
{
    expect_same_in("tr_TR", "ISO-8859-9");
    cr_assert_neq(tolower('I'), 'i', "the locale is not in effect");
}
