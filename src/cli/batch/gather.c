#include "cli/batch/gather.h"

#include "base/index.h"

#include <pthread.h>

typedef struct gathering {
    bool are_former;
    pthread_mutex_t lock;
    abp_arena arena;
    abp_index found; /* by name and line, since threads finish in any order */
} gathering;

static void open_one(const cli_client *client, const cli_input *input, void *context)
{
    gathering *g = context;
    abp_artifact *release = cli_open_fetched(client, input, g->are_former);
    if (!release)
        return;
    pthread_mutex_lock(&g->lock);
    size_t count = g->found.count;
    abp_index_add(&g->found,
                  abp_span_of(abp_format(&g->arena, "%s %020zu", input->name, input->line)),
                  release);
    if (g->found.count == count)
        abp_artifact_free(release);
    pthread_mutex_unlock(&g->lock);
}

int batch_gather(const cli_client *client, const char **operands, batch_releases *releases)
{
    abp_arena *arena = client->call->arena;
    gathering g = {releases->are_former, .lock = PTHREAD_MUTEX_INITIALIZER,
                   .found.arena = &g.arena};
    batch_job job = {open_one, &g, g.are_former ? NULL : BATCH_NO_ARTIFACT};
    batch_style style;
    if (!batch_plan(client->call, operands, &style))
        return CLI_ERROR;
    style.quiet = true;
    abp_arena_init(&g.arena, NULL);
    int code = batch_run(client, operands, job, style);
    arena->exhausted |= !abp_index_sort(&g.found);
    releases->items = abp_arena_array(arena, g.found.count, sizeof(const abp_artifact *));
    for (size_t i = 0; i < g.found.count; i++) {
        if (releases->items)
            releases->items[releases->count++] = g.found.entries[i].value;
        else
            abp_artifact_free((abp_artifact *)g.found.entries[i].value);
    }
    abp_arena_free(&g.arena);
    return arena->exhausted ? CLI_ERROR : code;
}

void batch_releases_free(batch_releases *releases)
{
    for (size_t i = 0; i < releases->count; i++)
        abp_artifact_free((abp_artifact *)releases->items[i]);
}
