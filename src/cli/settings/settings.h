/* The flags that set up a verifier. They mean the same on every command that takes them. */
#ifndef ABP_CLI_SETTINGS_SETTINGS_H
#define ABP_CLI_SETTINGS_SETTINGS_H

#include "cli/settings/name.h"
#include "json/parse.h"

extern const cli_flag cli_flag_key, cli_flag_trust, cli_flag_allow_unsigned, cli_flag_expect_digest,
    cli_flag_kind, cli_flag_now, cli_flag_limit, cli_flag_engine;

/* --host: to verify under its support and keys, and to import under all of it. */
extern const cli_flag cli_flag_host, cli_flag_import_host;

/* What a command takes if it verifies what it reads. */
#define CLI_VERIFIER_FLAGS                                                                         \
    &cli_flag_key, &cli_flag_trust, &cli_flag_allow_unsigned, &cli_flag_host, &cli_flag_now,       \
        &cli_flag_from

typedef struct cli_key_file {
    const char *path;
    const char *default_id;
    bool is_named; /* `default_id` was given as ID=FILE */
    bool is_trust;
    abp_span text;
} cli_key_file;

struct cli_checker;
struct review_outcome;

/* The flags, with their files read once: a pipe cannot be read again for the next verifier. */
typedef struct cli_settings {
    const cli_call *call;
    abp_kind kind;
    const char *expected_digest; /* or NULL */
    cli_key_file *files;
    size_t file_count;
    bool allows_unsigned;
    abp_span host;             /* the text of the host file, if there is one */
    const abp_json *support;   /* as for abp_negotiate(); NULL without a host file */
    const abp_json *host_keys; /* those that serve as --key does; or NULL */
    int64_t time;              /* that of --now, or else the host file's, or else the clock's */
    /* With --source, what a valid outcome must pass last; otherwise NULL. */
    void (*source_stage)(const struct cli_checker *, abp_arena *, struct review_outcome *);
} cli_settings;

/* Returns CLI_YES or, after a message, CLI_ERROR. Flags that the command lacks have defaults. */
int cli_settings_read(const cli_call *call, cli_settings *settings);

/* A verifier with these settings, or NULL after a message. `allocator` may be NULL. */
abp_verifier *cli_verifier_new(const cli_settings *settings, const abp_allocator *allocator);

#endif
