/* Finding the base modules, and what they depend on. */
#include "files/path.h"
#include "formats/seihou/checks.h"
#include "formats/seihou/lookup.h"
#include "formats/seihou/record.h"
#include "formats/seihou/text.h"

enum { MAX_MODULES = 256 };

typedef struct search {
    seihou_report *report;
    seihou_blueprint *blueprint;
    seihou_roots roots;
    seihou_module *found;
    const char *tried[MAX_MODULES];
    size_t tried_count;
} search;

static void load(search *s, const char *name, const char *directory, const seihou_kind *kind)
{
    if (!kind->record) {
        seihou_note(s->report, ABP_DENIAL, "only a module or a recipe can be a base",
                    "%s is %s, not a module or a recipe", directory, kind->what);
        return;
    }
    const dhall_result *result = seihou_evaluate(s->report, s->blueprint, directory, kind->file);
    if (result && seihou_check_record(s->report, result, kind->record))
        s->found[s->blueprint->module_count++] = (seihou_module){
            name, directory, result->value, strcmp(kind->record, "Recipe") == 0, result};
}

/* True once the search is over, for good or ill. */
static bool look_in(search *s, const char *root, const char *name)
{
    const char *directory = file_join(s->report->arena, root, name);
    bool is_sure;
    const seihou_kind *kind = seihou_kind_in(s->report, directory, seihou_kinds, &is_sure);
    if (kind)
        load(s, name, directory, kind);
    return kind || !is_sure;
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
    for (const char *const *root = s->roots.at; *root; root++)
        if (look_in(s, *root, name))
            return;
    seihou_note(report, ABP_DENIAL, "name the directory that holds it with --modules DIR",
                "the module %s was not found%s", seihou_quote(report, wanted),
                seihou_name_roots(report->arena, &s->roots));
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

static void find_extended(search *s, const dhall_result *recipe)
{
    const abp_json *name = abp_json_get(abp_json_get(recipe->value, "extends"), "recipe");
    s->report->source = recipe;
    s->report->file = recipe->file;
    if (name && seihou_need_name(s->report, name, "the recipe name"))
        look_up(s, name);
}

void seihou_find_modules(seihou_report *report, seihou_blueprint *blueprint)
{
    search s = {.report = report, .blueprint = blueprint};
    blueprint->module_count = 0;
    blueprint->modules = s.found = abp_arena_array(report->arena, MAX_MODULES, sizeof *s.found);
    if (!s.found)
        return;
    s.roots = seihou_choose_roots(report->arena, &blueprint->options);
    find_each(&s, blueprint->source, "baseModules");
    for (size_t i = 0; blueprint->options.follow_dependencies && i < blueprint->module_count; i++) {
        find_each(&s, s.found[i].source, s.found[i].is_recipe ? "modules" : "dependencies");
        if (blueprint->options.follow_extensions && s.found[i].is_recipe)
            find_extended(&s, s.found[i].source);
    }
}
