#include "cli/source/call.h"
#include "files/path.h"

source_job cli_source_job(const cli_call *call, abp_arena *arena)
{
    source_job job = source_job_new(arena);
    job.modules = cli_value(call, &cli_flag_modules);
    job.schema = cli_value(call, &cli_flag_schema);
    job.dhall_cache = cli_value(call, &cli_flag_dhall_cache);
    return job;
}

static void say_each(const cli_call *call, const char *label, const abp_buffer *remarks)
{
    SOURCE_EACH (source_remark, remark, remarks)
        cli_say(call,
                &(cli_message){remark->file, remark->place, label, remark->text, remark->help});
}

int cli_source_tell(const cli_call *call, const source_job *job, bool passed)
{
    say_each(call, "warning", &job->warnings);
    say_each(call, "note", &job->notes);
    say_each(call, "error", &job->faults);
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
    if (code == CLI_YES || call->arena->exhausted)
        return code;
    const source_remark *first = (const void *)job.faults.data;
    return cli_report_failure(
        call, &(review_outcome){.input = path,
                                .verdict = code == CLI_NO ? REVIEW_INVALID : REVIEW_ERROR,
                                .problem = {.text = first->text, .help = first->help}});
}
