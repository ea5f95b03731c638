#include "abp/author.h"
#include "cli/authoring/key_pair.h"
#include "cli/commands/commands.h"
#include "files/path.h"

static const cli_flag flag_name = {.name = "--output",
                                   .letter = 'o',
                                   .value = "NAME",
                                   .help = "write NAME.key and NAME.jwk",
                                   .required = true};

static int run(cli_call *call)
{
    const char *name = cli_value(call, &flag_name);
    const char *id = file_name(name);
    if (!*id || strcmp(name, "-") == 0)
        return cli_misuse(call,
                          "-o takes a name for two new files; a private key is never printed");
    const char *fault = abp_key_id_fault(id);
    if (fault)
        return cli_misuse(call, "the name would be denied as a key id: %s", fault);
    return cli_create_key_pair(call, name, id);
}

const cli_command cli_keygen = {
    .name = "keygen",
    .summary = "Make an Ed25519 key pair",
    .details = "NAME.key is private (PKCS#8 PEM, mode 0600) and NAME.jwk is public. The key id is "
               "NAME without its folders. No file is ever overwritten.",
    .flags = CLI_FLAGS(&flag_name),
    .example = "abp keygen -o release-2026",
    .run = run,
};
