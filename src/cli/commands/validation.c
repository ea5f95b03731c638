#include "cli/commands/validation.h"

#include "cli/output/emit.h"
#include "report/report.h"
#include "json/write.h"

/* ---- Problems ---- */

static void put_problem(abp_buffer *out, const abp_finding *problem)
{
    static const char *const severities[] = {
        [ABP_WARNING] = "warning", [ABP_ERROR] = "undecided", [ABP_DENIAL] = "error"};
    abp_put_open(out, '{');
    if (problem->rule)
        abp_put_text(abp_put_name(out, "check"), problem->rule);
    abp_put_text(abp_put_name(out, "severity"), severities[problem->severity]);
    abp_put_text(abp_put_name(out, "message"), cli_safe(out->arena, problem->message));
    if (problem->help)
        abp_put_text(abp_put_name(out, "help"), problem->help);
    if (problem->input)
        abp_put_text(abp_put_name(out, "file"), cli_safe(out->arena, problem->input));
    if (problem->place.line)
        abp_put_integer(abp_put_name(out, "line"), (int64_t)problem->place.line);
    if (problem->place.line && problem->place.column)
        abp_put_integer(abp_put_name(out, "column"), (int64_t)problem->place.column);
    abp_put_close(out, '}');
}

void cli_put_problems(abp_buffer *out, const abp_buffer *problems)
{
    abp_put_open(abp_put_name(out, "problems"), '[');
    ABP_EACH (abp_finding, problem, problems)
        put_problem(out, problem);
    abp_put_close(out, ']');
}

/* A check's name is no code, so it is not the label. */
static abp_finding for_people(abp_finding problem, const char *input)
{
    problem.rule = NULL;
    problem.input = problem.input ? problem.input : input;
    return problem;
}

void cli_say_problems(const cli_call *call, const abp_buffer *problems, const char *input)
{
    ABP_EACH (abp_finding, problem, problems) {
        abp_finding finding = for_people(*problem, input);
        cli_say(call, &finding);
    }
}

/* ---- One input ---- */

static const char *const verdicts[] = {
    [CLI_YES] = "valid", [CLI_NO] = "invalid", [CLI_ERROR] = "error"};

static int print_json(const cli_call *call, const cli_validation *found)
{
    abp_buffer out = {.arena = call->arena};
    abp_put_open(&out, '{');
    abp_put_text(abp_put_name(&out, "input"), cli_safe(out.arena, found->input));
    abp_put_text(abp_put_name(&out, "verdict"), verdicts[found->code]);
    cli_put_problems(&out, &found->problems);
    abp_buffer_add_text(&out, found->members.size ? "," : "");
    abp_buffer_add_span(&out, abp_buffer_span(&found->members));
    abp_put_close(&out, '}');
    return cli_print_json(call, abp_buffer_span(&out));
}

/* The runner looks for commands all along a plain line, so a valid input gets none. */
static int print_annotations(const cli_call *call, const cli_validation *found)
{
    abp_buffer out = {.arena = call->arena};
    ABP_EACH (abp_finding, problem, &found->problems) {
        abp_finding finding = for_people(*problem, found->input);
        abp_add_annotation(&out, &finding);
    }
    return cli_print(call, abp_buffer_span(&out));
}

/* A problem may lie in a module that several inputs share, so each input also gets a line. */
static int print_line(const cli_call *call, const cli_validation *found)
{
    cli_say_problems(call, &found->problems, found->input);
    const char *words[] = {
        [CLI_YES] = found->praise, [CLI_NO] = "invalid", [CLI_ERROR] = "could not be checked"};
    return cli_print(
        call, abp_span_of(abp_format(call->arena, "%s: %s\n", cli_safe(call->arena, found->input),
                                     words[found->code])));
}

typedef int printer(const cli_call *call, const cli_validation *found);

/* ---- All of them ---- */

static printer *printer_for(unsigned options, bool is_many, cli_validator validator)
{
    unsigned format = options & ~(unsigned)ABP_COLOUR;
    if (format == ABP_AS_TEXT)
        return is_many ? print_line : validator.print;
    return format == ABP_AS_JSON ? print_json : print_annotations;
}

int cli_validate_each(const cli_call *call, const char **operands, cli_validator validator)
{
    unsigned options;
    if (!cli_page_options(call, &batch_flag_format, &options))
        return CLI_ERROR;
    printer *print = printer_for(options, operands[1] != NULL, validator);
    abp_arena *arena = call->arena;
    const abp_arena start = *arena;
    int code = CLI_YES;
    for (; *operands && !arena->exhausted; operands++) {
        cli_validation found = {*operands, .problems.arena = arena, .members.arena = arena};
        validator.check(call, &found);
        bool is_told = found.code != CLI_YES || !cli_has(call, &batch_flag_quiet);
        if (arena->exhausted || (is_told && print(call, &found) != CLI_YES))
            return CLI_ERROR;
        code = cli_worse(code, found.code);
        abp_arena_rewind(arena, &start);
    }
    return code;
}
