#include "cli/settings/settings.h"

#include "abp/reconcile.h"
#include "cli/settings/input.h"

#include <openssl/crypto.h>
#include <time.h>

const cli_flag cli_flag_key = {.name = "--key",
                               .value = "[ID=]FILE",
                               .is_input = true,
                               .help = "a public key; all signatures must then verify",
                               .repeats = true};
const cli_flag cli_flag_trust = {.name = "--trust",
                                 .value = "FILE",
                                 .is_input = true,
                                 .help = "each producer's keys; pins; what is revoked",
                                 .repeats = true};
const cli_flag cli_flag_lock = {.name = "--lock",
                                .value = "FILE",
                                .is_input = true,
                                .help = "pass only the releases that it lists"};
const cli_flag cli_flag_policy = {.name = "--policy",
                                  .value = "FILE",
                                  .is_input = true,
                                  .help = "rules that every blueprint must keep",
                                  .repeats = true};
const cli_flag cli_flag_allow_unsigned = {.name = "--allow-unsigned",
                                          .help = "pass what is unsigned, although there are keys"};
const cli_flag cli_flag_now = {
    .name = "--now", .value = "TIME", .help = "the time, such as 2026-01-31T12:00:00Z (the clock)"};
const cli_flag cli_flag_expect_digest = {
    .name = "--expect-digest", .value = "DIGEST", .help = "pass only this digest"};
const cli_flag cli_flag_kind = {.name = "--kind",
                                .value = "blueprint|deployment|envelope",
                                .help = "what the input must be (blueprint)"};
const cli_flag cli_flag_sealed_kind = {
    .name = "--kind", .value = "blueprint|deployment", .help = "the kind of artifact (blueprint)"};
const cli_flag cli_flag_host = {.name = "--host",
                                .value = "FILE",
                                .is_input = true,
                                .help = "use this host file's support and keys"};
const cli_flag cli_flag_import_host = {.name = "--host",
                                       .value = "FILE",
                                       .is_input = true,
                                       .help = "the host's bounds, support, keys and observations",
                                       .required = true};
const cli_flag cli_flag_limit = {.name = "--limit",
                                 .value = "NAME=N",
                                 .help = "tighten a decoder limit, such as bytes or depth",
                                 .repeats = true};
const cli_flag cli_flag_engine = {.name = "--engine",
                                  .value = "openssl|sodium",
                                  .help = "who checks signatures; sodium is faster (openssl)"};

bool cli_is_set(const cli_client *client, const cli_flag *flag, abp_status status)
{
    if (status == ABP_BAD_ARGUMENT)
        cli_misuse(client->call, "%s: %s", flag->name, abp_verifier_error(client->verifier));
    else if (status != ABP_OK)
        cli_fail_status(client->call, status);
    return status == ABP_OK;
}

static bool set_limit(const cli_client *client, const char *setting)
{
    abp_span value = abp_span_of(setting);
    const char *name = abp_arena_copy(client->call->arena, abp_span_split(&value, '=')).data;
    uint64_t number = 0;
    if (!value.data || !cli_parse_number(value.data, UINT32_MAX, &number))
        number = 0;
    return cli_is_set(client, &cli_flag_limit,
                      abp_verifier_set_limit(client->verifier, name, (size_t)number));
}

static bool is_loaded(const cli_client *client, const char *path, abp_status status)
{
    if (status != ABP_OK) {
        abp_finding finding = abp_finding_in(*abp_verifier_finding(client->verifier), path, 0);
        cli_say(client->call, &finding);
    }
    return status == ABP_OK;
}

bool cli_load_keys(const cli_client *client, const char *value)
{
    abp_arena *arena = client->call->arena;
    const char *id;
    const char *path = cli_named_file(arena, value, &id);
    bool is_named = id != NULL;
    id = is_named ? id : cli_file_stem(arena, path);
    abp_span text;
    return cli_read(client->call, path, &text) == CLI_YES &&
           is_loaded(client, path,
                     (is_named ? abp_verifier_load_keys_as : abp_verifier_load_keys)(
                         client->verifier, text.data, text.size, id));
}

static const struct {
    const cli_flag *flag;
    abp_status (*load)(abp_verifier *verifier, const void *text, size_t size);
} files[] = {
    {&cli_flag_trust, abp_verifier_load_trust},      {&cli_flag_lock, abp_verifier_load_lock},
    {&cli_flag_policy, abp_verifier_load_policy},    {&cli_flag_host, abp_verifier_load_host},
    {&cli_flag_import_host, abp_verifier_load_host},
};

static bool apply(const cli_client *client, const cli_option *option)
{
    const cli_flag *flag = option->flag;
    abp_verifier *verifier = client->verifier;
    abp_span text;
    for (size_t i = 0; i < ABP_COUNT(files); i++)
        if (flag == files[i].flag)
            return cli_read(client->call, option->value, &text) == CLI_YES &&
                   is_loaded(client, option->value, files[i].load(verifier, text.data, text.size));
    if (flag == &cli_flag_key)
        return cli_load_keys(client, option->value);
    if (flag == &cli_flag_limit)
        return set_limit(client, option->value);
    abp_status status = ABP_OK;
    if (flag == &cli_flag_expect_digest)
        status = abp_verifier_expect_digest(verifier, option->value);
    else if (flag == &cli_flag_allow_unsigned)
        status = abp_verifier_allow_unsigned(verifier, true);
    else if (flag == &cli_flag_engine)
        status = abp_verifier_set_engine(verifier, (abp_engine)cli_choice(client->call, flag));
    return cli_is_set(client, flag, status);
}

static bool hang_together(const cli_client *client)
{
    abp_status status = abp_verifier_check_settings(client->verifier, client->kind);
    const abp_finding *fault = abp_verifier_finding(client->verifier);
    const char *path = NULL;
    for (size_t at = 0, file = 0; fault && fault->input && file <= fault->file; file++)
        path = cli_next_value(client->call, &cli_flag_trust, &at);
    return is_loaded(client, path, status);
}

void cli_client_tick(const cli_client *client)
{
    if (!cli_has(client->call, &cli_flag_now))
        abp_verifier_set_clock(client->verifier, time(NULL));
}

/*
 * Checking signatures needs none of these, and they take a quarter of a short run. The system's
 * configuration is still read. A command that opens private keys needs the tables of names.
 */
static void trim_openssl(const cli_call *call)
{
    if (cli_takes(call->command, &cli_flag_trust))
        OPENSSL_init_crypto(OPENSSL_INIT_NO_ADD_ALL_CIPHERS | OPENSSL_INIT_NO_ADD_ALL_DIGESTS |
                                OPENSSL_INIT_NO_LOAD_CRYPTO_STRINGS | OPENSSL_INIT_NO_ATEXIT,
                            NULL);
}

static int start(const cli_call *call, const abp_allocator *allocator, cli_client *client)
{
    int kind = cli_choice(call, &cli_flag_kind) + cli_choice(call, &cli_flag_sealed_kind);
    *client =
        (cli_client){call, (abp_kind)kind, abp_verifier_new(allocator), abp_result_new(allocator)};
    int64_t now = time(NULL);
    trim_openssl(call);
    if (!client->verifier || !client->result)
        return cli_fail_status(call, ABP_NO_MEMORY);
    abp_status (*set_time)(abp_verifier *, long long) =
        cli_has(call, &cli_flag_now) ? abp_verifier_set_time : abp_verifier_set_clock;
    bool is_set = cli_time(call, &cli_flag_now, &now) &&
                  cli_is_set(client, &cli_flag_now, set_time(client->verifier, now));
    for (size_t i = 0; is_set && i < call->option_count; i++)
        is_set = apply(client, &call->options[i]);
    return is_set && hang_together(client) ? CLI_YES : CLI_ERROR;
}

int cli_client_start(const cli_call *call, cli_client *client)
{
    abp_allocator in_arena = abp_arena_allocator(call->arena);
    return start(call, &in_arena, client);
}

int cli_client_new(const cli_call *call, cli_client *client)
{
    return start(call, NULL, client);
}

void cli_client_free(cli_client *client)
{
    abp_verifier_free(client->verifier);
    abp_result_free(client->result);
}
