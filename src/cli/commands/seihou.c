#include "cli/commands/commands.h"
#include "cli/commands/seihou_report.h"
#include "cli/console/print.h"
#include "cli/output/emit.h"
#include "cli/source/source.h"
#include "files/path.h"
#include "json/write.h"

#define LOADING_FLAGS &cli_flag_schema, &cli_flag_dhall_cache

/* Names are lined up to this width at most, so that one long name cannot multiply the output. */
enum { WIDEST_NAME = 200 };

static const cli_flag flag_var = {
    .name = "--var", .value = "NAME=VALUE", .help = "give a variable a value", .repeats = true};
static const cli_flag flag_namespace = {
    .name = "--namespace", .value = "NAME", .help = "read this namespace's settings"};
static const cli_flag flag_context = {
    .name = "--context", .value = "NAME", .help = "read this context's settings"};
static const cli_flag flag_migration = {
    .name = "--migration", .value = "FROM", .help = "render the migration from this version"};

/* A pattern of file names, as a pre-commit hook has, can give only the file. */
static const char *directory_of(abp_arena *arena, const char *path)
{
    bool is_file = strcmp(file_name(path), SEIHOU_FILE) == 0 && !file_is_directory(path);
    return is_file ? file_parent(arena, path) : path;
}

static bool load_from(const cli_call *call, const char *path, seihou_report *report,
                      seihou_blueprint *blueprint)
{
    seihou_options options = {.schema = cli_value(call, &cli_flag_schema),
                              .dhall_cache = cli_value(call, &cli_flag_dhall_cache),
                              .modules = cli_value(call, &cli_flag_modules)};
    *report = (seihou_report){.arena = call->arena};
    return seihou_load(report, directory_of(call->arena, path), &options, blueprint);
}

static bool load(const cli_call *call, seihou_report *report, seihou_blueprint *blueprint)
{
    return load_from(call, call->operand_count ? call->operands[0] : ".", report, blueprint);
}

static void check(const cli_call *call, cli_validation *found)
{
    seihou_report report;
    seihou_blueprint *blueprint = abp_arena_alloc(call->arena, sizeof *blueprint);
    if (!blueprint)
        return;
    if (load_from(call, found->input, &report, blueprint) && seihou_validate(&report, blueprint))
        found->praise = abp_format(call->arena, "Blueprint '%s' is valid.",
                                   abp_safe(call->arena, blueprint->name));
    found->code = cli_seihou_code(&report);
    found->problems = report.findings;
    found->original = blueprint;
    if (blueprint->record && cli_wants_json(call))
        abp_put_value(abp_put_name(&found->members, "blueprint"), blueprint->record);
}

static int run_validate(cli_call *call)
{
    return cli_validate_each(call,
                             call->operand_count ? call->operands : (const char *[]){".", NULL},
                             (cli_validator){check, cli_seihou_print});
}

static void add_default(abp_buffer *out, const seihou_variable *variable)
{
    abp_span rest = variable->fallback;
    if (!rest.data) {
        abp_buffer_printf(out, "(%s, no default)", variable->required ? "required" : "optional");
    } else if (variable->type == SEIHOU_BOOL || variable->type == SEIHOU_INT) {
        abp_buffer_add_span(out, rest);
    } else if (variable->type != SEIHOU_TEXT_LIST) {
        abp_buffer_printf(out, "\"%s\"", abp_safe(out->arena, rest));
    } else {
        abp_buffer_add_text(out, "[\"");
        while (rest.data) {
            abp_add_safe(out, abp_span_split(&rest, ','));
            abp_buffer_add_text(out, rest.data ? "\", \"" : "\"]");
        }
    }
}

static int print_declarations(const cli_call *call, const seihou_blueprint *blueprint)
{
    if (!blueprint->variable_count)
        return cli_print(call, abp_span_of("No variables declared.\n"));
    abp_buffer out = {.arena = call->arena};
    size_t widest = 0;
    for (size_t i = 0; i < blueprint->variable_count; i++) {
        size_t width = abp_screen_width(blueprint->variables[i].name);
        widest = width > widest && width <= WIDEST_NAME ? width : widest;
    }
    abp_buffer_printf(&out, "Variables for %s (blueprint):\n\n",
                      abp_safe(out.arena, blueprint->name));
    for (size_t i = 0; i < blueprint->variable_count; i++) {
        const seihou_variable *variable = &blueprint->variables[i];
        size_t width = abp_screen_width(variable->name);
        abp_buffer_printf(&out, "  %s%*s = ", abp_safe(out.arena, variable->name),
                          width < widest ? (int)(widest - width) : 0, "");
        add_default(&out, variable);
        abp_buffer_add_char(&out, '\n');
    }
    return cli_print(call, abp_buffer_span(&out));
}

static int run_vars(cli_call *call)
{
    seihou_report report;
    seihou_blueprint blueprint;
    if (!load(call, &report, &blueprint))
        return cli_seihou_say(call, &report);
    cli_seihou_say(call, &report);
    if (!cli_has(call, &cli_flag_json))
        return print_declarations(call, &blueprint);
    abp_buffer out = {.arena = call->arena};
    abp_put_value(&out, abp_json_get(blueprint.record, "vars"));
    return cli_print_json(call, abp_buffer_span(&out));
}

/* The last of a repeated name wins, so they are added from the end. */
static bool read_assignments(const cli_call *call, abp_index *assignments)
{
    *assignments = abp_index_new(call->arena, call->option_count);
    for (size_t i = call->option_count; i-- > 0;) {
        if (call->options[i].flag != &flag_var)
            continue;
        abp_span value = abp_span_of(call->options[i].value);
        abp_span name = abp_span_split(&value, '=');
        if (!name.size || !value.data)
            return false;
        abp_index_add(assignments, name, value.data);
    }
    abp_index_sort(assignments);
    return true;
}

static int run_render(cli_call *call)
{
    seihou_report report;
    seihou_blueprint blueprint;
    seihou_inputs inputs = {.name_space = cli_value(call, &flag_namespace),
                            .context = cli_value(call, &flag_context)};
    if (!read_assignments(call, &inputs.assignments))
        return cli_misuse(call, "--var takes NAME=VALUE");
    if (!load(call, &report, &blueprint))
        return cli_seihou_say(call, &report);
    const abp_json *owner = blueprint.record;
    const char *from = cli_value(call, &flag_migration);
    if (from) {
        abp_index migrations =
            abp_json_index_by(call->arena, abp_json_get(owner, "migrations"), "from");
        owner = abp_json_lookup(&migrations, abp_span_of(from));
        if (!owner)
            return cli_fail(call, blueprint.directory, "no migration starts from %s", from);
    }
    abp_span text = abp_json_text(abp_json_get(owner, "prompt"));
    bool rendered = seihou_render(&report, &blueprint, &inputs, text, &text);
    int code = cli_seihou_say(call, &report);
    return rendered ? cli_emit(call, text) : code;
}

static int run_tools(cli_call *call)
{
    seihou_report report;
    seihou_blueprint blueprint;
    if (!load(call, &report, &blueprint))
        return cli_seihou_say(call, &report);
    cli_seihou_say(call, &report);
    abp_buffer lines = {.arena = call->arena};
    abp_buffer json = {.arena = call->arena};
    abp_put_open(&json, '[');
    for (size_t i = 0; i < blueprint.tools.count; i++) {
        abp_put_string(&json, blueprint.tools.items[i]);
        abp_add_safe(&lines, blueprint.tools.items[i]);
        abp_buffer_add_char(&lines, '\n');
    }
    abp_put_close(&json, ']');
    return cli_has(call, &cli_flag_json) ? cli_print_json(call, abp_buffer_span(&json))
                                         : cli_print(call, abp_buffer_span(&lines));
}

/* A shell completes a directory as ./name/. */
static const char *bare_name(abp_arena *arena, const char *path)
{
    while (strncmp(path, "./", 2) == 0)
        path += 1 + strspn(path + 1, "/");
    return file_bare_path(arena, path);
}

static int run_new(cli_call *call)
{
    seihou_report report = {.arena = call->arena};
    const char *name = bare_name(call->arena, call->operands[0]);
    if (!seihou_scaffold(&report, name))
        return cli_seihou_say(call, &report);
    return cli_print(call, abp_span_of(abp_format(
                               call->arena, "Created %s/. Check it with: abp seihou validate %s\n",
                               name, name)));
}

static const cli_command validate = {
    .name = "validate",
    .operands = "[PATH...]",
    .summary = "Check blueprints, without trusting them",
    .details = "Runs all of Seihou's checks and lists every failure. The Dhall may import only "
               "files in its own directory and URLs with a sha256 pin, which are never fetched.",
    .flags = CLI_FLAGS(&cli_flag_modules, LOADING_FLAGS, CLI_VALIDATION_FLAGS),
    .example = "abp seihou validate web-service",
    .run = run_validate,
};

static const cli_command vars = {
    .name = "vars",
    .operands = "[PATH]",
    .summary = "List the blueprint's variables and their defaults",
    .flags = CLI_FLAGS(LOADING_FLAGS, &cli_flag_json),
    .example = "abp seihou vars web-service",
    .run = run_vars,
};

static const cli_command render = {
    .name = "render",
    .operands = "[PATH]",
    .summary = "Print the prompt with its variables filled in",
    .details = "A value comes from --var, the environment (SEIHOU_VAR_NAME), Seihou's settings "
               "files or the default, whichever is first to have one.",
    .flags = CLI_FLAGS(&flag_var, &flag_namespace, &flag_context, &flag_migration, LOADING_FLAGS,
                       CLI_OUTPUT_FLAGS),
    .example = "abp seihou render web-service --var project.name=shop",
    .run = run_render,
};

static const cli_command tools = {
    .name = "tools",
    .operands = "[PATH]",
    .summary = "List the tools that the agent may use without asking",
    .details = "These are Seihou's base set, then those that the blueprint adds.",
    .flags = CLI_FLAGS(LOADING_FLAGS, &cli_flag_json),
    .example = "abp seihou tools web-service",
    .run = run_tools,
};

static const cli_command scaffold = {
    .name = "new",
    .operands = "NAME",
    .summary = "Make a directory with a valid blueprint to start from",
    .example = "abp seihou new my-service",
    .run = run_new,
};

const cli_command cli_seihou = {
    .name = "seihou",
    .summary = "Check and render Seihou blueprints, offline",
    .details = "PATH is a blueprint's directory or its " SEIHOU_FILE
               ". By default it is the current directory.",
    .example = "abp seihou validate web-service",
    .subcommands = CLI_COMMANDS(&validate, &vars, &render, &tools, &cli_seihou_list, &scaffold),
};
