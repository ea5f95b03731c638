/* Evaluating one of Seihou's files, and putting a failure into the report. */
#include "formats/seihou/record.h"
#include "formats/seihou/schema.h"

static const char *help_for(abp_arena *arena, dhall_status status)
{
    static const char *const helps[DHALL_NO_MEMORY + 1] = {
        [DHALL_ABSENT] = "a path starts from the directory of the file that it is written in",
        [DHALL_FORBIDDEN] = "only files inside its own directory and URLs with a pin can be "
                            "imported; `dhall freeze` adds pins",
        [DHALL_UNKNOWN_PIN] = "give a checkout of that package with --schema DIR, or a cache that "
                              "holds it with --dhall-cache DIR (usually ~/.cache/dhall)",
    };
    if (status != DHALL_LIMIT)
        return helps[status];
    return abp_format(arena,
                      "compute less, or move bulk into files/: a blueprint and its modules "
                      "share %zu MiB of Dhall and value, and %zu steps",
                      dhall_default_budget.bytes >> 20, dhall_default_budget.steps);
}

const dhall_result *seihou_evaluate(seihou_report *report, seihou_blueprint *blueprint,
                                    const char *directory, const char *name)
{
    const dhall_options options = {.library = seihou_schema_source,
                                   .package = blueprint->options.schema,
                                   .cache = blueprint->options.dhall_cache,
                                   .budget = &blueprint->budget,
                                   .portable = true};
    dhall_result *result = abp_arena_alloc(report->arena, sizeof *result);
    if (!result)
        return NULL;
    dhall_status status = dhall_evaluate_file(report->arena, &options, directory, name, result);
    seihou_at(report, NULL)->file = result->file;
    if (status == DHALL_OK)
        return report->source = result;
    seihou_note(report, status >= DHALL_UNKNOWN_PIN ? ABP_ERROR : ABP_DENIAL,
                help_for(report->arena, status), "%s", result->message);
    if (!report->arena->exhausted)
        ((abp_finding *)(void *)(report->findings.data + report->findings.size))[-1].place =
            result->place;
    return NULL;
}
