#include "cli/authoring/secret.h"

#include "base/typed.h"
#include "cli/authoring/secret_memory.h"
#include "files/read.h"

#include <fcntl.h>
#include <openssl/pem.h>
#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_SECRET_FILE = 65536 };

const cli_flag cli_flag_passphrase_file = {.name = "--passphrase-file",
                                           .value = "FILE",
                                           .is_input = true,
                                           .help = "its first line opens an encrypted key"};

/* ---- Memory ---- */

static int start(const cli_call *call, cli_secret *secret)
{
    secret->key = NULL;
    abp_arena_init(&secret->arena, &cli_secret_allocator);
    if (!cli_make_openssl_wipe())
        cli_warn(call, NULL, "this OpenSSL may free its copies of the key unwiped");
    if (sodium_init() < 0)
        return cli_fail_status(call, ABP_CRYPTO_FAILURE);
    secret->key = abp_arena_alloc(&secret->arena, ABP_PRIVATE_KEY_SIZE);
    return secret->key ? CLI_YES : cli_fail_status(call, ABP_NO_MEMORY);
}

void cli_secret_free(cli_secret *secret)
{
    abp_arena_free(&secret->arena);
    secret->key = NULL;
}

/* ---- New keys ---- */

int cli_secret_generate(const cli_call *call, cli_secret *secret)
{
    int code = start(call, secret);
    if (secret->key)
        randombytes_buf(secret->key, ABP_PRIVATE_KEY_SIZE);
    return code;
}

const char *cli_secret_pem(cli_secret *secret)
{
    char *pem = abp_arena_alloc(&secret->arena, ABP_PRIVATE_KEY_PEM_SIZE);
    return abp_write_private_key(secret->key, pem) == ABP_OK ? pem : NULL;
}

/* ---- Reading ---- */

typedef struct opening {
    const cli_call *call;
    const cli_client *client; /* its result says that a passphrase is needed */
    const char *path;
    abp_arena *arena;
    unsigned char *private_key; /* NULL if the public key is wanted, as the next two say */
    const char *key_id;
    unsigned options;
} opening;

/* ABP_NO_SPAN after a message, which calls the file `name`. */
static abp_span read_bytes(const opening *o, const char *path, const char *name)
{
    abp_span text;
    int error = file_read(o->arena, path, MAX_SECRET_FILE, &text);
    if (error)
        cli_advise(o->call, name, cli_unreadable(o->call->arena, error), NULL);
    else if (text.size > MAX_SECRET_FILE)
        cli_fail(o->call, name, "it has more than %d bytes, which no key needs", MAX_SECRET_FILE);
    else
        return text;
    return ABP_NO_SPAN;
}

/* With no terminal OpenSSL would read standard input, which may hold the artifact. */
static abp_span ask_terminal(const opening *o)
{
    int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC | O_NOCTTY);
    char *typed = abp_arena_array(o->arena, PEM_BUFSIZE + 1, 1);
    const char *prompt =
        abp_format(o->call->arena, "Passphrase for %s: ", cli_safe(o->call->arena, o->path));
    if (terminal >= 0 && close(terminal) == 0 && typed &&
        EVP_read_pw_string(typed, PEM_BUFSIZE, prompt, 0) == 0)
        return abp_span_of(typed);
    cli_conclude(o->client, o->path);
    return ABP_NO_SPAN;
}

/* A passphrase typed in place of its file's name must not be echoed, so the name is not shown. */
static abp_span find_passphrase(const opening *o)
{
    const char *name = cli_flag_passphrase_file.name;
    const char *path = cli_value(o->call, &cli_flag_passphrase_file);
    const char *variable = getenv(CLI_PASSPHRASE_VARIABLE);
    if (!path)
        return variable ? abp_span_of(variable) : ask_terminal(o);
    abp_span bytes = read_bytes(o, path, name);
    abp_typed typed = abp_typed_text(bytes);
    if (typed.wide) /* in any other encoding, its bytes are the passphrase */
        cli_fail(o->call, name, "%s", typed.fault);
    if (!bytes.data || typed.wide)
        return ABP_NO_SPAN;
    return (abp_span){typed.text.data, strcspn(typed.text.data, "\r\n")};
}

/* Returns the remedy of a refusal, or else "". */
static const char *read_key(const opening *o, abp_span bytes, abp_span passphrase)
{
    if (o->private_key)
        abp_read_private_key(&cli_secret_allocator, bytes.data, bytes.size, passphrase.data,
                             passphrase.size, o->private_key, o->client->result);
    else
        abp_export_key(&cli_secret_allocator, bytes.data, bytes.size, passphrase.data,
                       passphrase.size, o->key_id,
                       cli_is_pipe(o->path) ? NULL : cli_file_stem(o->call->arena, o->path),
                       o->options, o->client->result);
    const abp_finding *refusal = abp_result_finding(o->client->result, 0);
    return refusal && refusal->remedy ? refusal->remedy : "";
}

static int open_key(const opening *o)
{
    if (strstr(o->path, "PRIVATE KEY-----"))
        return cli_advise(o->call, NULL, "a key was given in place of a file's name",
                          "arguments are no place for a secret; pipe it in, with - as its name");
    abp_span bytes = read_bytes(o, o->path, o->path);
    if (!bytes.data)
        return CLI_ERROR;
    if (strcmp(read_key(o, bytes, ABP_NO_SPAN), ABP_TO_PASSPHRASE) == 0) {
        abp_span passphrase = find_passphrase(o);
        if (!passphrase.data)
            return CLI_ERROR;
        read_key(o, bytes, passphrase);
    }
    return cli_conclude(o->client, o->path);
}

int cli_secret_read(const cli_client *client, const char *path, cli_secret *secret)
{
    if (start(client->call, secret) != CLI_YES)
        return CLI_ERROR;
    return open_key(
        &(opening){client->call, client, path, &secret->arena, .private_key = secret->key});
}

int cli_export_key(const cli_client *client, const char *path, const char *key_id, unsigned options)
{
    cli_secret secret;
    int code = start(client->call, &secret);
    if (code == CLI_YES)
        code =
            open_key(&(opening){client->call, client, path, &secret.arena, NULL, key_id, options});
    cli_secret_free(&secret);
    return code;
}
