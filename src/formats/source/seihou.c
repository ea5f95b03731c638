/* A Seihou directory as a source. */
#include "formats/seihou/seihou.h"
#include "files/path.h"
#include "formats/source/format.h"

#include <sys/stat.h>

static bool recognises(abp_arena *arena, const char *path)
{
    struct stat status;
    return file_is_directory(path) && lstat(file_join(arena, path, SEIHOU_FILE), &status) == 0;
}

/* Mapping 1 left out extended recipes, and the commands of removals and migrations. */
static bool is_whole(const source *from)
{
    return from->mapping > 1;
}

static bool load(source_job *job, const source *into, seihou_blueprint *blueprint)
{
    const char *path = into->path;
    seihou_report report = {.arena = job->arena, .is_sealed = job->sealed_by != 0};
    const seihou_options options = {.schema = job->schema,
                                    .dhall_cache = job->dhall_cache,
                                    .modules = job->modules,
                                    .modules_only = true,
                                    .follow_dependencies = true,
                                    .follow_extensions = is_whole(into)};
    bool valid =
        seihou_load(&report, path, &options, blueprint) && seihou_validate(&report, blueprint);
    job->undecided |= report.worst == ABP_ERROR;
    ABP_EACH (abp_finding, found, &report.findings) {
        abp_finding finding = abp_finding_in(*found, found->input ? found->input : path, 0);
        if (finding.severity > ABP_WARNING)
            source_refuse(job, finding);
        else if (finding.rule != seihou_check_name(SEIHOU_CHECK_TOOLS)) /* none is no slip */
            abp_buffer_add(&job->warnings, &finding, sizeof finding);
    }
    return valid;
}

/* A port describes the value once Seihou has coerced it. */
static source_port port_of(source_job *job, const source *into, const seihou_variable *variable)
{
    static const struct {
        source_schema schema;
        const char *lost;
    } types[] = {
        [SEIHOU_TEXT] = {{.types = ABP_TYPE(STRING)}, NULL},
        [SEIHOU_BOOL] = {{.types = ABP_TYPE(BOOLEAN)}, NULL},
        [SEIHOU_INT] = {{.types = ABP_INTEGERS}, NULL},
        [SEIHOU_CHOICE] = {{.types = ABP_TYPE(STRING)}, "the options of a choice"},
        [SEIHOU_TEXT_LIST] = {{.types = ABP_TYPE(ARRAY), .holds_strings = true}, NULL},
        [SEIHOU_OTHER_LIST] = {{.types = ABP_TYPE(ARRAY)}, "the type of its items"},
    };
    source_port port = source_own_port(job, into, variable->name, types[variable->type].schema);
    port.required = variable->required && !variable->fallback.data;
    port.lost = variable->pattern.data ? "validation" : types[variable->type].lost;
    return port;
}

/* Which of the two fields counts depends on Seihou's version. Returns whether there are any. */
static bool add_commands(source_job *job, source *into, const char *name, const abp_json *commands)
{
    bool has_any = false;
    ABP_JSON_EACH (command, commands) {
        for (const char *const *field = ABP_WORDS("run", "action"); *field; field++) {
            abp_span text = abp_json_text(abp_json_get(command, *field));
            has_any |= text.data != NULL;
            if (text.data && into)
                source_add_made_up_capability(job, into, name, text);
        }
    }
    return has_any;
}

/* The same for what removing or migrating a module runs. With no `into`, it only looks. */
static bool add_later_commands(source_job *job, source *into, const abp_json *module)
{
    const abp_json *removal = abp_json_get(module, "removal");
    bool has_any = add_commands(job, into, "seihou.removal", abp_json_get(removal, "commands"));
    ABP_JSON_EACH (migration, abp_json_get(module, "migrations"))
        has_any |= add_commands(job, into, "seihou.migration", abp_json_get(migration, "ops"));
    return has_any;
}

static void warn_of_gap(source_job *job, const seihou_module *module, const char *what)
{
    abp_finding warning = {ABP_WARNING, ABP_OUTDATED, module->source->file,
                           .message =
                               abp_format(job->arena, "this seal's mapping leaves out %s", what),
                           .help = "review that yourself, or ask for a new seal"};
    abp_buffer_add(&job->warnings, &warning, sizeof warning);
    job->has_gap = true;
}

static void add_recipe_or_module(source_job *job, source *into, const seihou_module *module)
{
    const abp_json *record = module->record;
    if (module->is_recipe) {
        if (!is_whole(into) && abp_json_get(abp_json_get(record, "extends"), "recipe"))
            warn_of_gap(job, module, "the recipe that this one extends");
        return;
    }
    add_commands(job, into, "seihou.command", abp_json_get(record, "commands"));
    if (is_whole(into))
        add_later_commands(job, into, record);
    else if (add_later_commands(job, NULL, record))
        warn_of_gap(job, module, "the commands that removing or migrating this module runs");
}

static bool add_modules(source_job *job, source *into, const seihou_blueprint *blueprint)
{
    for (size_t i = 0; i < blueprint->module_count; i++) {
        const seihou_module *module = &blueprint->modules[i];
        if (!source_add_module(job, into, module->name, module->directory))
            return false;
        add_recipe_or_module(job, into, module);
    }
    return true;
}

static bool read_source(source_job *job, source *into)
{
    seihou_blueprint blueprint;
    if (!load(job, into, &blueprint) || !source_has_room(job, into, blueprint.variable_count))
        return false;
    into->name = blueprint.name;
    into->version = abp_json_text(abp_json_get(blueprint.record, "version"));
    into->record = blueprint.record;
    into->output = source_made_up_port(job, "seihou.output", (source_schema){0});
    for (size_t i = 0; i < blueprint.variable_count; i++)
        source_add_input(into, port_of(job, into, &blueprint.variables[i]));
    for (size_t i = 0; i < blueprint.tools.count; i++)
        source_add_tool(job, into, blueprint.tools.items[i]);
    if (blueprint.version_probe.data)
        source_add_made_up_capability(job, into, "seihou.probe", blueprint.version_probe);
    return add_modules(job, into, &blueprint);
}

const source_format source_seihou = {
    .name = "seihou",
    .title = "Seihou",
    .shape = "a directory with a " SEIHOU_FILE,
    .mapping = 2,
    .recognises = recognises,
    .read = read_source,
    .record_file = "./" SEIHOU_FILE,
    .tools_field = "allowedTools",
    .inert_fields = (const char *const[]){"tags", NULL},
};
