/* Every code that the library declares is given for some input. */
#include "faults/inputs.h"
#include "testkit/conformance/dispatch.h"

static bool produced[ABP_CODE_END];

static void note(const char *name)
{
    for (abp_code code = ABP_NO_CODE + 1; code < ABP_CODE_END; code++)
        produced[code] |= strcmp(name, abp_code_name(code)) == 0;
}

static void note_jobs(const job *jobs)
{
    for (; jobs->name; jobs++) {
        job_outcome outcome = job_perform(jobs, NULL);
        job_expect(jobs, outcome, outcome);
        note(outcome.word);
    }
}

static void note_surface(const char *surface, const char *input)
{
    const abp_index files = {0};
    const abp_json *result;
    cr_assert_eq(
        dispatch_case(test_arena(), &files, abp_span_of(surface), test_json(input), &result),
        ABP_OK);
    note(test_text(abp_json_text(abp_json_get(result, "code"))));
}

static const char *bounds_without(const char *name)
{
    const char *all = test_at(test_host(""), "/host_bounds");
    return test_format("{'blueprint':%s,'deployment':%s,'host':%s}", all, all,
                       test_at(test_host(test_format("/host_bounds/%s", name)), "/host_bounds"));
}

Test(codes, can_each_be_produced)
{
    const char *values = test_list("[]", test_list("[]", "0", 10000), 20);
    const job large[] = {
        {"many values", "ceiling:nodes", job_open, .input = abp_span_of(values)},
        {"many bytes", "ceiling:bytes", job_open, .input = abp_span_of(test_repeat(values, 13))},
        {0},
    };
    note_jobs(large);
    note_jobs(jobs_mutated(400));
    note_jobs(jobs_denied());

    /* To the public calls these are bad arguments. The conformance runner gives the code. */
    note_surface("base64url.decode", "{'base64url':'AA=='}");
    note_surface("base64url.decode", "{'base64url':'A'}");
    note_surface("bounds.new", "{'bounds':{'speed':1}}");
    note_surface("schema.validate_instance", "{'schema':{},'instance':1,'dialect':'draft-07'}");
    note_surface("bounds_algebra.intersect", bounds_without("max_depth"));
    note_surface("bounds_algebra.intersect", bounds_without("max_depth=0"));
    note_surface("bounds_algebra.intersect", bounds_without("approval_trait"));

    for (abp_code code = ABP_NO_CODE + 1; code < ABP_CODE_END; code++)
        cr_expect(produced[code], "nothing here gives %s", abp_code_name(code));
}
