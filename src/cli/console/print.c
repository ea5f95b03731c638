#include "cli/console/print.h"

#include "files/write.h"

#include "cli/console/hint.h"
#include <stdlib.h>
#include <unistd.h>

bool cli_has_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && isatty(fileno(stream));
}

int cli_write(FILE *stream, abp_span bytes)
{
    return file_write(fileno(stream), bytes);
}

void cli_say(const cli_call *call, const abp_finding *finding)
{
    abp_buffer out = {.arena = call->arena};
    cli_add_finding(&out, cli_has_colour(stderr), call, finding, 0);
    if (!call->arena->exhausted)
        cli_write(stderr, abp_buffer_span(&out));
}

int cli_advise(const cli_call *call, const char *input, const char *message, const char *help)
{
    cli_say(call, &(abp_finding){ABP_ERROR, .input = input, .message = message, .help = help});
    return CLI_ERROR;
}

ABP_PRINTF(3, 0)
static void say_formatted(const cli_call *call, abp_finding finding, const char *format,
                          va_list arguments)
{
    abp_buffer text = {.arena = call->arena};
    abp_buffer_vprintf(&text, format, arguments);
    finding.message = abp_buffer_text(&text);
    cli_say(call, &finding);
}

int cli_fail(const cli_call *call, const char *input, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say_formatted(call, (abp_finding){ABP_ERROR, .input = input}, format, arguments);
    va_end(arguments);
    return CLI_ERROR;
}

void cli_warn(const cli_call *call, const char *input, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say_formatted(call, (abp_finding){ABP_WARNING, .input = input}, format, arguments);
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
    abp_add_safe_json(&out, json);
    return abp_buffer_span(&out);
}

int cli_print_json(const cli_call *call, abp_span json)
{
    return cli_print(call, cli_safe_json(call->arena, json));
}
