#include "cli/check/import.h"

#include "cbor/form.h"
#include "cli/settings/file.h"
#include "files/read.h"

/* A file that cannot be read, or is not CBOR though it should be, gets the outcome of `verify`. */
static bool read_artifact(const cli_checker *checker, const char *path, abp_span *json,
                          review_outcome *outcome)
{
    const cli_call *call = checker->settings->call;
    const abp_limits *limits = &checker->verifier->limits;
    cli_input input = {.name = path};
    abp_pass pass;
    abp_pass_init(&pass, call->arena);
    input.error = file_read(call->arena, path, limits->most[ABP_LIMIT_BYTES], &input.bytes);
    *json = input.bytes;
    if (!input.error &&
        (!cli_is_cbor(call, path) || abp_cbor_to_json(&pass, input.bytes, limits, json)))
        return true;
    *outcome = cli_check(checker, call->arena, input);
    return false;
}

static void set_denial(const cli_checker *checker, const review_import *import,
                       review_outcome *outcome)
{
    const cli_call *call = checker->settings->call;
    outcome->input = import->names[import->found.at_fault];
    outcome->verdict = REVIEW_INVALID;
    outcome->problem = review_import_denial(call->arena, import, &checker->verifier->pass.denial);
    if (import->found.at_fault != ABP_SOURCE_HOST && cli_is_cbor(call, outcome->input))
        outcome->problem.place = (abp_place){0, 0};
}

static void set_unmet(const cli_checker *checker, const review_import *import,
                      review_outcome *outcome)
{
    outcome->input = import->names[import->found.at_fault];
    outcome->verdict = REVIEW_UNMET;
    outcome->problem = review_import_unmet(checker->settings->call->arena, import,
                                           abp_result_message(checker->result));
}

bool cli_check_import(const cli_settings *settings, review_import *import, review_outcome *outcome)
{
    const cli_call *call = settings->call;
    const char *host_path = import->names[ABP_SOURCE_HOST];
    cli_checker checker;
    import->texts[ABP_SOURCE_HOST] = settings->host;
    if (cli_checker_init(&checker, settings, call->arena) != CLI_YES)
        return false;
    for (size_t i = 0; i < ABP_SIDE_COUNT; i++)
        if (!read_artifact(&checker, import->names[i], &import->texts[i], outcome))
            return true;
    abp_status status =
        abp_reconcile_texts(checker.verifier, import->texts, checker.result, &import->found);
    *outcome = (review_outcome){.input = import->names[ABP_SOURCE_BLUEPRINT],
                                .verdict = REVIEW_VALID,
                                .result = checker.result};
    if (status == ABP_INVALID)
        set_denial(&checker, import, outcome);
    else if (status == ABP_UNMET)
        set_unmet(&checker, import, outcome);
    else if (status == ABP_BAD_ARGUMENT)
        cli_refuse_flag_file(call, &cli_flag_host, host_path, settings->host,
                             &checker.verifier->pass);
    else if (status != ABP_OK)
        cli_fail(call, NULL, "%s", abp_result_message(checker.result));
    return status == ABP_OK || outcome->verdict != REVIEW_VALID;
}
