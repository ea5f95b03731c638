#include "cli/commands/commands.h"
#include "testkit/commands/commands.h"

static const cli_command *const commands[] = {
    &cli_verify,    &cli_card,      &cli_digest,  &cli_show,        &cli_diff,
    &cli_check,     &cli_trust,     &cli_lock,    &cli_explain,     &cli_init,
    &cli_canon,     &cli_seal,      &cli_keygen,  &cli_key,         &cli_sign,
    &cli_convert,   &cli_reconcile, &cli_receipt, &cli_conformance, &cli_mutate,
#if ABP_WITH_FORMATS
    &cli_pixiecore, &cli_seihou,
#endif
    NULL,
};

const cli_command cli_root = {
    .name = "abp",
    .summary = "Verify an agent blueprint before anyone trusts it",
    .details = "Exit codes: 0 yes, 1 no, 2 could not tell. Each command has --help, and abp has "
               "--version.",
    .example = "abp verify blueprint.json --key publisher.jwk",
    .subcommands = commands,
};
