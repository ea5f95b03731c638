/* What stands in for the rest of this folder in a build without formats. */
#include "cli/source/source.h"

#if !ABP_WITH_FORMATS

#include "files/path.h"

void cli_source_match(const cli_client *client, abp_artifact *blueprint)
{
    (void)blueprint;
    abp_result_set_error(client->result, "this abp reads no source");
}

int cli_source_start(const cli_call *call, abp_span *draft)
{
    (void)draft;
    return cli_source_unavailable(call);
}

int cli_source_fill(const cli_client *client, abp_draft *draft, const char *path)
{
    (void)draft, (void)path;
    return cli_source_unavailable(client->call);
}

bool cli_is_source(const cli_call *call, const char *path)
{
    return !cli_has(call, &cli_flag_from) &&
           (file_is_directory(path) || cli_has_suffix(path, ".yaml") ||
            cli_has_suffix(path, ".yml"));
}

int cli_source_show(const cli_call *call, unsigned options, abp_span *page)
{
    (void)options, (void)page;
    return cli_source_unavailable(call);
}

int cli_source_compare(const cli_client *client, unsigned options)
{
    (void)options;
    return cli_source_unavailable(client->call);
}

#endif
