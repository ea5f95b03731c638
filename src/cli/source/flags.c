/* The part that every build has. */
#include "cli/source/source.h"

#include "files/walk.h"
#include "formats/source/namespace.h"

const cli_flag cli_flag_source = {
    .name = "--source", .value = "PATH", .help = "a PixieCore file or a Seihou directory"};
const cli_flag cli_flag_modules = {
    .name = "--modules", .value = "DIR", .help = "a directory of Seihou base modules"};
const cli_flag cli_flag_schema = {.name = "--schema",
                                  .value = "DIR",
                                  .help = "a checkout of a Seihou schema that is not built in"};
const cli_flag cli_flag_dhall_cache = {
    .name = "--dhall-cache", .value = "DIR", .help = "a Dhall cache that holds pinned imports"};

int cli_source_check_flags(const cli_call *call, abp_kind kind)
{
    if (cli_has(call, &cli_flag_source))
        return kind == ABP_BLUEPRINT
                   ? CLI_YES
                   : cli_misuse(call, "%s is only for a blueprint", cli_flag_source.name);
    for (const cli_flag *const *flag = CLI_FLAGS(CLI_SOURCE_FLAGS); *flag; flag++)
        if (cli_has(call, *flag))
            return cli_misuse(call, "%s is only for reading a source, and none is given",
                              (*flag)->name);
    return CLI_YES;
}

const char *const *cli_source_notes(const review_outcome *outcome)
{
    static const char *const notes[] = {
        "This blueprint was sealed from another tool's source. That tool does not enforce the "
        "ceilings, approvals or other traits declared here.",
        NULL};
    return source_seal_of(outcome->verifier->sealed.document.root) ? notes : NULL;
}

#if !ABP_WITH_FORMATS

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
