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

static bool load(source_job *job, const char *path, seihou_blueprint *blueprint)
{
    seihou_report report = {.arena = job->arena};
    const seihou_options options = {.schema = job->schema,
                                    .dhall_cache = job->dhall_cache,
                                    .modules = job->modules,
                                    .modules_only = true,
                                    .follow_dependencies = true};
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

static bool add_modules(source_job *job, source *into, const seihou_blueprint *blueprint)
{
    for (size_t i = 0; i < blueprint->module_count; i++) {
        const seihou_module *module = &blueprint->modules[i];
        if (!source_add_module(job, into, module->name, module->directory))
            return false;
        for (size_t j = 0; j < module->commands.count; j++)
            source_add_made_up_capability(job, into, "seihou.command", module->commands.items[j]);
    }
    return true;
}

static bool read_source(source_job *job, source *into)
{
    seihou_blueprint blueprint;
    if (!load(job, into->path, &blueprint) || !source_has_room(job, into, blueprint.variable_count))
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
    .recognises = recognises,
    .read = read_source,
    .record_file = "./" SEIHOU_FILE,
    .tools_field = "allowedTools",
    .inert_fields = (const char *const[]){"tags", NULL},
};
