#include "bench/calls.h"

#include "abp/check.h"
#include "bench/measure.h"
#include "files/read.h"

#include <stdio.h>

typedef struct caller {
    abp_verifier *verifier;
    abp_result *result;
    abp_artifact *blueprint;
    const char *operation;
} caller;

static bool reopen(void *context, abp_span document)
{
    caller *c = context;
    abp_artifact_free(c->blueprint);
    return abp_artifact_open(c->verifier, ABP_BLUEPRINT, document.data, document.size, c->result,
                             &c->blueprint) == ABP_OK;
}

static bool check(void *context, abp_span value)
{
    caller *c = context;
    return abp_check_value(c->blueprint, ABP_FOR_CALL, c->operation, value.data, value.size,
                           c->result) <= ABP_UNMET;
}

bool bench_call(abp_arena *arena, const char *path, const char *operation, const char *value)
{
    caller c = {abp_verifier_new(NULL), abp_result_new(NULL), NULL, operation};
    abp_span input;
    bool is_done = file_read(arena, path, ABP_MAX_SIZE, &input) == 0 && reopen(&c, input);
    if (operation)
        input = abp_span_of(value);
    bench_job job = {operation ? check : reopen, &c, &input, 1, 0};
    is_done = is_done && bench_measure(&job, 1);
    if (is_done)
        printf("%.3f\n", job.microseconds);
    else
        fprintf(stderr, "%s: cannot be read, or is not valid, or the value is not JSON\n", path);
    abp_artifact_free(c.blueprint);
    abp_result_free(c.result);
    abp_verifier_free(c.verifier);
    return is_done;
}
