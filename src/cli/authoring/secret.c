#include "cli/authoring/secret.h"

#include "cli/authoring/secret_memory.h"
#include "cli/settings/file.h"
#include "files/read.h"
#include "files/write.h"
#include "verify/pem.h"

#include <errno.h>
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

int cli_secret_write(const cli_secret *secret, const char *path)
{
    EVP_PKEY *key =
        EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, secret->key, ABP_PRIVATE_KEY_SIZE);
    BIO *pem = BIO_new(BIO_s_secmem());
    int error = ENOMEM;
    if (key && pem && PEM_write_bio_PKCS8PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL) == 1) {
        char *text = NULL;
        long size = BIO_get_mem_data(pem, &text);
        error = file_create(path, (abp_span){text, (size_t)size}, 0600);
    }
    BIO_free(pem);
    EVP_PKEY_free(key);
    return error;
}

/* ---- Reading ---- */

typedef struct opening {
    const cli_call *call;
    const char *path;
    abp_arena *arena;
    bool is_encrypted;
    abp_span passphrase; /* once it is: ABP_NO_SPAN after a message */
} opening;

static int fail_with_help(const opening *o, const char *path, const char *text, const char *help)
{
    cli_say(o->call, &(cli_message){.input = path, .label = "error", .text = text, .help = help});
    return CLI_ERROR;
}

/* ABP_NO_SPAN after a message, which calls the file `name`. */
static abp_span read_text(const opening *o, const char *path, const char *name)
{
    abp_span text;
    int error = file_read(o->arena, path, MAX_SECRET_FILE, &text);
    if (error)
        fail_with_help(o, name, cli_unreadable(o->call->arena, path, error).text, NULL);
    else if (text.size > MAX_SECRET_FILE)
        cli_fail(o->call, name, "it has more than %d bytes, which no key needs", MAX_SECRET_FILE);
    else if (memchr(text.data, '\0', text.size))
        fail_with_help(o, name, "it is binary, or text in UTF-16", "save it as text in UTF-8");
    else
        return abp_utf8_skip_bom(text);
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
static abp_span find_passphrase(const opening *o)
{
    const char *path = cli_value(o->call, &cli_flag_passphrase_file);
    const char *variable = getenv(CLI_PASSPHRASE_VARIABLE);
    if (!path)
        return variable ? abp_span_of(variable) : ask_terminal(o);
    abp_span text = read_text(o, path, cli_flag_passphrase_file.name);
    if (text.data)
        text.size = strcspn(text.data, "\r\n");
    return text;
}

/* OpenSSL calls this only for an encrypted key, but then perhaps more than once. */
static int give_passphrase(char *buffer, int room, int writing, void *context)
{
    (void)writing;
    opening *o = context;
    if (!o->is_encrypted)
        o->passphrase = find_passphrase(o);
    o->is_encrypted = true;
    if (!o->passphrase.data || o->passphrase.size > (size_t)room)
        return -1;
    memcpy(buffer, o->passphrase.data, o->passphrase.size);
    return (int)o->passphrase.size;
}

static int refuse_text(const opening *o, const char *text)
{
    static const struct {
        const char *mark, *cause;
    } mistakes[] = {
        {"PUBLIC KEY-----", "this is a public key; signing needs the private one"},
        {"\"kty\"", "this is a JWK; signing needs the private key in PEM"},
        {"OPENSSH PRIVATE KEY", "this key is in OpenSSH's format, not PKCS#8"},
        {"PRIVATE KEY-----", "the PEM text is damaged"},
        {"", "it holds no private key in PEM"},
    };
    if (o->is_encrypted)
        return o->passphrase.data
                   ? cli_fail(o->call, o->path, "the passphrase does not open this key")
                   : CLI_ERROR;
    size_t i = 0;
    while (!strstr(text, mistakes[i].mark))
        i++;
    return fail_with_help(o, o->path, mistakes[i].cause,
                          "`abp keygen -o NAME` writes a private key to NAME.key");
}

static int decode(opening *o, const char *text, unsigned char key[ABP_PRIVATE_KEY_SIZE])
{
    BIO *source = o->arena->exhausted ? NULL : BIO_new_mem_buf(text, -1);
    if (!source)
        return cli_fail_status(o->call, ABP_NO_MEMORY);
    EVP_PKEY *decoded = PEM_read_bio_PrivateKey(source, NULL, give_passphrase, o);
    size_t size = ABP_PRIVATE_KEY_SIZE;
    int code = CLI_YES;
    if (!decoded)
        code = refuse_text(o, text);
    else if (EVP_PKEY_get_id(decoded) != EVP_PKEY_ED25519 ||
             EVP_PKEY_get_raw_private_key(decoded, key, &size) != 1)
        code = fail_with_help(o, o->path, "the key is not Ed25519, the protocol's one algorithm",
                              "`abp keygen` or `openssl genpkey -algorithm ed25519` makes one");
    EVP_PKEY_free(decoded);
    BIO_free(source);
    return code;
}

int cli_secret_read(const cli_call *call, const char *path, cli_secret *secret)
{
    opening o = {.call = call, .path = path, .arena = &secret->arena};
    if (start(call, secret) != CLI_YES)
        return CLI_ERROR;
    if (strstr(path, "PRIVATE KEY-----"))
        return fail_with_help(&o, NULL, "a key was given in place of a file's name",
                              "arguments are no place for a secret; pipe it to --key -");
    abp_span text = read_text(&o, path, path);
    if (!text.data)
        return CLI_ERROR;
    text = abp_arena_copy(o.arena, abp_pem_unindent(o.arena, text));
    return decode(&o, text.data, secret->key);
}
