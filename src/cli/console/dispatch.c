/* From the words of a command line to a checked call. */
#include "cli/console/command.h"

#include "base/suggest.h"
#include "cli/console/destination.h"
#include "cli/console/help.h"
#include "cli/console/print.h"

#include <locale.h>

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static int print_help(const cli_call *call)
{
    abp_buffer out = {.arena = call->arena};
    cli_add_help(&out, call->name, call->command);
    return cli_print(call, abp_buffer_span(&out));
}

static int refuse_unknown(const cli_call *call, const char *what, abp_span word,
                          const abp_guess *guess)
{
    return cli_misuse(call, "there is no %s \"%s\"%s", what, abp_safe(call->arena, word),
                      guess->best ? abp_format(call->arena, "; did you mean %s?", guess->best)
                                  : "");
}

static const cli_flag *find_flag(const cli_call *call, abp_span name)
{
    abp_guess guess = {.word = name};
    for (const cli_flag *const *flag = call->command->flags; flag && *flag; flag++) {
        if (abp_span_is(name, (*flag)->name))
            return *flag;
        abp_guess_try(&guess, (*flag)->name);
    }
    refuse_unknown(call, "flag", name, &guess);
    return NULL;
}

/* The value is in `rest` if the word has it, and otherwise the next word, to which it moves on. */
static int take_flag(cli_call *call, abp_span name, abp_span rest, const char *const **words)
{
    const cli_flag *flag = find_flag(call, name);
    if (!flag)
        return CLI_ERROR;
    if (!flag->value && rest.data)
        return cli_misuse(call, "%s takes no value", flag->name);
    const char *value = flag->value ? rest.data : "";
    if (!value)
        value = *++*words;
    if (!value || (flag->value && !*value))
        return cli_misuse(call, "%s needs a value: %s", flag->name, flag->value);
    if (flag->value && !flag->repeats && cli_has(call, flag))
        return cli_misuse(call, "%s is given twice", flag->name);
    call->options[call->option_count++] = (cli_option){flag, value};
    if (flag->value && strchr(flag->value, '|') && cli_choice(call, flag) < 0)
        return cli_misuse(call, "%s takes %s, not \"%s\"", flag->name, flag->value, value);
    return CLI_YES;
}

static const cli_flag *find_letter(const cli_call *call, char letter)
{
    for (const cli_flag *const *flag = call->command->flags; flag && *flag; flag++)
        if (letter && letter == (*flag)->letter)
            return *flag;
    return NULL;
}

/* As with getopt(), letters run together, and a value may follow its letter at once: -qj1. */
static int take_word(cli_call *call, const char *const **words)
{
    const char *letter = **words + 1;
    const cli_flag *flag = find_letter(call, *letter);
    while (flag && !flag->value && find_letter(call, letter[1])) {
        call->options[call->option_count++] = (cli_option){flag, ""};
        flag = find_letter(call, *++letter);
    }
    abp_span rest = abp_span_of(**words);
    if (!flag || (!flag->value && letter[1] && letter[1] != '=')) {
        abp_span name = abp_span_split(&rest, '=');
        return take_flag(call, name, rest, words);
    }
    rest = letter[1] ? abp_span_of(letter + 1 + (letter[1] == '=')) : ABP_NO_SPAN;
    return take_flag(call, abp_span_of(flag->name), rest, words);
}

static int check_operands(const cli_call *call)
{
    const char *operands = call->command->operands;
    size_t count = 0;
    for (abp_span rest = operands ? abp_span_of(operands) : ABP_NO_SPAN; rest.data; count++) {
        abp_span name = abp_span_split(&rest, ' ');
        if (count >= call->operand_count && name.data[0] != '[')
            return cli_misuse(call, "%.*s is missing", (int)strcspn(name.data, " ."), name.data);
    }
    if (call->operand_count > count && !(operands && strstr(operands, "...")))
        return cli_misuse(call, "\"%s\" is one operand too many", call->operands[count]);
    return CLI_YES;
}

/* A second reader would find it empty, and blame the input. */
static int check_standard_input(const cli_call *call)
{
    size_t readers = 0;
    for (size_t i = 0; i < call->operand_count; i++)
        readers += strcmp(call->operands[i], "-") == 0;
    for (size_t i = 0; i < call->option_count; i++) {
        abp_span value = abp_span_of(call->options[i].value);
        readers += call->options[i].flag->is_input &&
                   (abp_span_is(value, "-") || abp_span_ends_with(value, "=-"));
    }
    return readers > 1 ? cli_misuse(call, "only one input can come from standard input") : CLI_YES;
}

static int check_and_run(cli_call *call)
{
    if (check_operands(call) != CLI_YES || check_standard_input(call) != CLI_YES)
        return CLI_ERROR;
    for (const cli_flag *const *flag = call->command->flags; flag && *flag; flag++)
        if ((*flag)->required && !cli_has(call, *flag))
            return cli_misuse(call, "%s %s is missing", (*flag)->name, (*flag)->value);
    /* All output is UTF-8, whatever the environment says, and its columns are measured as that. */
    if (!call->command->aligns_nothing && !setlocale(LC_CTYPE, "C.UTF-8"))
        setlocale(LC_CTYPE, "en_US.UTF-8");
    return cli_run(call);
}

static int parse_and_run(cli_call *call, const char *const *words)
{
    size_t count = 0;
    for (const char *const *word = words; *word; word++)
        count += **word == '-' ? strlen(*word) : 1;
    call->operands = abp_arena_array(call->arena, count + 1, sizeof *call->operands);
    call->options = abp_arena_array(call->arena, count + 1, sizeof *call->options);
    if (!call->operands || !call->options)
        return CLI_ERROR;
    for (bool flags_ended = false; *words && !call->program; words++) {
        bool starts_program = call->command->takes_program && call->operand_count;
        if (flags_ended && starts_program)
            call->program = words;
        else if (flags_ended || **words != '-' || strcmp(*words, "-") == 0)
            call->operands[call->operand_count++] = *words;
        else if (strcmp(*words, "--") == 0 && starts_program && !words[1])
            return cli_misuse(call, "a program must follow --");
        else if (strcmp(*words, "--") == 0)
            flags_ended = true;
        else if (asks_for_help(*words))
            return print_help(call);
        else if (take_word(call, &words) != CLI_YES)
            return CLI_ERROR;
    }
    return check_and_run(call);
}

static bool enter(cli_call *call, const char *name)
{
    abp_guess guess = {.word = abp_span_of(name)};
    for (const cli_command *const *command = call->command->subcommands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            call->command = *command;
            call->name = abp_format(call->arena, "%s %s", call->name, name);
            return true;
        }
        abp_guess_try(&guess, (*command)->name);
    }
    refuse_unknown(call, "command", guess.word, &guess);
    return false;
}

int cli_dispatch(abp_arena *arena, const cli_command *root, const char *const *arguments)
{
    cli_call call = {.arena = arena, .command = root, .name = root->name};
    bool wants_help = false;
    for (; call.command->subcommands && *arguments; arguments++) {
        if (asks_for_help(*arguments) || strcmp(*arguments, "help") == 0)
            wants_help = true;
        else if (!enter(&call, *arguments))
            return CLI_ERROR;
    }
    if (wants_help)
        return print_help(&call);
    if (!call.command->subcommands)
        return parse_and_run(&call, arguments);
    abp_buffer help = {.arena = arena};
    cli_add_help(&help, call.name, call.command);
    cli_write(stderr, abp_buffer_span(&help));
    return CLI_ERROR;
}
