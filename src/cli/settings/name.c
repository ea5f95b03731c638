#include "cli/settings/name.h"

#include "files/path.h"

#include <strings.h>

const cli_flag cli_flag_from = {
    .name = "--from", .value = "json|cbor", .help = "the input's form (cbor if named *.cbor)"};

bool cli_has_suffix(const char *name, const char *suffix)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, suffix) == 0;
}

bool cli_is_cbor(const cli_call *call, const char *path)
{
    const char *form = cli_value(call, &cli_flag_from);
    return form ? strcmp(form, "cbor") == 0 : cli_has_suffix(path, ".cbor");
}

bool cli_names_cbor(const char *path, bool otherwise)
{
    if (!path)
        return otherwise;
    return cli_has_suffix(path, ".cbor") || (otherwise && !cli_has_suffix(path, ".json"));
}

const char *cli_file_stem(abp_arena *arena, const char *path)
{
    const char *name = file_name(path);
    const char *dot = strrchr(name, '.');
    return abp_format(arena, "%.*s",
                      (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name)), name);
}
