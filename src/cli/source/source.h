/*
 * Other tools' blueprints in the commands that take them: --source, and operands that are sources.
 * Each function returns CLI_YES or, after its messages, the command's exit code. In a build without
 * formats, each says that instead.
 */
#ifndef ABP_CLI_SOURCE_SOURCE_H
#define ABP_CLI_SOURCE_SOURCE_H

#include "abp/author.h"
#include "cli/settings/input.h"

extern const cli_flag cli_flag_source, cli_flag_modules, cli_flag_schema, cli_flag_dhall_cache;

/* What reading a source may need. */
#define CLI_SOURCE_FLAGS &cli_flag_modules, &cli_flag_schema, &cli_flag_dhall_cache

/* Says that this is a build without formats. */
int cli_source_unavailable(const cli_call *call);

/* Refuses those flags on a call that has no source, and --source for another kind of artifact. */
int cli_source_check_flags(const cli_call *call, abp_kind kind);

/* Compares an open blueprint with --source. It prints nothing, but changes the client's result. */
void cli_source_match(const cli_client *client, abp_artifact *blueprint);

/* Turns the text of a starter into the first draft for --source. */
int cli_source_start(const cli_call *call, abp_span *draft);

/* Gives the draft the ports, tools and files of the source named. */
int cli_source_fill(const cli_client *client, abp_draft *draft, const char *path);

/* Whether an operand of show or diff is meant as a source, and not as an artifact. */
bool cli_is_source(const cli_call *call, const char *path);

/* Whether an operand of diff is a directory of artifacts, and not a Seihou blueprint. */
bool cli_holds_releases(const cli_call *call, const char *path);

/* The summary of the source that is the operand, as abp_show() would write it. */
int cli_source_show(const cli_call *call, unsigned options, abp_span *page);

/* Compares the sources that are the two operands. After CLI_YES the result is as abp_compare()'s.
 */
int cli_source_compare(const cli_client *client, unsigned options);

#endif
