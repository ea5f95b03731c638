#include "abp/report.h"
#include "base/suggest.h"
#include "cli/commands/commands.h"
#include "cli/console/hint.h"
#include "cli/console/print.h"

#include <jansson.h>
#include <stdlib.h>

static void add_json(abp_buffer *out, const abp_finding *rule)
{
    json_t *entry =
        json_pack("{ss ss ss}", "code", rule->rule, "meaning", rule->message, "help", rule->help);
    char *line = entry ? json_dumps(entry, JSON_COMPACT) : NULL;
    out->arena->exhausted |= !line;
    abp_buffer_printf(out, "%s\n", line ? line : "");
    free(line);
    json_decref(entry);
}

static void add_entry(const cli_call *call, abp_buffer *out, const abp_finding *rule)
{
    if (cli_has(call, &cli_flag_json)) {
        add_json(out, rule);
        return;
    }
    abp_add_styled(out, cli_has_colour(stdout), ABP_BOLD, rule->rule);
    abp_buffer_add_char(out, '\n');
    abp_add_wrapped(out, "  ", rule->message);
    if (call->operand_count) {
        abp_add_wrapped(out, "  ", abp_format(call->arena, "help: %s", rule->help));
        cli_add_hint(out, call, rule, 0);
    }
}

static int run(cli_call *call)
{
    /* A code that is copied from a message brings its colon along. */
    abp_guess guess = {.word = abp_span_of(call->operand_count ? call->operands[0] : "")};
    guess.word.size -= abp_span_ends_with(guess.word, ":");
    abp_buffer out = {.arena = call->arena};
    const abp_finding *rule;
    for (size_t i = 0; (rule = abp_known_rule(i)) != NULL; i++) {
        if (!call->operand_count || abp_span_is(guess.word, rule->rule))
            add_entry(call, &out, rule);
        abp_guess_try(&guess, rule->rule);
    }
    if (out.size)
        return cli_print(call, abp_buffer_span(&out));
    return cli_advise(
        call, call->name,
        abp_format(call->arena, "there is no code \"%s\"", abp_excerpt(call->arena, guess.word)),
        guess.best ? abp_format(call->arena, "did you mean %s?", guess.best)
                   : "`abp explain` lists them all");
}

const cli_command cli_explain = {
    .name = "explain",
    .operands = "[CODE]",
    .summary = "Say what a denial's code means, and what to do",
    .details = "Without a CODE, it lists them all.",
    .flags = CLI_FLAGS(&cli_flag_json),
    .example = "abp explain non_canonical_bytes",
    .run = run,
};
