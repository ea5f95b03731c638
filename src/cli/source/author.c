/* `init --source` and `seal --source`. */
#include "cli/console/destination.h"
#include "cli/source/call.h"
#include "formats/source/draft.h"

#include "author/draft.h"
#include "json/write.h"
#include <unistd.h>

/* The shell has made the file behind a redirection before the source is listed. */
static int check_output(const cli_call *call, const source *from)
{
    const char *path = cli_output_path(call);
    abp_span key = source_tree_find_open(&from->files, STDOUT_FILENO);
    if (!key.data)
        key = source_tree_find_open(&from->modules, STDOUT_FILENO);
    if (path)
        path = source_would_hold(call->arena, from, call->destination->file.path) ? path : NULL;
    else
        path = key.data ? abp_arena_copy(call->arena, key).data : NULL;
    if (!path)
        return CLI_YES;
    return cli_advise(
        call, path, "writing this would change the source, all of which a seal covers",
        abp_format(call->arena, "keep drafts and sealed files outside %s and its modules",
                   from->path));
}

static void note_if_widened(source_job *job, const source *from, const source_port *port)
{
    if (port->lost)
        source_note(job, from->path, "the port %s is widened; left out: %s",
                    source_quote(job->arena, port->name), port->lost);
}

static int prepare(const cli_call *call, const char *path, source_job *job, source *from)
{
    *job = cli_source_job(call, call->arena);
    int code = cli_source_load(call, path, from);
    if (code != CLI_YES)
        return code;
    ABP_EACH (source_port, port, &from->inputs)
        note_if_widened(job, from, port);
    note_if_widened(job, from, &from->output);
    return check_output(call, from);
}

int cli_source_start(const cli_call *call, abp_span *draft)
{
    source_job job;
    source from;
    int code = prepare(call, cli_value(call, &cli_flag_source), &job, &from);
    if (code != CLI_YES)
        return code;
    abp_buffer starter = {.arena = call->arena};
    abp_buffer text = {.arena = call->arena};
    abp_buffer_add_span(&starter, *draft);
    const abp_json *root = source_start_draft(call->arena, &from, abp_put_finish(&starter));
    if (root)
        abp_put_pretty(&text, root);
    *draft = abp_buffer_span(&text);
    return cli_source_tell(call, &job, true);
}

int cli_source_fill(const cli_client *client, abp_draft *draft, const char *path)
{
    const cli_call *call = client->call;
    const char *draft_path = call->operands[0];
    source_job job;
    source from;
    int code = prepare(call, path, &job, &from);
    if (code != CLI_YES)
        return code;
    if (source_tree_find(&from.files, draft_path).data)
        source_note(&job, draft_path,
                    "the draft lies inside the source, so it is sealed as one of its files and "
                    "must travel with them");
    draft->root = source_fill_draft(&job, &from, draft->root, draft_path);
    draft->has_source = true;
    draft->has_lost |= job.has_dropped;
    return cli_source_tell(call, &job, draft->root);
}
