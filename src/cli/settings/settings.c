#include "cli/settings/settings.h"

#include "base/timestamp.h"
#include "cli/settings/file.h"
#include "keys/list.h"
#include "reconcile/host.h"
#include "verify/verifier.h"

#include <time.h>
#include <unistd.h>

const cli_flag cli_flag_key = {.name = "--key",
                               .value = "[ID=]FILE",
                               .is_input = true,
                               .help = "a public key; all signatures must then verify",
                               .repeats = true};
const cli_flag cli_flag_trust = {.name = "--trust",
                                 .value = "FILE",
                                 .is_input = true,
                                 .help = "tie keys to producers, and digests to ids",
                                 .repeats = true};
const cli_flag cli_flag_allow_unsigned = {.name = "--allow-unsigned",
                                          .help = "although keys are given, pass what is unsigned"};
const cli_flag cli_flag_now = {
    .name = "--now", .value = "TIME", .help = "judge ages as at 2026-01-31T12:00:00Z (the clock)"};
const cli_flag cli_flag_expect_digest = {
    .name = "--expect-digest", .value = "DIGEST", .help = "pass only this digest"};
const cli_flag cli_flag_kind = {.name = "--kind",
                                .value = "blueprint|deployment|envelope",
                                .help = "what the input must be (blueprint)"};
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

/* ---- Reading the flags ---- */

/* A name with "=" in it is first tried as a file's, and is otherwise ID=FILE. */
static cli_key_file name_key_file(abp_arena *arena, const char *value)
{
    const char *equals = strchr(value, '=');
    if (!equals || equals == value || access(value, F_OK) == 0)
        return (cli_key_file){.path = value, .default_id = cli_file_stem(arena, value)};
    return (cli_key_file){.path = equals + 1,
                          .default_id = abp_format(arena, "%.*s", (int)(equals - value), value),
                          .is_named = true};
}

static int read_key_files(const cli_call *call, cli_settings *settings)
{
    settings->files = abp_arena_array(call->arena, call->option_count + 1, sizeof *settings->files);
    for (size_t i = 0; settings->files && i < call->option_count; i++) {
        const cli_option *option = &call->options[i];
        if (option->flag != &cli_flag_key && option->flag != &cli_flag_trust)
            continue;
        cli_key_file *file = &settings->files[settings->file_count++];
        *file = option->flag == &cli_flag_key
                    ? name_key_file(call->arena, option->value)
                    : (cli_key_file){.path = option->value, .is_trust = true};
        if (cli_read(call, file->path, &file->text) != CLI_YES)
            return CLI_ERROR;
    }
    return settings->files ? CLI_YES : CLI_ERROR;
}

/* An import reads the host's keys for itself. */
static void take_from_host(const cli_call *call, const abp_json *root, cli_settings *settings)
{
    const abp_json *support = abp_json_get(root, ABP_M_SUPPORT);
    const abp_json *now = abp_json_get(abp_json_get(root, ABP_M_OBSERVATIONS), ABP_M_NOW);
    settings->support = support ? support : &abp_unstated_support;
    if (cli_has(call, &cli_flag_host))
        settings->host_keys = abp_json_get(root, ABP_M_KEYS);
    abp_timestamp_parse(abp_json_text(now), &settings->time);
}

static int read_host(const cli_call *call, cli_settings *settings)
{
    const char *path = cli_value(call, &cli_flag_host);
    path = path ? path : cli_value(call, &cli_flag_import_host);
    if (!path)
        return CLI_YES;
    if (cli_read(call, path, &settings->host) != CLI_YES)
        return CLI_ERROR;
    abp_pass pass;
    abp_pass_init(&pass, call->arena);
    const abp_json *root;
    if (!abp_host_parse(&pass, settings->host, &root))
        return cli_refuse_flag_file(call, &cli_flag_host, path, settings->host, &pass);
    take_from_host(call, root, settings);
    return CLI_YES;
}

int cli_settings_read(const cli_call *call, cli_settings *settings)
{
    *settings = (cli_settings){.call = call,
                               .kind = (abp_kind)cli_choice(call, &cli_flag_kind),
                               .allows_unsigned = cli_has(call, &cli_flag_allow_unsigned),
                               .time = time(NULL),
                               .expected_digest = cli_value(call, &cli_flag_expect_digest)};
    const char *digest = settings->expected_digest;
    if (digest && abp_digest_fault(abp_span_of(digest)) != ABP_NO_CODE)
        return cli_misuse(call, "%s takes sha-256: and 43 characters of base64url",
                          cli_flag_expect_digest.name);
    if (settings->kind != ABP_BLUEPRINT && cli_has(call, &cli_flag_trust))
        return cli_misuse(call, "a trust file speaks only of blueprints; use --key");
    if (read_key_files(call, settings) != CLI_YES || read_host(call, settings) != CLI_YES)
        return CLI_ERROR;
    return cli_time(call, &cli_flag_now, &settings->time) ? CLI_YES : CLI_ERROR;
}

/* ---- Applying them ---- */

static bool apply_limit(const cli_call *call, abp_verifier *verifier, const char *setting)
{
    abp_span value = abp_span_of(setting);
    abp_span name = abp_span_split(&value, '=');
    int limit = abp_span_find(name, abp_limit_names);
    if (limit < 0) {
        abp_buffer names = {.arena = call->arena};
        for (size_t i = 0; i < ABP_LIMIT_COUNT; i++)
            abp_buffer_printf(&names, "%s%s", i ? ", " : "", abp_limit_names[i]);
        cli_misuse(call, "--limit takes NAME=N, where NAME is one of %s", abp_buffer_text(&names));
        return false;
    }
    uint64_t number;
    if (value.data && cli_parse_number(value.data, UINT32_MAX, &number) &&
        abp_verifier_set_limit(verifier, abp_limit_names[limit], number) == ABP_OK)
        return true;
    cli_misuse(call, "--limit %s takes a whole number from 1 to %u", abp_limit_names[limit],
               abp_protocol_limits.most[limit]);
    return false;
}

/* An id that was given on purpose names a file's one key, even if that has a kid of its own. */
static void name_only_key(abp_buffer *keys, size_t size_before, const char *id)
{
    if (keys->size - size_before == sizeof(abp_key))
        ((abp_key *)(void *)(keys->data + size_before))->id = abp_span_of(id);
}

static bool apply_file(const cli_call *call, abp_verifier *verifier, const cli_key_file *file)
{
    abp_span text = file->text;
    size_t size_before = verifier->ring.keys.size;
    abp_status status =
        file->is_trust ? abp_verifier_load_trust(verifier, text.data, text.size)
                       : abp_verifier_load_keys(verifier, text.data, text.size, file->default_id);
    if (status == ABP_OK) {
        if (file->is_named)
            name_only_key(&verifier->ring.keys, size_before, file->default_id);
        return true;
    }
    if (status != ABP_BAD_ARGUMENT)
        cli_fail(call, file->path, "%s", abp_verifier_error(verifier));
    else
        cli_refuse_flag_file(call, file->is_trust ? &cli_flag_trust : &cli_flag_key, file->path,
                             text, &verifier->pass);
    return false;
}

static bool apply(const cli_settings *settings, abp_verifier *verifier)
{
    const cli_call *call = settings->call;
    const char *limit;
    for (size_t cursor = 0; (limit = cli_next_value(call, &cli_flag_limit, &cursor)) != NULL;)
        if (!apply_limit(call, verifier, limit))
            return false;
    for (size_t i = 0; i < settings->file_count; i++)
        if (!apply_file(call, verifier, &settings->files[i]))
            return false;
    verifier->engine = (abp_engine)cli_choice(call, &cli_flag_engine);
    verifier->allow_unsigned = settings->allows_unsigned;
    verifier->support = settings->support;
    abp_add_listed_keys(settings->host_keys, &verifier->ring);
    abp_status status = verifier->settings.exhausted
                            ? ABP_NO_MEMORY
                            : abp_verifier_set_time(verifier, settings->time);
    if (status != ABP_OK)
        cli_fail_status(call, status);
    return status == ABP_OK;
}

abp_verifier *cli_verifier_new(const cli_settings *settings, const abp_allocator *allocator)
{
    abp_verifier *verifier = abp_verifier_new(allocator);
    if (verifier && apply(settings, verifier))
        return verifier;
    if (!verifier)
        cli_fail_status(settings->call, ABP_NO_MEMORY);
    abp_verifier_free(verifier);
    return NULL;
}
