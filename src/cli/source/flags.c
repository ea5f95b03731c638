/* The flags that name a source. Every build has these. */
#include "cli/source/source.h"
#include "files/path.h"

const cli_flag cli_flag_source = {
    .name = "--source", .value = "PATH", .help = "a PixieCore file or a Seihou directory"};
const cli_flag cli_flag_modules = {
    .name = "--modules", .value = "DIR", .help = "a directory of Seihou base modules"};
const cli_flag cli_flag_schema = {.name = "--schema",
                                  .value = "DIR",
                                  .help = "a checkout of a Seihou schema that is not built in"};
const cli_flag cli_flag_dhall_cache = {
    .name = "--dhall-cache", .value = "DIR", .help = "a Dhall cache that holds pinned imports"};

bool cli_holds_releases(const cli_call *call, const char *path)
{
    struct stat status;
    return file_is_directory(path) &&
           lstat(file_join(call->arena, path, "blueprint.dhall"), &status) != 0;
}

int cli_source_unavailable(const cli_call *call)
{
    return cli_fail(call, NULL,
                    "%s is unavailable, as are PixieCore and Seihou inputs: this abp was built "
                    "with ABP_WITH_FORMATS=OFF",
                    cli_flag_source.name);
}

int cli_source_check_flags(const cli_call *call, abp_kind kind)
{
    if (cli_has(call, &cli_flag_source) && !ABP_WITH_FORMATS)
        return cli_source_unavailable(call);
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
