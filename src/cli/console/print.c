#include "cli/console/print.h"

#include "files/write.h"

#include <stdlib.h>
#include <unistd.h>

bool cli_has_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && isatty(fileno(stream));
}

void cli_add_styled(abp_buffer *out, bool colour, cli_style style, const char *text)
{
    static const char *const codes[] = {
        [CLI_BOLD] = "\033[1m",
        [CLI_GOOD] = "\033[1;32m",
        [CLI_WARNING] = "\033[1;33m",
        [CLI_BAD] = "\033[1;31m",
    };
    abp_buffer_add_text(out, colour ? codes[style] : "");
    cli_add_safe(out, abp_span_of(text));
    abp_buffer_add_text(out, colour ? "\033[0m" : "");
}

void cli_add_message(abp_buffer *out, bool colour, const cli_message *message)
{
    cli_add_styled(out, colour, CLI_BOLD, message->input ? message->input : "abp");
    if (message->place.line)
        abp_buffer_printf(out, ":%zu", message->place.line);
    if (message->place.line && message->place.column)
        abp_buffer_printf(out, ":%zu", message->place.column);
    abp_buffer_add_text(out, ": ");
    if (message->label) {
        bool mild = strcmp(message->label, "warning") == 0 || strcmp(message->label, "note") == 0;
        cli_add_styled(out, colour, mild ? CLI_WARNING : CLI_BAD, message->label);
        abp_buffer_add_text(out, ": ");
    }
    cli_add_safe(out, abp_span_of(message->text));
    if (message->help) {
        abp_buffer_add_text(out, "\n  help: ");
        cli_add_safe(out, abp_span_of(message->help));
    }
    abp_buffer_add_char(out, '\n');
}

int cli_write(FILE *stream, abp_span bytes)
{
    return file_write(fileno(stream), bytes);
}

void cli_say(const cli_call *call, const cli_message *message)
{
    abp_buffer out = {.arena = call->arena};
    cli_add_message(&out, cli_has_colour(stderr), message);
    if (!call->arena->exhausted)
        cli_write(stderr, abp_buffer_span(&out));
}

ABP_PRINTF(3, 0)
static void say_formatted(const cli_call *call, cli_message message, const char *format,
                          va_list arguments)
{
    abp_buffer text = {.arena = call->arena};
    abp_buffer_vprintf(&text, format, arguments);
    message.text = abp_buffer_text(&text);
    cli_say(call, &message);
}

int cli_fail(const cli_call *call, const char *input, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say_formatted(call, (cli_message){.input = input, .label = "error"}, format, arguments);
    va_end(arguments);
    return CLI_ERROR;
}

void cli_warn(const cli_call *call, const char *input, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say_formatted(call, (cli_message){.input = input, .label = "warning"}, format, arguments);
    va_end(arguments);
}

int cli_fail_status(const cli_call *call, abp_status status)
{
    return cli_fail(call, NULL, "%s", abp_status_text(status));
}

int cli_written(const cli_call *call, int error)
{
    return error ? cli_fail(call, NULL, "cannot write the output: %s", strerror(error)) : CLI_YES;
}

int cli_print(const cli_call *call, abp_span text)
{
    return call->arena->exhausted ? CLI_ERROR : cli_written(call, cli_write(stdout, text));
}

abp_span cli_safe_json(abp_arena *arena, abp_span json)
{
    abp_buffer out = {.arena = arena};
    cli_add_safe_lines(&out, json);
    if (!abp_span_ends_with(json, "\n"))
        abp_buffer_add_char(&out, '\n');
    return abp_buffer_span(&out);
}

int cli_print_json(const cli_call *call, abp_span json)
{
    return cli_print(call, cli_safe_json(call->arena, json));
}
