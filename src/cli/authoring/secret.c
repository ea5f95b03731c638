#include "cli/authoring/secret.h"

#include "base/typed.h"
#include "cli/authoring/secret_memory.h"
#include "cli/settings/file.h"
#include "files/read.h"
#include "keys/der.h"
#include "keys/file.h"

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
        cli_say(call,
                &(cli_message){.label = "warning",
                               .text = "this OpenSSL may free its copies of the key unwiped"});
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
    abp_buffer der = {.arena = &secret->arena};
    abp_buffer_add_span(&der, (abp_span)ABP_SPAN_INIT(ABP_PKCS8_START));
    abp_buffer_add(&der, secret->key, ABP_PRIVATE_KEY_SIZE);
    size_t size = sodium_base64_encoded_len(der.size, sodium_base64_VARIANT_ORIGINAL);
    char *line = abp_arena_alloc(der.arena, size);
    if (der.arena->exhausted)
        return NULL;
    sodium_bin2base64(line, size, (const unsigned char *)der.data, der.size,
                      sodium_base64_VARIANT_ORIGINAL);
    const char *pem =
        abp_format(der.arena, "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n", line);
    return der.arena->exhausted ? NULL : pem;
}

/* ---- Reading ---- */

typedef struct opening {
    const cli_call *call;
    const char *path;
    abp_arena *arena;
} opening;

static int fail_with_help(const opening *o, const char *path, const char *text, const char *help)
{
    cli_say(o->call, &(cli_message){.input = path, .label = "error", .text = text, .help = help});
    return CLI_ERROR;
}

/* ABP_NO_SPAN after a message, which calls the file `name`. */
static abp_span read_bytes(const opening *o, const char *path, const char *name)
{
    abp_span text;
    int error = file_read(o->arena, path, MAX_SECRET_FILE, &text);
    if (error)
        fail_with_help(o, name, cli_unreadable(o->call->arena, path, error).text, NULL);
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
    const char *prompt = abp_format(
        o->call->arena, "Passphrase for %s: ", cli_safe(o->call->arena, abp_span_of(o->path)));
    if (terminal >= 0 && close(terminal) == 0 && typed &&
        EVP_read_pw_string(typed, PEM_BUFSIZE, prompt, 0) == 0)
        return abp_span_of(typed);
    fail_with_help(o, o->path, "the key is encrypted, and no passphrase was given",
                   "pass --passphrase-file FILE, or set " CLI_PASSPHRASE_VARIABLE);
    return ABP_NO_SPAN;
}

/* A passphrase typed in place of its file's name must not be echoed, so the name is not shown. */
static abp_span find_passphrase(void *context)
{
    const opening *o = context;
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

int cli_secret_read(const cli_call *call, const char *path, cli_secret *secret)
{
    opening o = {.call = call, .path = path, .arena = &secret->arena};
    if (start(call, secret) != CLI_YES)
        return CLI_ERROR;
    if (strstr(path, "PRIVATE KEY-----"))
        return fail_with_help(&o, NULL, "a key was given in place of a file's name",
                              "arguments are no place for a secret; pipe it to --key -");
    abp_span bytes = read_bytes(&o, path, path);
    if (!bytes.data)
        return CLI_ERROR;
    abp_pass pass;
    abp_pass_init(&pass, o.arena);
    abp_status status = abp_pass_status(
        &pass, abp_private_key_read(&pass, bytes, find_passphrase, &o, secret->key));
    if (status != ABP_INVALID)
        return status == ABP_OK ? CLI_YES : cli_fail_status(call, status);
    return pass.denial.code == ABP_NO_CODE ? CLI_ERROR
                                           : cli_fail(call, path, "%s", pass.denial.reason);
}
