#include "cli/output/rewrite.h"

#include "files/replace.h"

#include <errno.h>

/* An existing file is held throughout. One that is being made cannot be, so all but one try again.
 */
enum { MOST_TRIES = 16 };

/* Returns 0 or an errno value. After 0, the client's result tells what came of it. */
static int try_edit(const cli_client *client, const char *path, cli_edit *edit, const void *context)
{
    file_output file;
    abp_span old = ABP_NO_SPAN;
    int error = file_output_open(client->call->arena, path, &file);
    if (!error && file.is_stream)
        error = ENOTSUP;
    if (!error && file.exists)
        error = file_output_read_old(&file, ABP_MAX_SIZE, &old);
    if (!error)
        edit(client, old, context);
    abp_span made = cli_output(client);
    if (!error && made.data && !abp_span_equal(old, made))
        error = file.is_read_only ? EACCES : file_output_store(&file, made);
    if (!error && made.data && !old.size)
        cli_say(client->call,
                &(abp_finding){ABP_NOTE, .input = path,
                               .message = file.exists ? "it was empty, so it starts anew"
                                                      : "there was no such file, so it is made"});
    file_output_close(&file);
    return error;
}

static int tell_changes(const cli_client *client, const char *path)
{
    const cli_call *call = client->call;
    abp_buffer changes = {.arena = call->arena};
    const abp_finding *found;
    for (size_t i = 0; (found = abp_result_finding(client->result, i)) != NULL; i++) {
        abp_finding placed = abp_finding_in(*found, path, 0);
        if (found->severity == ABP_NOTE)
            abp_buffer_printf(&changes, "%s\n", found->message);
        else
            cli_say(call, &placed);
    }
    if (!changes.size)
        abp_buffer_printf(&changes, "%s: nothing to change\n", cli_safe(call->arena, path));
    return cli_print(call, abp_buffer_span(&changes));
}

/* A pipe is not even opened, since that would wait for its other end. */
static bool can_be_edited(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && (stat(path, &status) != 0 || S_ISREG(status.st_mode));
}

int cli_rewrite(const cli_client *client, const char *path, cli_edit *edit, const void *context)
{
    int error = can_be_edited(path) ? ESTALE : ENOTSUP;
    for (int tries = 0; error == ESTALE && tries < MOST_TRIES; tries++)
        error = try_edit(client, path, edit, context);
    if (error)
        return cli_fail(client->call, path, "cannot edit it: %s",
                        error == ENOTSUP  ? "it is not a regular file"
                        : error == ESTALE ? "another program keeps changing it"
                                          : strerror(error));
    return abp_result_status(client->result) == ABP_OK ? tell_changes(client, path)
                                                       : cli_say_findings(client, NULL);
}
