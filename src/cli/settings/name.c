#include "cli/settings/name.h"

#include "files/path.h"

#include <strings.h>

#include <sys/stat.h>
#include <unistd.h>

/* Its words are in the order of abp_encoding. */
const cli_flag cli_flag_from = {
    .name = "--from", .value = "json|cbor", .help = "the input's form (cbor if named *.cbor)"};

bool cli_has_suffix(const char *name, const char *suffix)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, suffix) == 0;
}

abp_encoding cli_encoding(const cli_call *call, const char *path)
{
    return cli_has(call, &cli_flag_from) ? (abp_encoding)cli_choice(call, &cli_flag_from)
                                         : cli_named_encoding(path, ABP_IN_JSON);
}

abp_encoding cli_named_encoding(const char *path, abp_encoding otherwise)
{
    if (path && cli_has_suffix(path, ".cbor"))
        return ABP_IN_CBOR;
    return path && cli_has_suffix(path, ".json") ? ABP_IN_JSON : otherwise;
}

const char *cli_file_stem(abp_arena *arena, const char *path)
{
    const char *name = file_name(path);
    const char *dot = strrchr(name, '.');
    return abp_format(arena, "%.*s",
                      (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name)), name);
}

const char *cli_named_file(abp_arena *arena, const char *value, const char **name)
{
    const char *equals = strchr(value, '=');
    bool is_named = equals && equals != value && access(value, F_OK) != 0;
    *name = is_named ? abp_format(arena, "%.*s", (int)(equals - value), value) : NULL;
    return is_named ? equals + 1 : value;
}

bool cli_is_pipe(const char *path)
{
    struct stat file;
    return strcmp(path, "-") == 0 || (stat(path, &file) == 0 && S_ISFIFO(file.st_mode));
}
