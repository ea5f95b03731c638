#include "testkit/commands/trial.h"

#include "base/safe.h"
#include "files/write.h"
#include "testkit/trial/report.h"

#include <stdlib.h>

enum { USUAL_TIMEOUT = 10, LONGEST_TIMEOUT = 86400 };

const cli_flag trial_flag_case = {.name = "--case", .value = "ID", .help = "only this case"};
const cli_flag trial_flag_strict = {.name = "--strict",
                                    .help = "it must also print the digest or the code"};
const cli_flag trial_flag_lines = {.name = "--lines",
                                   .help = "start it once, and ask it a line at a time"};
const cli_flag trial_flag_timeout = {
    .name = "--timeout", .value = "SECONDS", .help = "how long one case may take (10)"};
const cli_flag trial_flag_save = {
    .name = "--save", .value = "DIR", .help = "keep each input that it fails"};

static bool read_timeout(const cli_call *call, int64_t *milliseconds)
{
    const char *text = cli_value(call, &trial_flag_timeout);
    char *end = NULL;
    double seconds = text ? strtod(text, &end) : (double)USUAL_TIMEOUT;
    if (seconds >= 0.001 && seconds <= (double)LONGEST_TIMEOUT && !(end && *end)) {
        *milliseconds = (int64_t)(seconds * 1000);
        return true;
    }
    cli_misuse(call, "%s takes a number of seconds from 0.001 to %d", trial_flag_timeout.name,
               LONGEST_TIMEOUT);
    return false;
}

static int make_plan(const cli_call *call, trial_plan *plan)
{
    plan->directory = cli_value(call, &trial_flag_save);
    plan->takes_lines = cli_has(call, &trial_flag_lines);
    plan->is_strict = cli_has(call, &trial_flag_strict);
    plan->passes_output = cli_has(call, &trial_flag_case);
    if (!read_timeout(call, &plan->timeout) ||
        !batch_count_jobs(call, !plan->takes_lines, &plan->jobs))
        return CLI_ERROR;
    for (const char *const *word = call->program; *word && plan->takes_lines; word++)
        if (trial_names_file(*word))
            return cli_misuse(call,
                              "with %s the cases come on standard input, so {} has no meaning",
                              trial_flag_lines.name);
    int error = plan->directory ? file_need_directory(plan->directory) : 0;
    return error ? cli_fail(call, plan->directory, "cannot write it: %s", strerror(error))
                 : CLI_YES;
}

/* What a terminal would not show as it is, such as a line break, takes the form $'...'. */
static const char *shell_word(abp_arena *arena, const char *word)
{
    bool is_visible = strcmp(abp_safe(arena, abp_span_of(word)), word) == 0;
    bool is_bare = *word != '\0';
    abp_buffer out = {.arena = arena};
    for (const char *at = word; *at; at++) {
        is_bare &=
            abp_is_alphanumeric(*at) || strchr("._/+-:,@", *at) || (*at == '=' && at != word);
        if (is_visible && *at == '\'')
            abp_buffer_add_text(&out, "'\\''");
        else if (is_visible || (*at >= ' ' && *at <= '~' && !strchr("'\\", *at)))
            abp_buffer_add_char(&out, *at);
        else
            abp_buffer_printf(&out, "\\%03o", (unsigned char)*at);
    }
    return is_bare ? word
                   : abp_format(arena, "%s'%s'", is_visible ? "" : "$", abp_buffer_text(&out));
}

static trial_replay replay_of(const cli_call *call)
{
    abp_arena *arena = call->arena;
    abp_buffer after = {.arena = arena};
    for (const cli_flag *const *flag =
             CLI_FLAGS(&cli_flag_sealed_kind, &cli_flag_from, &trial_flag_lines, &trial_flag_strict,
                       &trial_flag_timeout);
         *flag; flag++) {
        if (cli_has(call, *flag))
            abp_buffer_printf(&after, " %s", (*flag)->name);
        if (cli_has(call, *flag) && (*flag)->value)
            abp_buffer_printf(&after, " %s", shell_word(arena, cli_value(call, *flag)));
    }
    abp_buffer_add_text(&after, " --");
    for (const char *const *word = call->program; *word; word++)
        abp_buffer_printf(&after, " %s", shell_word(arena, *word));
    return (trial_replay){abp_format(arena, "%s %s %s ", call->name,
                                     shell_word(arena, call->operands[0]), trial_flag_case.name),
                          abp_buffer_text(&after)};
}

int trial_command(const cli_call *call, mutate_series *series, uint64_t count)
{
    trial_plan plan = {call, series, .count = count};
    trial_outcome outcome;
    if (make_plan(call, &plan) != CLI_YES || trial_run(&plan, &outcome) != CLI_YES)
        return CLI_ERROR;
    abp_buffer out = {.arena = call->arena};
    int code;
    if (cli_wants_json(call)) {
        trial_put_json(&out, &plan, &outcome);
        code = cli_print_json(call, abp_buffer_span(&out));
    } else {
        trial_add_text(&out, &plan, &outcome, replay_of(call), cli_has_colour(stdout));
        code = cli_print(call, abp_buffer_span(&out));
    }
    return cli_worse(code, outcome.failures.size ? CLI_NO : CLI_YES);
}
