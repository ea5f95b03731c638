#include "base/suggest.h"
#include "cli/commands/commands.h"
#include "cli/console/help.h"
#include "cli/console/print.h"
#include "cli/review/codes.h"
#include "json/write.h"

static void add_json(abp_buffer *out, const review_code *code)
{
    abp_buffer line = {.arena = out->arena};
    abp_put_open(&line, '{');
    abp_put_text(abp_put_name(&line, "code"), code->name);
    abp_put_text(abp_put_name(&line, "meaning"), code->meaning);
    abp_put_text(abp_put_name(&line, "help"), code->remedy);
    abp_put_close(&line, '}');
    abp_buffer_printf(out, "%s\n", abp_buffer_text(&line));
}

static void add_entry(const cli_call *call, abp_buffer *out, const review_code *code)
{
    if (cli_has(call, &cli_flag_json)) {
        add_json(out, code);
        return;
    }
    cli_add_styled(out, cli_has_colour(stdout), CLI_BOLD, code->name);
    abp_buffer_add_char(out, '\n');
    cli_add_wrapped(out, "  ", code->meaning);
    if (call->operand_count)
        cli_add_wrapped(out, "  ", abp_format(call->arena, "help: %s", code->remedy));
}

static int refuse(const cli_call *call, abp_span name)
{
    abp_guess guess = {.word = name};
    for (size_t i = 0; i < review_code_count; i++)
        abp_guess_try(&guess, review_codes[i].name);
    const char *text =
        abp_format(call->arena, "there is no code \"%s\"", cli_excerpt(call->arena, name));
    cli_say(call, &(cli_message){
                      .input = call->name,
                      .label = "error",
                      .text = text,
                      .help = guess.best ? abp_format(call->arena, "did you mean %s?", guess.best)
                                         : "`abp explain` lists them all"});
    return CLI_ERROR;
}

static int run(cli_call *call)
{
    abp_buffer out = {.arena = call->arena};
    if (call->operand_count) {
        /* A code that is copied from a message brings its colon along. */
        abp_span name = abp_span_of(call->operands[0]);
        name.size -= abp_span_ends_with(name, ":");
        const review_code *code = review_code_find(abp_arena_copy(call->arena, name).data);
        if (!code)
            return refuse(call, name);
        add_entry(call, &out, code);
    }
    for (size_t i = 0; !call->operand_count && i < review_code_count; i++)
        add_entry(call, &out, &review_codes[i]);
    return cli_print(call, abp_buffer_span(&out));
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
