/* What a running command asks of its call. */
#include "cli/console/command.h"

#include "base/timestamp.h"
#include "cli/console/print.h"

#include <errno.h>
#include <inttypes.h>

const cli_flag cli_flag_json = {.name = "--json", .help = "print the result as JSON"};
const cli_flag cli_flag_json_always = {.name = "--json",
                                       .help = "no effect: the result is always JSON"};
const cli_flag cli_flag_output = {.name = "--output",
                                  .value = "FILE",
                                  .help = "write to FILE, not to standard output",
                                  .letter = 'o'};
const cli_flag cli_flag_force = {.name = "--force",
                                 .help = "let -o replace a file, whatever is lost"};

bool cli_takes(const cli_command *command, const cli_flag *flag)
{
    for (const cli_flag *const *each = command->flags; each && *each; each++)
        if (*each == flag)
            return true;
    return false;
}

const char *cli_next_value(const cli_call *call, const cli_flag *flag, size_t *cursor)
{
    while (*cursor < call->option_count) {
        const cli_option *option = &call->options[(*cursor)++];
        if (option->flag == flag)
            return option->value;
    }
    return NULL;
}

const char *cli_value(const cli_call *call, const cli_flag *flag)
{
    size_t cursor = 0;
    return cli_next_value(call, flag, &cursor);
}

int cli_choice(const cli_call *call, const cli_flag *flag)
{
    const char *value = cli_value(call, flag);
    abp_span words = abp_span_of(flag->value);
    for (int position = 0; value && words.data; position++)
        if (abp_span_is(abp_span_split(&words, '|'), value))
            return position;
    return value ? -1 : 0;
}

bool cli_wants_json(const cli_call *call)
{
    for (const cli_option *o = call->options; o < call->options + call->option_count; o++)
        if (strcmp(o->flag->name, "--json") == 0 ||
            (strcmp(o->flag->name, "--format") == 0 && strcmp(o->value, "json") == 0))
            return true;
    return false;
}

const char *cli_output_path(const cli_call *call)
{
    const char *path = cli_value(call, &cli_flag_output);
    return path && strcmp(path, "-") != 0 ? path : NULL;
}

bool cli_parse_number(const char *text, uint64_t most, uint64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoumax(text, &end, 10);
    return abp_is_digit(*text) && !*end && errno == 0 && *number <= most;
}

bool cli_number(const cli_call *call, const cli_flag *flag, uint64_t least, uint64_t most,
                uint64_t *number)
{
    const char *text = cli_value(call, flag);
    if (!text || (cli_parse_number(text, most, number) && *number >= least))
        return true;
    cli_misuse(call, "%s takes a whole number from %ju to %ju, not \"%s\"", flag->name,
               (uintmax_t)least, (uintmax_t)most, text);
    return false;
}

bool cli_time(const cli_call *call, const cli_flag *flag, int64_t *seconds)
{
    const char *text = cli_value(call, flag);
    if (!text || abp_timestamp_parse(abp_span_of(text), seconds))
        return true;
    cli_misuse(call, "%s takes a real date and time, as YYYY-MM-DDTHH:MM:SSZ", flag->name);
    return false;
}

int cli_misuse(const cli_call *call, const char *format, ...)
{
    abp_buffer text = {.arena = call->arena};
    va_list arguments;
    va_start(arguments, format);
    abp_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return cli_advise(call, call->name, abp_buffer_text(&text),
                      abp_format(call->arena, "see `%s --help`", call->name));
}
