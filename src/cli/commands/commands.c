#include "cli/commands/commands.h"
#include "testkit/commands/commands.h"

static const cli_command *const commands[] = {
    &cli_verify,    &cli_digest, &cli_explain, &cli_show,      &cli_card,
    &cli_diff,      &cli_trust,  &cli_lock,    &cli_reconcile, &cli_check,
    &cli_receipt,   &cli_init,   &cli_seal,    &cli_keygen,    &cli_key,
    &cli_sign,      &cli_canon,  &cli_convert, &cli_mutate,    &cli_conformance,
#if ABP_WITH_FORMATS
    &cli_pixiecore, &cli_seihou,
#endif
    NULL,
};

static const cli_heading headings[] = {
    {&cli_verify, "To receive a blueprint and decide on it"},
    {&cli_reconcile, "To host an agent"},
    {&cli_init, "To publish a blueprint"},
    {&cli_mutate, "To test a decoder"},
#if ABP_WITH_FORMATS
    {&cli_pixiecore, "To check other tools' blueprints"},
#endif
    {NULL, NULL},
};

const cli_command cli_root = {
    .name = "abp",
    .summary = "Verify an agent blueprint before anyone trusts it",
    .details = "Exit codes: 0 yes, 1 no, 2 could not tell. Each command has --help, and abp has "
               "--version.",
    .example = "abp verify blueprint.json --key publisher.jwk",
    .subcommands = commands,
    .headings = headings,
};
