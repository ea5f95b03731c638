/* What a file's name says: its form, and the id of a key in it. */
#ifndef ABP_CLI_SETTINGS_NAME_H
#define ABP_CLI_SETTINGS_NAME_H

#include "cli/console/command.h"

extern const cli_flag cli_flag_from;

/* Whether a name ends with a lower-case `suffix`, in either case. */
bool cli_has_suffix(const char *name, const char *suffix);

/* How a file is to be read: by --from, or else by its name. */
abp_encoding cli_encoding(const cli_call *call, const char *path);

/* What the name alone says of that, or else `otherwise`. `path` may be NULL. */
abp_encoding cli_named_encoding(const char *path, abp_encoding otherwise);

/* A file's name without its folders and its last suffix. */
const char *cli_file_stem(abp_arena *arena, const char *path);

/* The file of [NAME=]FILE, and its name or NULL. A value with "=" in it is first tried as a file.
 */
const char *cli_named_file(abp_arena *arena, const char *value, const char **name);

/* Whether it is standard input or a pipe, whose name says nothing. */
bool cli_is_pipe(const char *path);

#endif
