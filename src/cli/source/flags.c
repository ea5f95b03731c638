/* The flags that name a source, and the notes on a seal. Every build has these. */
#include "cli/source/source.h"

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
        "Its source lists no tools, which permits every tool that the host has.",
        "This blueprint was sealed from another tool's source. That tool does not enforce the "
        "ceilings, approvals or other traits declared here.",
        NULL};
    const abp_json *root = outcome->verifier->sealed.document.root;
    if (!abp_source_seal(root))
        return NULL;
    return source_any_tool_of(root) ? notes : notes + 1;
}
