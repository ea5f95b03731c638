#include "cli/settings/file.h"

#include "files/read.h"

#include <errno.h>

enum { ERROR_TEXT_SIZE = 128 };

cli_message cli_unreadable(abp_arena *arena, const char *path, int error)
{
    char system_text[ERROR_TEXT_SIZE] = "unknown error";
    strerror_r(error, system_text, sizeof system_text);
    const char *cause = error == ENOTSUP ? "it is not a regular file" : system_text;
    return (cli_message){.input = path,
                         .label = "error",
                         .text = error == EISDIR ? "it is a directory, and a file is needed"
                                                 : abp_format(arena, "cannot read it: %s", cause)};
}

cli_message cli_cbor_denial(abp_arena *arena, const char *path, const abp_denial *denial)
{
    return (cli_message){
        .input = path,
        .label = abp_code_name(denial->code),
        .text = abp_format(arena, "at byte %zu: %s", denial->offset, denial->reason),
        .help =
            "`abp convert FILE --to cbor` writes the one CBOR form; for JSON, give --from json"};
}

int cli_read(const cli_call *call, const char *path, abp_span *bytes)
{
    size_t limit = abp_protocol_limits.most[ABP_LIMIT_BYTES];
    int error = file_read(call->arena, path, limit, bytes);
    if (error) {
        cli_message message = cli_unreadable(call->arena, path, error);
        cli_say(call, &message);
        return CLI_ERROR;
    }
    return bytes->size <= limit ? CLI_YES
                                : cli_fail(call, path, "it has more than %zu bytes", limit);
}

int cli_read_json(const cli_call *call, const char *path, abp_document *document)
{
    abp_span text;
    if (cli_read(call, path, &text) != CLI_YES)
        return CLI_ERROR;
    abp_pass pass;
    abp_pass_init(&pass, call->arena);
    return abp_json_parse_typed(&pass, text, &abp_protocol_limits, document)
               ? CLI_YES
               : cli_refuse_file(call, path, text, &pass);
}

int cli_refuse_file(const cli_call *call, const char *path, abp_span text, const abp_pass *pass)
{
    if (pass->arena->exhausted)
        return CLI_ERROR;
    review_text source = {.input = path, .text = text, .role = REVIEW_SETTING};
    cli_message message = review_denial(call->arena, &source, &pass->denial);
    message.label = "error";
    cli_say(call, &message);
    return CLI_ERROR;
}

int cli_refuse_flag_file(const cli_call *call, const cli_flag *flag, const char *path,
                         abp_span text, const abp_pass *pass)
{
    const char *mistake = review_misplaced(call->arena, text, flag->name);
    return mistake ? cli_fail(call, path, "%s", mistake) : cli_refuse_file(call, path, text, pass);
}
