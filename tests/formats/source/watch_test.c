/* A source whose files change between being listed, parsed and hashed gets no seal. */
#include "files/replace.h"
#include "formats/source/source.h"
#include "support/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char scratch[] = "/tmp/abp-watch-XXXXXX";

static void put(const char *path, const char *mode, const char *text)
{
    FILE *file = fopen(path, mode);
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void enter_scratch(void)
{
    cr_assert(mkdtemp(scratch) && chdir(scratch) == 0);
    put("a.yaml", "w", "name: A\nversion: 1.0.0\nrole: assistant\nprompt: p\noutput_schema: {}\n");
}

static void remove_scratch(void)
{
    unlink("a.yaml");
    rmdir(scratch);
}

TestSuite(watch, .init = enter_scratch, .fini = remove_scratch);

static const source_format *real_format;

/* In place and at the same size, so that only the bytes may show it. */
static bool read_and_change(source_job *job, source *into)
{
    bool is_read = real_format->read(job, into);
    put("a.yaml", "r+", "name: B");
    return is_read;
}

static bool replace_and_read(source_job *job, source *into)
{
    cr_assert(!file_replace(job->arena, "a.yaml",
                            abp_span_of("{name: C, version: 1.0.0, role: assistant, prompt: p, "
                                        "output_schema: {}}")));
    return real_format->read(job, into);
}

static const char *fault_when(bool (*read)(source_job *, source *))
{
    source_job job = source_job_new(test_arena());
    source from;
    cr_assert(source_open(&job, "a.yaml", &from));
    real_format = from.format;
    source_format meddling = *real_format;
    meddling.read = read ? read : meddling.read;
    from.format = &meddling;
    if (source_read(&job, &from))
        return "none";
    cr_expect(job.undecided);
    return ((const abp_finding *)(const void *)job.faults.data)->message;
}

Test(watch, gives_no_verdict_on_a_file_that_changes_after_it_is_listed_or_parsed)
{
    cr_expect_str_eq(fault_when(NULL), "none");
    cr_expect_str_eq(fault_when(read_and_change), "it changed while the source was being read");
    cr_expect_str_eq(fault_when(replace_and_read), "it changed while the source was being read");
}
