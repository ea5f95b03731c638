#include "cli/commands/commands.h"

static const cli_command *const commands[] = {
    &cli_verify,
    &cli_card,
    &cli_digest,
#if ABP_HAS_show
    &cli_show,
#endif
#if ABP_HAS_diff
    &cli_diff,
#endif
#if ABP_HAS_explain
    &cli_explain,
#endif
#if ABP_HAS_init
    &cli_init,
#endif
#if ABP_HAS_canon
    &cli_canon,
#endif
#if ABP_HAS_seal
    &cli_seal,
#endif
#if ABP_HAS_keygen
    &cli_keygen,
#endif
#if ABP_HAS_sign
    &cli_sign,
#endif
#if ABP_HAS_convert
    &cli_convert,
#endif
#if ABP_HAS_reconcile
    &cli_reconcile,
#endif
#if ABP_HAS_receipt
    &cli_receipt,
#endif
#if ABP_HAS_conformance
    &cli_conformance,
#endif
#if ABP_HAS_mutate
    &cli_mutate,
#endif
#if ABP_WITH_FORMATS && ABP_HAS_pixiecore
    &cli_pixiecore,
#endif
#if ABP_WITH_FORMATS && ABP_HAS_seihou
    &cli_seihou,
#endif
    NULL,
};

const cli_command cli_root = {
    .name = "abp",
    .summary = "Verify an agent blueprint before anyone trusts it",
    .details = "Exit codes: 0 yes, 1 no, 2 could not tell. Each command has --help.",
    .example = "abp verify blueprint.json --key publisher.jwk",
    .subcommands = commands,
};
