#include "cli/authoring/key_pair.h"

#include "base/base64url.h"
#include "cli/authoring/secret.h"
#include "cli/console/print.h"
#include "files/write.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>

/* RFC 8037 §2. The id has been checked to be UTF-8, so jansson can fail only for lack of memory. */
static const char *public_jwk(abp_arena *arena, const char *id,
                              const unsigned char key[ABP_KEY_SIZE])
{
    char x[ABP_BASE64URL_SIZE(ABP_KEY_SIZE)];
    abp_base64url_encode(key, ABP_KEY_SIZE, x);
    json_t *jwk =
        json_pack("{ss ss ss ss%}", "kty", "OKP", "crv", "Ed25519", "kid", id, "x", x, sizeof x);
    char *text = jwk ? json_dumps(jwk, JSON_COMPACT) : NULL;
    const char *line = text ? abp_format(arena, "%s\n", text) : NULL;
    free(text);
    json_decref(jwk);
    return line;
}

static int fail_to_create(const cli_call *call, const char *path, int error)
{
    if (error == EEXIST)
        return cli_fail(call, path, "it exists, and a key is never overwritten; use another name");
    return cli_fail(call, path, "cannot write it: %s", strerror(error));
}

/* The public half comes first, so that a refusal never leaves a secret behind on the disk. */
static int write_pair(const cli_call *call, cli_secret *secret, const char *name, const char *id)
{
    unsigned char public_key[ABP_KEY_SIZE];
    abp_status status = abp_public_key(secret->key, public_key);
    if (status != ABP_OK)
        return cli_fail_status(call, status);
    const char *public_path = abp_format(call->arena, "%s.jwk", name);
    const char *private_path = abp_format(call->arena, "%s.key", name);
    const file_plan files[] = {{public_path, public_jwk(call->arena, id, public_key), false},
                               {private_path, cli_secret_pem(secret), true}};
    const char *failed = public_path;
    int error = !files[0].text || !files[1].text || call->arena->exhausted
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
