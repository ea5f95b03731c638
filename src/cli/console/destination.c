#include "cli/console/destination.h"

#include "cli/console/print.h"
#include "files/path.h"
#include "files/read.h"

#include <errno.h>

static void note_input(void *context, const char *path, const struct stat *status, abp_span bytes)
{
    (void)bytes;
    const cli_call *call = context;
    cli_destination *to = call->destination;
    if (!to->file.exists || !file_is_same(status, &to->file.old))
        return;
    if (call->operand_count && strcmp(path, call->operands[0]) == 0)
        to->is_operand = true;
    else
        to->is_other_input = true;
}

int cli_fail_destination(const cli_call *call, int error)
{
    return cli_fail(call, cli_output_path(call), "cannot write it: %s",
                    error == ESTALE ? "another program has changed it meanwhile, and that is kept"
                                    : strerror(error));
}

int cli_run(cli_call *call)
{
    const char *path = cli_output_path(call);
    if (!path)
        return call->command->run(call);
    cli_destination to = {0};
    file_witness witness = {.see = note_input, .context = call};
    int error = file_output_open(call->arena, path, &to.file);
    call->destination = &to;
    file_add_witness(&witness);
    int code = error ? cli_fail_destination(call, error) : call->command->run(call);
    file_remove_witness(&witness);
    call->destination = NULL;
    file_output_close(&to.file);
    return code;
}
