/* Reading the files that a command names, with a message when that fails. */
#ifndef ABP_CLI_SETTINGS_FILE_H
#define ABP_CLI_SETTINGS_FILE_H

#include "cli/review/message.h"
#include "json/parse.h"

/* Why a file could not be read, from an errno value. */
cli_message cli_unreadable(abp_arena *arena, const char *path, int error);

/* A fault of the CBOR form, which has no lines or columns. */
cli_message cli_cbor_denial(abp_arena *arena, const char *path, const abp_denial *denial);

/* These take "-" for standard input, and return CLI_YES or, after a message, CLI_ERROR. */

/* All of a file that has at most the protocol's 5,000,000 bytes. */
int cli_read(const cli_call *call, const char *path, abp_span *bytes);

/* JSON that a person typed. */
int cli_read_json(const cli_call *call, const char *path, abp_document *document);

/* Prints what `pass` denied in the text of a file that a person typed. Returns CLI_ERROR. */
int cli_refuse_file(const cli_call *call, const char *path, abp_span text, const abp_pass *pass);

/* The same, but it first sees whether the file is of a kind that does not go after `flag`. */
int cli_refuse_flag_file(const cli_call *call, const cli_flag *flag, const char *path,
                         abp_span text, const abp_pass *pass);

#endif
