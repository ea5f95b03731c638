#include "cli/settings/input.h"

#include "cli/console/hint.h"
#include "files/read.h"

#include <errno.h>

enum { ERROR_TEXT_SIZE = 128 };

/* ---- Reading ---- */

const char *cli_unreadable(abp_arena *arena, int error)
{
    char system_text[ERROR_TEXT_SIZE] = "unknown error";
    strerror_r(error, system_text, sizeof system_text);
    if (arena->exhausted)
        return abp_status_text(ABP_NO_MEMORY);
    if (error == EISDIR)
        return "it is a directory, and a file is needed";
    return abp_format(arena, "cannot read it: %s",
                      error == ENOTSUP ? "it is not a regular file" : system_text);
}

int cli_read(const cli_call *call, const char *path, abp_span *bytes)
{
    int error = file_read(call->arena, path, ABP_MAX_SIZE, bytes);
    if (error)
        return cli_advise(call, path, cli_unreadable(call->arena, error), NULL);
    return bytes->size <= ABP_MAX_SIZE
               ? CLI_YES
               : cli_fail(call, path, "it has more than %d bytes", ABP_MAX_SIZE);
}

bool cli_fetch(const cli_client *client, abp_kind kind, abp_arena *arena, cli_input *input)
{
    if (!input->error && !input->lack && !input->bytes.data) {
        size_t limit = input->limit ? input->limit : abp_verifier_limit(client->verifier, "bytes");
        input->error = (input->is_found ? file_read_regular : file_read)(arena, input->name, limit,
                                                                         &input->bytes);
    }
    if (input->error || input->lack) {
        abp_result_set_error(client->result,
                             input->error ? cli_unreadable(arena, input->error) : input->lack);
        return false;
    }
    abp_verifier_set_encoding(client->verifier, kind,
                              input->line ? ABP_IN_JSON : cli_encoding(client->call, input->name));
    return true;
}

abp_artifact *cli_open_fetched(const cli_client *client, const cli_input *input, bool is_former)
{
    abp_artifact *artifact;
    abp_span bytes = input->bytes;
    if (is_former)
        abp_artifact_open_former(client->verifier, bytes.data, bytes.size, client->result,
                                 &artifact);
    else
        abp_artifact_open(client->verifier, client->kind, bytes.data, bytes.size, client->result,
                          &artifact);
    abp_artifact_set_name(artifact, input->name);
    return artifact;
}

abp_status cli_inspect(const cli_client *client, const char *path, abp_artifact **artifact)
{
    cli_input input = {.name = path};
    bool is_read = cli_fetch(client, client->kind, client->call->arena, &input);
    *artifact = is_read ? cli_open_fetched(client, &input, false) : NULL;
    return abp_result_status(client->result);
}

/* ---- Telling ---- */

int cli_exit_code(abp_status status)
{
    if (status == ABP_OK)
        return CLI_YES;
    return status == ABP_INVALID || status == ABP_UNMET ? CLI_NO : CLI_ERROR;
}

/* The file for one of the library's names of an input. Most flags are called the same, and an
 * open artifact goes by its file's name already. */
static const char *file_of(const cli_call *call, const char *input, size_t file,
                           const char *otherwise)
{
    if (!input || strcmp(input, "blueprint") == 0)
        return otherwise;
    if (strcmp(input, "deployment") == 0)
        return call->operands[1];
    const char *name = strcmp(input, "card") == 0 ? "check" : input;
    const char *prefix;
    for (const cli_option *o = call->options; o < call->options + call->option_count; o++)
        if (strcmp(o->flag->name + 2, name) == 0 && !(o->flag->repeats && file--))
            return *o->flag->value == '[' ? cli_named_file(call->arena, o->value, &prefix)
                                          : o->value;
    return input;
}

void cli_add_findings(abp_buffer *out, bool colour, const cli_client *client, const char *name,
                      size_t line)
{
    const abp_finding *found;
    for (size_t i = 0; (found = abp_result_finding(client->result, i)) != NULL; i++) {
        abp_finding finding =
            abp_finding_in(*found, file_of(client->call, found->input, found->file, name), line);
        cli_add_finding(out, colour, client->call, &finding, line);
    }
}

int cli_say_findings(const cli_client *client, const char *name)
{
    abp_buffer findings = {.arena = client->call->arena};
    cli_add_findings(&findings, cli_has_colour(stderr), client, name, 0);
    if (findings.arena->exhausted)
        return CLI_ERROR;
    cli_write(stderr, abp_buffer_span(&findings));
    return cli_exit_code(abp_result_status(client->result));
}

static int print_report(const cli_client *client, unsigned options, const char *name)
{
    name = file_of(client->call, abp_result_input(client->result), 0, name);
    const char *report = abp_result_report(client->result, options, name, 0);
    int code = report ? cli_print(client->call, abp_span_of(report)) : CLI_ERROR;
    return code == CLI_YES ? cli_exit_code(abp_result_status(client->result)) : code;
}

/* A setting that cannot be used is no input, and gets no report. */
static bool reports_failure(const cli_client *client)
{
    int code = cli_exit_code(abp_result_status(client->result));
    return code != CLI_YES && cli_wants_json(client->call) &&
           !(code == CLI_ERROR && abp_result_input(client->result));
}

int cli_conclude(const cli_client *client, const char *name)
{
    int code = cli_say_findings(client, name);
    return reports_failure(client) ? print_report(client, ABP_AS_JSON, name) : code;
}

int cli_report(const cli_client *client, const char *name)
{
    int code = reports_failure(client) ? CLI_YES : cli_say_findings(client, name);
    unsigned text = cli_has_colour(stdout) ? ABP_COLOUR : ABP_AS_TEXT;
    return code == CLI_YES
               ? print_report(client, cli_wants_json(client->call) ? ABP_AS_JSON : text, name)
               : code;
}

int cli_open(const cli_client *client, const char *path, abp_artifact **artifact)
{
    cli_inspect(client, path, artifact);
    return cli_conclude(client, path);
}

int cli_open_blueprint(cli_client client, const char *path, abp_artifact **blueprint)
{
    cli_call flagless = *client.call;
    flagless.option_count = 0;
    if (cli_has_suffix(path, ".json") || cli_has_suffix(path, ".cbor"))
        client.call = &flagless;
    client.kind = ABP_BLUEPRINT;
    return cli_open(&client, path, blueprint);
}

abp_span cli_output(const cli_client *client)
{
    abp_span output;
    output.data = abp_result_output(client->result, &output.size);
    return output;
}

abp_span cli_bytes_of(const abp_artifact *artifact)
{
    abp_span bytes;
    bytes.data = abp_artifact_get(artifact, "", &bytes.size);
    return bytes;
}
