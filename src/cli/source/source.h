/*
 * Other tools' blueprints in the commands that take them: --source, and operands that are sources.
 * Each function returns CLI_YES or, after its messages, the command's exit code. In a build without
 * formats, each says that instead.
 */
#ifndef ABP_CLI_SOURCE_SOURCE_H
#define ABP_CLI_SOURCE_SOURCE_H

#include "cli/authoring/steps.h"
#include "cli/check/artifact.h"
#include "cli/review/diff/diff.h"

extern const cli_flag cli_flag_source, cli_flag_modules, cli_flag_schema, cli_flag_dhall_cache;

/* What reading a source may need. */
#define CLI_SOURCE_FLAGS &cli_flag_modules, &cli_flag_schema, &cli_flag_dhall_cache

/* Refuses those flags on a call that has no source, and --source for another kind of artifact. */
int cli_source_check_flags(const cli_call *call, abp_kind kind);

/* For a command that verifies: checks the flags and, with --source, adds the source stage. */
int cli_source_add_stage(cli_settings *settings);

/* Turns a starter into the first draft for --source. */
int cli_source_start(const cli_call *call, const abp_json **draft);

/* Gives the draft the ports, tools and files of the source named. */
cli_step cli_source_fill;

/* Whether an operand of show or diff is meant as a source, and not as an artifact. */
bool cli_is_source(const cli_call *call, const char *path);

/* Appends the summary of the source that is the operand. */
int cli_source_show(const cli_call *call, abp_buffer *out, page_format format, bool colour);

/*
 * Compares the sources that are the two operands. The report borrows `sides`, and keeps its
 * `allows_rollback`.
 */
int cli_source_compare(const cli_settings *settings, review_outcome sides[2], diff_report *diff);

/* What a reader must know about a valid blueprint if it was sealed from a source; or NULL. */
const char *const *cli_source_notes(const review_outcome *outcome);

#endif
