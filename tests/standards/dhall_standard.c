/*
 * Runs the Dhall standard's acceptance tests, as its tests/README.md describes them.
 *
 *     dhall_standard DIRECTORY < CASES
 *
 * DIRECTORY holds dhall-lang/. Each line of CASES is the path from there of a test's first file.
 */
#include "files/read.h"
#include "formats/dhall/binary.h"
#include "formats/dhall/eval.h"
#include "formats/dhall/import.h"
#include "formats/dhall/infer.h"
#include "formats/dhall/parse.h"

#include <stdio.h>

#define TESTS "./dhall-lang/tests/"

typedef struct test_case {
    const char *directory;
    const char *path;
    const struct suite *suite;
    bool ready; /* whatever comes before the stage under test has succeeded */
    bool matched;
} test_case;

typedef abp_span stage(dhall *d, test_case *test, const char *path);

static abp_span contents(dhall *d, test_case *test, const char *path)
{
    abp_span bytes;
    if (file_read(&d->arena, abp_format(&d->arena, "%s/%s", test->directory, path), 1 << 24,
                  &bytes))
        dhall_fail(d, DHALL_UNREADABLE, 0, "cannot read %s", path);
    return bytes;
}

static const term *parse(dhall *d, test_case *test, const char *path)
{
    const term *t = dhall_parse(d, path, contents(d, test, path));
    test->ready = true;
    return t;
}

static const term *resolve(dhall *d, test_case *test, const char *path)
{
    dhall_origin origin = {test->directory, abp_span_of(path), NULL};
    return dhall_resolve(d, &origin, parse(d, test, path));
}

static abp_span parsed(dhall *d, test_case *test, const char *path)
{
    return dhall_encode(d, parse(d, test, path), false);
}

static abp_span decoded(dhall *d, test_case *test, const char *path)
{
    return dhall_encode(d, dhall_decode(d, contents(d, test, path)), false);
}

static abp_span renamed(dhall *d, test_case *test, const char *path)
{
    return dhall_encode(d, parse(d, test, path), true);
}

static abp_span resolved(dhall *d, test_case *test, const char *path)
{
    return dhall_encode(d, resolve(d, test, path), false);
}

static abp_span normalized(dhall *d, test_case *test, const char *path)
{
    return dhall_encode(d, dhall_quote(d, NULL, dhall_eval(d, NULL, resolve(d, test, path))),
                        false);
}

static abp_span inferred(dhall *d, test_case *test, const char *path)
{
    return dhall_encode(d, dhall_quote(d, NULL, dhall_infer(d, NULL, resolve(d, test, path))),
                        false);
}

static abp_span hashed(dhall *d, test_case *test, const char *path)
{
    const char *hash = dhall_hash(d, dhall_eval(d, NULL, resolve(d, test, path)));
    return abp_span_of(abp_format(&d->arena, "sha256:%s\n", hash));
}

static const struct suite {
    const char *folder;
    stage *first, *second;
    const char *second_suffix;
    bool parses; /* a test that must fail still has to parse */
} suites[] = {
    {TESTS "parser/", parsed, contents, "B.dhallb", false},
    {TESTS "binary-decode/", decoded, parsed, "B.dhall", false},
    {TESTS "alpha-normalization/", renamed, renamed, "B.dhall", true},
    {TESTS "normalization/", normalized, resolved, "B.dhall", true},
    {TESTS "type-inference/", inferred, resolved, "B.dhall", true},
    {TESTS "semantic-hash/", hashed, contents, "B.hash", true},
    {TESTS "import/", resolved, resolved, "B.dhall", true},
};

static bool must_fail(const test_case *test)
{
    return strstr(test->path, "/failure/") != NULL;
}

static void run(dhall *d, void *context)
{
    test_case *test = context;
    abp_span first = test->suite->first(d, test, test->path);
    if (must_fail(test))
        return;
    int stem = (int)(strrchr(test->path, 'A') - test->path);
    const char *path =
        abp_format(&d->arena, "%.*s%s", stem, test->path, test->suite->second_suffix);
    test->matched = abp_span_equal(first, test->suite->second(d, test, path));
}

/* Running into a limit is not the failure that a test asks for. */
static bool passes(test_case *test)
{
    char cache[4096];
    snprintf(cache, sizeof cache, "%s/" TESTS "import/cache/dhall", test->directory);
    dhall d;
    dhall_start(&d, &(dhall_options){.cache = strstr(test->path, TESTS "import/") ? cache : NULL});
    dhall_status status = dhall_try(&d, run, test);
    bool refused = (status == DHALL_INVALID || status == DHALL_ABSENT) &&
                   (test->ready || !test->suite->parses);
    bool passed = must_fail(test) ? refused : status == DHALL_OK && test->matched;
    if (!passed)
        printf("FAIL %s: %s\n", test->path, status == DHALL_OK ? "wrong result" : d.message);
    dhall_stop(&d);
    return passed;
}

int main(int count, char **arguments)
{
    char line[4096];
    size_t passed = 0;
    size_t total = 0;
    if (count != 2)
        return fputs("usage: dhall_standard DIRECTORY < CASES\n", stderr), 2;
    for (; fgets(line, sizeof line, stdin); total++) {
        line[strcspn(line, "\n")] = '\0';
        test_case test = {.directory = arguments[1], .path = line};
        for (size_t i = 0; i < ABP_COUNT(suites); i++)
            if (abp_span_starts_with(abp_span_of(line), suites[i].folder))
                test.suite = &suites[i];
        if (test.suite)
            passed += passes(&test);
        else
            printf("FAIL %s: no such suite\n", line);
    }
    printf("%zu of %zu tests of the Dhall standard pass\n", passed, total);
    return passed == total && total ? 0 : 1;
}
