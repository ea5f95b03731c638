#include "cli/source/call.h"
#include "files/path.h"
#include "report/report.h"

source_job cli_source_job(const cli_call *call, abp_arena *arena)
{
    source_job job = source_job_new(arena);
    job.modules = cli_value(call, &cli_flag_modules);
    job.schema = cli_value(call, &cli_flag_schema);
    job.dhall_cache = cli_value(call, &cli_flag_dhall_cache);
    return job;
}

int cli_source_tell(const cli_call *call, const source_job *job, bool passed)
{
    const abp_buffer *lists[] = {&job->warnings, &job->notes, &job->faults};
    for (size_t i = 0; i < ABP_COUNT(lists); i++)
        ABP_EACH (abp_finding, finding, lists[i])
            cli_say(call, finding);
    if (job->arena->exhausted || job->undecided)
        return CLI_ERROR;
    return passed ? CLI_YES : CLI_NO;
}

int cli_source_load(const cli_call *call, const char *path, source *into)
{
    source_job job = cli_source_job(call, call->arena);
    return cli_source_tell(call, &job, source_load(&job, path, into));
}

bool cli_is_source(const cli_call *call, const char *path)
{
    return !cli_has(call, &cli_flag_from) &&
           (file_is_directory(path) || cli_has_suffix(path, ".dhall") ||
            source_format_at(call->arena, path));
}

int cli_source_load_operand(const cli_call *call, const char *path, source *into)
{
    for (const cli_flag *const *flag = CLI_FLAGS(CLI_VERIFIER_FLAGS, &cli_flag_source); *flag;
         flag++) {
        if (cli_has(call, *flag)) {
            cli_misuse(call, "%s is for sealed blueprints, and %s is a source", (*flag)->name,
                       path);
            return CLI_ERROR;
        }
    }
    source_job job = cli_source_job(call, call->arena);
    int code = cli_source_tell(call, &job, source_load(&job, path, into));
    if (code == CLI_YES || call->arena->exhausted || !cli_wants_json(call))
        return code;
    abp_finding cause =
        abp_finding_in(*(const abp_finding *)(const void *)job.faults.data, path, 0);
    abp_buffer report = {.arena = call->arena};
    cause.severity = code == CLI_NO ? ABP_DENIAL : ABP_ERROR;
    abp_put_failure(&report, &cause);
    return cli_print_json(call, abp_buffer_span(&report)) == CLI_YES ? code : CLI_ERROR;
}
