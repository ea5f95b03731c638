/* Opening many blueprints on all cores, for a call that takes them together. */
#ifndef ABP_CLI_BATCH_GATHER_H
#define ABP_CLI_BATCH_GATHER_H

#include "cli/batch/run.h"

typedef struct batch_releases {
    bool are_former; /* set by the caller: they are being replaced, and there need be none */
    const abp_artifact **items; /* in the order of their names */
    size_t count;
} batch_releases;

/*
 * Reports each input that fails, as `verify --quiet` does, and returns the exit code. The client is
 * from cli_client_new(). The releases must be freed either way.
 */
int batch_gather(const cli_client *client, const char **operands, batch_releases *releases);
void batch_releases_free(batch_releases *releases);

#endif
