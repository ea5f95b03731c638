/* Finding the base modules, and what they depend on. */
#include "files/path.h"
#include "formats/seihou/checks.h"
#include "formats/seihou/record.h"
#include "formats/seihou/settings.h"
#include "formats/seihou/text.h"

#include <errno.h>
#include <sys/stat.h>

enum { MAX_MODULES = 256, MAX_ROOTS = 4 };

/* In a module's directory the first of these that is present wins, even if it is broken. */
static const struct {
    const char *file;
    const char *record; /* NULL if it cannot be a base module */
    const char *what;
} kinds[] = {
    {"module.dhall", "Module", "a module"},
    {"recipe.dhall", "Recipe", "a recipe"},
    {SEIHOU_FILE, NULL, "a blueprint"},
    {"prompt.dhall", NULL, "an agent prompt"},
};

typedef struct search {
    seihou_report *report;
    seihou_blueprint *blueprint;
    const char *roots[MAX_ROOTS];
    size_t root_count;
    seihou_module *found;
    const char *tried[MAX_MODULES];
    size_t tried_count;
} search;

static void choose_roots(search *s)
{
    abp_arena *arena = s->report->arena;
    const seihou_options *options = &s->blueprint->options;
    if (options->modules)
        s->roots[s->root_count++] = options->modules;
    if (options->modules_only)
        return;
    s->roots[s->root_count++] = ".seihou/modules";
    const char *home = seihou_config_directory(arena);
    if (home) {
        s->roots[s->root_count++] = file_join(arena, home, "modules");
        s->roots[s->root_count++] = file_join(arena, home, "installed");
    }
}

static seihou_texts commands_of(abp_arena *arena, const abp_json *record)
{
    const abp_json *commands = abp_json_get(record, "commands");
    abp_span *texts = abp_arena_array(arena, 2 * abp_json_count(commands), sizeof *texts);
    size_t count = 0;
    /* Which of the two fields counts depends on Seihou's version. */
    ABP_JSON_EACH (command, texts ? commands : NULL) {
        texts[count] = seihou_field(command, "run");
        count += texts[count].data != NULL;
        texts[count] = seihou_field(command, "action");
        count += texts[count].data != NULL;
    }
    return (seihou_texts){texts, count};
}

static void load(search *s, const char *name, const char *directory, size_t kind)
{
    if (!kinds[kind].record) {
        seihou_note(s->report, ABP_DENIAL, "only a module or a recipe can be a base",
                    "%s is %s, not a module or a recipe", directory, kinds[kind].what);
        return;
    }
    const dhall_result *result =
        seihou_evaluate(s->report, s->blueprint, directory, kinds[kind].file);
    if (!result || !seihou_check_record(s->report, result, kinds[kind].record))
        return;
    bool is_recipe = strcmp(kinds[kind].record, "Recipe") == 0;
    s->found[s->blueprint->module_count++] =
        (seihou_module){name,
                        directory,
                        result->value,
                        is_recipe,
                        commands_of(s->report->arena, is_recipe ? NULL : result->value),
                        result};
}

/* True once the search is over, for good or ill. */
static bool look_in(search *s, const char *root, const char *name)
{
    const char *directory = file_join(s->report->arena, root, name);
    for (size_t kind = 0; kind < ABP_COUNT(kinds); kind++) {
        struct stat status;
        int error =
            stat(file_join(s->report->arena, directory, kinds[kind].file), &status) ? errno : 0;
        if (error == EACCES || error == EIO)
            return !seihou_note(s->report, ABP_ERROR, NULL, "cannot look in %s: %s", directory,
                                strerror(error));
        if (!error && !S_ISDIR(status.st_mode)) {
            load(s, name, directory, kind);
            return true;
        }
    }
    return false;
}

static void look_up(search *s, const abp_json *written)
{
    seihou_report *report = s->report;
    abp_span wanted = abp_json_text(written);
    for (size_t i = 0; i < s->tried_count; i++)
        if (abp_span_is(wanted, s->tried[i]))
            return;
    seihou_at(report, written);
    if (s->tried_count == MAX_MODULES) {
        seihou_fault(report, "%s is past the limit of %d modules", seihou_quote(report, wanted),
                     MAX_MODULES);
        return;
    }
    const char *name = abp_format(report->arena, "%.*s", (int)wanted.size, wanted.data);
    s->tried[s->tried_count++] = name;
    abp_buffer places = {.arena = report->arena};
    for (size_t i = 0; i < s->root_count; i++) {
        if (look_in(s, s->roots[i], name))
            return;
        abp_buffer_printf(&places, "%s%s", i ? ", " : " in ", s->roots[i]);
    }
    seihou_note(report, ABP_DENIAL, "name the directory that holds it with --modules DIR",
                "the module %s was not found%s", seihou_quote(report, wanted),
                abp_buffer_text(&places));
}

static void check_bindings(seihou_report *report, const abp_json *bindings, abp_span module)
{
    ABP_JSON_EACH (binding, bindings) {
        const abp_json *name = abp_json_get(binding, "name");
        if (!seihou_is_name(abp_json_text(name), ".-ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
            seihou_fault(seihou_at(report, name),
                         "the binding %s for %s does not fit [a-z][a-zA-Z0-9.-]*",
                         seihou_quote(report, abp_json_text(name)), seihou_quote(report, module));
    }
}

static void find_each(search *s, const dhall_result *owner, const char *field)
{
    seihou_report *report = s->report;
    ABP_JSON_EACH (dependency, abp_json_get(owner->value, field)) {
        const abp_json *name = abp_json_is(dependency, ABP_JSON_STRING)
                                   ? dependency
                                   : abp_json_get(dependency, "module");
        report->source = owner;
        report->file = owner->file;
        check_bindings(report, abp_json_get(dependency, "vars"), abp_json_text(name));
        if (seihou_need_name(report, name, "the module name"))
            look_up(s, name);
    }
}

void seihou_find_modules(seihou_report *report, seihou_blueprint *blueprint)
{
    search s = {.report = report, .blueprint = blueprint};
    blueprint->module_count = 0;
    blueprint->modules = s.found = abp_arena_array(report->arena, MAX_MODULES, sizeof *s.found);
    if (!s.found)
        return;
    choose_roots(&s);
    find_each(&s, blueprint->source, "baseModules");
    for (size_t i = 0; blueprint->options.follow_dependencies && i < blueprint->module_count; i++)
        find_each(&s, s.found[i].source, s.found[i].is_recipe ? "modules" : "dependencies");
}
