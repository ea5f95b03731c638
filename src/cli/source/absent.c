/* What stands in for the rest of this folder in a build without formats. */
#include "cli/source/source.h"

#if !ABP_WITH_FORMATS

#include "files/path.h"

static int unavailable(const cli_call *call)
{
    return cli_fail(call, NULL,
                    "%s is unavailable, as are PixieCore and Seihou inputs: this abp was built "
                    "with ABP_WITH_FORMATS=OFF",
                    cli_flag_source.name);
}

int cli_source_add_stage(cli_settings *settings)
{
    const cli_call *call = settings->call;
    return cli_has(call, &cli_flag_source) ? unavailable(call)
                                           : cli_source_check_flags(call, settings->kind);
}

int cli_source_start(const cli_call *call, const abp_json **draft)
{
    (void)draft;
    return unavailable(call);
}

int cli_source_fill(cli_draft *draft, const cli_settings *settings, const char *path)
{
    (void)settings, (void)path;
    return unavailable(draft->call);
}

bool cli_is_source(const cli_call *call, const char *path)
{
    return !cli_has(call, &cli_flag_from) &&
           (file_is_directory(path) || cli_has_suffix(path, ".yaml") ||
            cli_has_suffix(path, ".yml"));
}

int cli_source_show(const cli_call *call, abp_buffer *out, page_format format, bool colour)
{
    (void)out, (void)format, (void)colour;
    return unavailable(call);
}

int cli_source_compare(const cli_settings *settings, review_outcome sides[2], diff_report *diff)
{
    (void)sides, (void)diff;
    return unavailable(settings->call);
}

#endif
