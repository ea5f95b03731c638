#include "cli/output/emit.h"

#include "cbor/form.h"
#include "cli/console/destination.h"
#include "cli/output/guard.h"
#include "cli/settings/name.h"
#include "files/write.h"
#include "json/canonical.h"

#include <errno.h>
#include <unistd.h>

static int start(cli_emitter *result, abp_span first)
{
    const cli_call *call = result->call;
    file_output *file = &call->destination->file;
    result->has_started = true;
    result->warnings.arena = call->arena;
    if (output_guard(call, first, result->keeps_operand, &result->warnings) != CLI_YES ||
        call->arena->exhausted)
        return CLI_ERROR;
    int error = file_output_start(file, cli_has(call, &cli_flag_force));
    if (error == EPERM && file->temporary)
        return output_refuse(call, "a new file could not be given its owner and group");
    return error ? cli_fail_destination(call, error) : CLI_YES;
}

int cli_emit_piece(cli_emitter *result, abp_span text)
{
    const cli_call *call = result->call;
    if (!call->destination)
        return cli_print(call, text);
    if (call->arena->exhausted || (!result->has_started && start(result, text) != CLI_YES))
        return CLI_ERROR;
    int error = file_write(call->destination->file.fd, text);
    return error ? cli_fail_destination(call, error) : CLI_YES;
}

int cli_emit_finish(cli_emitter *result)
{
    const cli_call *call = result->call;
    if (call->arena->exhausted)
        return CLI_ERROR;
    int error = result->has_started ? file_output_commit(&call->destination->file) : 0;
    if (error)
        return cli_fail_destination(call, error);
    cli_write(stderr, abp_buffer_span(&result->warnings));
    return CLI_YES;
}

static int emit_whole(cli_emitter *result, abp_span text)
{
    int code = cli_emit_piece(result, text);
    return code == CLI_YES ? cli_emit_finish(result) : code;
}

static bool goes_to_terminal(const cli_call *call)
{
    return isatty(call->destination ? call->destination->file.fd : STDOUT_FILENO);
}

int cli_emit_bytes(cli_emitter *result, abp_span bytes)
{
    const cli_call *call = result->call;
    return emit_whole(result, goes_to_terminal(call) ? cli_safe_json(call->arena, bytes) : bytes);
}

int cli_emit_value(cli_emitter *result, const abp_json *root, bool as_cbor)
{
    const cli_call *call = result->call;
    if (!root)
        return CLI_ERROR;
    const char *path = cli_output_path(call);
    if (cli_names_cbor(path, as_cbor) != as_cbor)
        cli_warn(call, path, "it gets %s, against its name, so reading it will need --from %s",
                 as_cbor ? "CBOR" : "JSON", as_cbor ? "cbor" : "json");
    if (!as_cbor)
        return cli_emit_bytes(result, abp_json_canonical(call->arena, root));
    if (goes_to_terminal(call))
        return cli_misuse(call, "CBOR is binary and the output is a terminal; give -o FILE");
    abp_pass pass;
    abp_pass_init(&pass, call->arena);
    abp_span cbor;
    if (abp_cbor_from_json(&pass, root, &abp_protocol_limits, &cbor))
        return emit_whole(result, cbor);
    cli_say(call, &(cli_message){.input = call->operands[0],
                                 .label = abp_code_name(pass.denial.code),
                                 .text = pass.denial.reason});
    return CLI_NO;
}

int cli_emit(const cli_call *call, abp_span bytes)
{
    return cli_emit_bytes(&(cli_emitter){.call = call}, bytes);
}

int cli_emit_page(const cli_call *call, abp_span text)
{
    return emit_whole(&(cli_emitter){.call = call}, text);
}

bool cli_page_has_colour(const cli_call *call)
{
    return !call->destination && cli_has_colour(stdout);
}
