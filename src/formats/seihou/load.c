/* From a directory to a blueprint that can be checked. */
#include "files/path.h"
#include "formats/seihou/record.h"
#include "formats/seihou/text.h"

#include <errno.h>
#include <sys/stat.h>

/* What Seihou lets every agent use. */
static const char *const base_tools[] = {
    "Bash(seihou *)", "Bash(git *)",   "Bash(ls *)",   "Bash(mkdir *)", "Bash(cat *)",
    "Bash(pwd)",      "Read",          "Write",        "Edit",          "Glob",
    "Grep",           "EnterWorktree", "ExitWorktree",
};

static seihou_texts effective_tools(abp_arena *arena, const abp_json *declared)
{
    size_t count = 0;
    abp_span *all =
        abp_arena_array(arena, ABP_COUNT(base_tools) + abp_json_count(declared), sizeof *all);
    if (!all)
        return (seihou_texts){NULL, 0};
    for (; count < ABP_COUNT(base_tools); count++)
        all[count] = abp_span_of(base_tools[count]);
    ABP_JSON_EACH (tool, declared)
        all[count++] = abp_json_text(tool);
    abp_index index = abp_index_new(arena, count);
    for (size_t i = 0; i < count; i++)
        abp_index_add(&index, all[i], &all[i]);
    if (!abp_index_sort(&index))
        return (seihou_texts){NULL, 0};
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (abp_index_find(&index, all[i])->value == &all[i])
            all[kept++] = all[i];
    return (seihou_texts){all, kept};
}

static void read_variables(abp_arena *arena, seihou_blueprint *blueprint)
{
    const abp_json *declarations = abp_json_get(blueprint->record, "vars");
    seihou_variable *variables =
        abp_arena_array(arena, abp_json_count(declarations), sizeof *variables);
    blueprint->variables = variables;
    ABP_JSON_EACH (declared, variables ? declarations : NULL) {
        seihou_variable *variable = &variables[blueprint->variable_count++];
        abp_span fallback = seihou_field(declared, "default");
        variable->name = seihou_field(declared, "name");
        seihou_read_type(seihou_field(declared, "type"), &variable->type);
        variable->required = abp_json_is_true(abp_json_get(declared, "required"));
        variable->pattern = seihou_field(declared, "validation");
        if (fallback.data)
            variable->fallback = seihou_coerce(arena, variable->type, fallback);
    }
}

bool seihou_read(seihou_report *report, const dhall_result *result, seihou_blueprint *blueprint)
{
    const abp_json *record = blueprint->record = result->value;
    blueprint->source = result;
    if (!seihou_check_record(report, result, "Blueprint"))
        return false;
    blueprint->name = seihou_field(record, "name");
    blueprint->version_probe = seihou_field(record, "versionProbe");
    blueprint->tools = effective_tools(report->arena, abp_json_get(record, "allowedTools"));
    read_variables(report->arena, blueprint);
    return !report->arena->exhausted;
}

/* A mistyped option must not pass for a fault in the blueprint. */
static bool is_directory(seihou_report *report, const char *path)
{
    if (!path)
        return true;
    int error = file_check_directory(path);
    report->file = path;
    return !error || seihou_note(report, ABP_ERROR,
                                 error == ENOTDIR ? "name the directory, not a file in it" : NULL,
                                 "cannot open this directory: %s", strerror(error));
}

bool seihou_load(seihou_report *report, const char *directory, const seihou_options *options,
                 seihou_blueprint *blueprint)
{
    *blueprint = (seihou_blueprint){
        .directory = directory, .options = *options, .budget = dhall_default_budget};
    report->check = SEIHOU_CHECK_EVALUATION;
    if (!is_directory(report, options->schema) || !is_directory(report, options->dhall_cache) ||
        !is_directory(report, options->modules) || !is_directory(report, directory))
        return false;
    struct stat status;
    if (lstat(file_join(report->arena, directory, SEIHOU_FILE), &status) != 0 && errno == ENOENT)
        return seihou_note(report, ABP_ERROR, "`abp seihou new NAME` makes a blueprint",
                           "there is no " SEIHOU_FILE " in this directory");
    const dhall_result *result = seihou_evaluate(report, blueprint, directory, SEIHOU_FILE);
    return result && seihou_read(report, result, blueprint);
}
