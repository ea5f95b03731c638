#include "cli/output/emit.h"

#include "abp/author.h"
#include "cli/console/destination.h"
#include "cli/output/guard.h"
#include "files/write.h"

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

int cli_emit_encoded(cli_emitter *result, abp_span bytes, abp_encoding encoding)
{
    const cli_call *call = result->call;
    const char *path = cli_output_path(call);
    bool as_cbor = encoding == ABP_IN_CBOR;
    if (cli_named_encoding(path, encoding) != encoding)
        cli_warn(call, path, "it gets %s, against its name, so reading it will need --from %s",
                 as_cbor ? "CBOR" : "JSON", as_cbor ? "cbor" : "json");
    if (as_cbor && goes_to_terminal(call))
        return cli_misuse(call, "CBOR is binary and the output is a terminal; give -o FILE");
    return cli_emit_bytes(result, bytes);
}

int cli_emit_artifact(const cli_client *client, const abp_artifact *artifact, bool keeps_operand)
{
    const cli_call *call = client->call;
    abp_encoding encoding =
        cli_named_encoding(cli_output_path(call), cli_encoding(call, call->operands[0]));
    abp_span json = cli_bytes_of(artifact);
    if (encoding != ABP_IN_JSON && abp_convert(client->verifier, ABP_IN_JSON, encoding, json.data,
                                               json.size, client->result) != ABP_OK)
        return cli_conclude(client, call->operands[0]);
    return cli_emit_encoded(&(cli_emitter){.call = call, .keeps_operand = keeps_operand},
                            encoding == ABP_IN_JSON ? json : cli_output(client), encoding);
}

int cli_emit(const cli_call *call, abp_span bytes)
{
    return cli_emit_bytes(&(cli_emitter){.call = call}, bytes);
}

int cli_emit_page(const cli_call *call, abp_span text)
{
    return emit_whole(&(cli_emitter){.call = call}, text);
}

bool cli_page_options(const cli_call *call, const cli_flag *format, unsigned *options)
{
    static const char *const names[] = {[ABP_AS_TEXT] = "text",
                                        [ABP_AS_MARKDOWN] = "markdown",
                                        [ABP_AS_HTML] = "html",
                                        [ABP_AS_JSON] = "json",
                                        [ABP_AS_LINE] = "",
                                        [ABP_AS_GITHUB] = "github",
                                        NULL};
    const char *name = cli_value(call, format);
    bool is_json = cli_has(call, &cli_flag_json);
    *options = is_json ? ABP_AS_JSON : ABP_AS_TEXT;
    if (name)
        *options = (unsigned)abp_span_find(abp_span_of(name), names);
    if (is_json && *options != ABP_AS_JSON) {
        cli_misuse(call, "%s and %s %s ask for different formats", cli_flag_json.name, format->name,
                   name);
        return false;
    }
    *options |= !call->destination && cli_has_colour(stdout) ? ABP_COLOUR : 0;
    return true;
}
