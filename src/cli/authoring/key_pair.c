#include "cli/authoring/key_pair.h"

#include "cli/authoring/secret.h"
#include "cli/authoring/secret_memory.h"
#include "cli/console/print.h"
#include "files/write.h"

#include <errno.h>

static int fail_to_create(const cli_call *call, const char *path, int error)
{
    if (error == EEXIST)
        return cli_fail(call, path, "it exists, and a key is never overwritten; use another name");
    return cli_fail(call, path, "cannot write it: %s", strerror(error));
}

/* The public half comes first, so that a refusal never leaves a secret behind on the disk. */
static int write_pair(const cli_call *call, cli_secret *secret, const char *name, const char *id)
{
    abp_allocator in_arena = abp_arena_allocator(call->arena);
    abp_result *jwk = abp_result_new(&in_arena);
    const char *pem = cli_secret_pem(secret);
    abp_status status = jwk && pem ? abp_export_key(&cli_secret_allocator, pem, strlen(pem), NULL,
                                                    0, id, NULL, ABP_KEY_AS_JWK, jwk)
                                   : ABP_NO_MEMORY;
    if (status != ABP_OK)
        return cli_fail_status(call, status);
    const char *public_path = abp_format(call->arena, "%s.jwk", name);
    const char *private_path = abp_format(call->arena, "%s.key", name);
    const file_plan files[] = {{public_path, abp_result_output(jwk, NULL), false},
                               {private_path, pem, true}};
    const char *failed = public_path;
    int error = call->arena->exhausted
                    ? ENOMEM
                    : file_create_all(call->arena, files, ABP_COUNT(files), &failed);
    if (error)
        return fail_to_create(call, failed, error);
    cli_say(call, &(abp_finding){ABP_NOTE, .message = abp_format(call->arena,
                                                                 "keep %s secret, and publish %s",
                                                                 private_path, public_path)});
    return CLI_YES;
}

int cli_create_key_pair(const cli_call *call, const char *name, const char *id)
{
    cli_secret secret;
    int code = cli_secret_generate(call, &secret);
    if (code == CLI_YES)
        code = write_pair(call, &secret, name, id);
    cli_secret_free(&secret);
    return code;
}
