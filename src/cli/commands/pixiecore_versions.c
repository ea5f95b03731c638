/* `abp pixiecore versions`. */
#include "cli/commands/pixiecore.h"
#include "formats/pixiecore/policy.h"

#include <stdlib.h>

static const cli_flag flag_base = {
    .name = "--base", .value = "REV", .help = "the Git revision to compare with"};
static const cli_flag flag_root = {
    .name = "--root", .value = "DIR", .help = "the work tree (the current directory)"};

/* A first push has no earlier commit, and CI systems then give one of all zeros. */
static const char *base_of(const cli_call *call)
{
    const char *base = cli_value(call, &flag_base);
    base = base ? base : getenv("PIXIECORE_BLUEPRINT_BASE_SHA");
    return base && base[strspn(base, "0")] ? base : NULL;
}

static int run_versions(cli_call *call)
{
    const char *root = cli_has(call, &flag_root) ? cli_value(call, &flag_root) : ".";
    const char *base = base_of(call);
    pixiecore_job job = {.arena = call->arena};
    size_t checked = 0;
    if (!pixiecore_check_work_tree(&job, root, base, &checked))
        return cli_pixiecore_faults(call, &job);
    cli_pixiecore_warn(call, &job);
    return cli_pixiecore_print_line(
        call,
        abp_format(call->arena, "Blueprint version policy passed: %zu Blueprint(s) checked %s%s.",
                   checked, base ? "against " : "(current files only)", base ? base : ""));
}

const cli_command cli_pixiecore_versions = {
    .name = "versions",
    .summary = "Check that each changed blueprint has the version it needs",
    .details = "Any change needs a higher version. A change to the role, inputs, schemas, tools, "
               "permissions or path needs a higher major version. The base defaults to "
               "PIXIECORE_BLUEPRINT_BASE_SHA; without one, every tracked file counts as new.",
    .flags = CLI_FLAGS(&flag_base, &flag_root),
    .example = "abp pixiecore versions --base origin/main",
    .run = run_versions,
};
