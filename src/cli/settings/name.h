/* What a file's name says: its form, and the id of a key in it. */
#ifndef ABP_CLI_SETTINGS_NAME_H
#define ABP_CLI_SETTINGS_NAME_H

#include "cli/console/command.h"

extern const cli_flag cli_flag_from;

/* Whether a name ends with a lower-case `suffix`, in either case. */
bool cli_has_suffix(const char *name, const char *suffix);

/* Whether a file is to be read as CBOR: by --from, or else by its name. */
bool cli_is_cbor(const cli_call *call, const char *path);

/* What the name alone says of that, or else `otherwise`. `path` may be NULL. */
bool cli_names_cbor(const char *path, bool otherwise);

/* A file's name without its folders and its last suffix. */
const char *cli_file_stem(abp_arena *arena, const char *path);

#endif
