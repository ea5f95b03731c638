/* Evaluating one of Seihou's files, and putting a failure into the report. */
#include "formats/seihou/record.h"
#include "formats/seihou/schema.h"

#define OR_CACHE "a cache that holds it with --dhall-cache DIR (usually ~/.cache/dhall)"

/* The next part of a URL's path, if a shell and Git would take it as a plain word; or else NULL. */
static const char *take_word(abp_arena *arena, abp_span *path)
{
    enum { LONGEST = 100 };
    abp_span word = path->data ? abp_span_split(path, '/') : ABP_NO_SPAN;
    for (size_t i = 0; i < word.size; i++) {
        char c = word.data[i];
        if (!abp_is_letter(c) && !abp_is_digit(c) && !(i && abp_is_among(c, "._-")))
            return NULL;
    }
    return word.size && word.size <= LONGEST ? abp_arena_copy(arena, word).data : NULL;
}

static const char *help_for_pin(abp_arena *arena, const seihou_options *options, abp_span url)
{
    const char *start = options->schema ? "the checkout after --schema has another hash; " : "";
    bool is_on_github = abp_span_take(&url, abp_span_of("https://raw.githubusercontent.com/"));
    const char *owner = take_word(arena, &url);
    const char *name = take_word(arena, &url);
    const char *commit = take_word(arena, &url);
    if (!is_on_github || !owner || !name || !commit || !abp_span_is(url, "package.dhall"))
        return abp_format(
            arena, "%sgive a checkout of that package with --schema DIR, or " OR_CACHE, start);
    const char *checkout = abp_format(arena, "%s-%.7s", name, commit);
    return abp_format(arena,
                      "%srun `git clone https://github.com/%s/%s %s && git -C %s checkout %s`, and "
                      "then give `--schema %s`; or give " OR_CACHE,
                      start, owner, name, checkout, checkout, commit, checkout);
}

static const char *help_for(abp_arena *arena, dhall_status status)
{
    static const char *const helps[DHALL_NO_MEMORY + 1] = {
        [DHALL_ABSENT] = "a path starts from the directory of the file that it is written in",
        [DHALL_FORBIDDEN] = "only files inside its own directory and URLs with a pin can be "
                            "imported; `dhall freeze` adds pins",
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
    const char *help = status == DHALL_UNKNOWN_PIN
                           ? help_for_pin(report->arena, &blueprint->options, result->url)
                           : help_for(report->arena, status);
    seihou_note(report, status >= DHALL_UNKNOWN_PIN ? ABP_ERROR : ABP_DENIAL, help, "%s",
                result->message);
    abp_finding *finding = seihou_latest(report);
    if (finding)
        finding->place = result->place;
    return NULL;
}
