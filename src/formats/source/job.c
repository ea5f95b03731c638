#include "formats/source/job.h"

#include "json/write.h"

source_job source_job_new(abp_arena *arena)
{
    return (source_job){.arena = arena,
                        .faults.arena = arena,
                        .notes.arena = arena,
                        .warnings.arena = arena,
                        .listed.arena = arena,
                        .parsed.arena = arena};
}

bool source_refuse(source_job *job, abp_finding fault)
{
    fault.severity = ABP_ERROR;
    abp_buffer_add(&job->faults, &fault, sizeof fault);
    return false;
}

bool source_give_up(source_job *job, abp_finding fault)
{
    job->undecided = true;
    return source_refuse(job, fault);
}

bool source_cannot_read(source_job *job, const char *path, int error)
{
    return source_give_up(job, (abp_finding){.input = abp_format(job->arena, "%s", path),
                                             .message = abp_format(job->arena, "cannot read it: %s",
                                                                   strerror(error))});
}

void source_note(source_job *job, const char *file, const char *format, ...)
{
    abp_buffer text = {.arena = job->arena};
    va_list arguments;
    va_start(arguments, format);
    abp_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    abp_buffer_add(&job->notes,
                   &(abp_finding){ABP_NOTE, .input = file, .message = abp_buffer_text(&text)},
                   sizeof(abp_finding));
}

const char *source_quote(abp_arena *arena, abp_span text)
{
    abp_buffer out = {.arena = arena};
    abp_put_string(&out, text);
    return abp_buffer_text(&out);
}
