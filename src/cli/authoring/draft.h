/*
 * A file that a person typed, on its way to sealed bytes. Steps derive `root` from what was read,
 * and a fault in it is still told at its place in the file.
 *
 * Each function returns CLI_YES or, after its messages, the command's exit code.
 */
#ifndef ABP_CLI_AUTHORING_DRAFT_H
#define ABP_CLI_AUTHORING_DRAFT_H

#include "artifact/sealed.h"
#include "cli/settings/settings.h"

/* --kind, for the two kinds that are sealed. Its choices are in the order of abp_kind. */
extern const cli_flag cli_flag_sealed_kind;

typedef struct cli_draft {
    const cli_call *call;
    const char *path;
    abp_kind kind;
    bool is_cbor;
    abp_document typed;   /* for CBOR, its JSON */
    const abp_json *root; /* NULL once memory has run out */
    bool has_source;      /* a step has given it the files of its source */
    bool has_lost;        /* something that was typed is left out */
} cli_draft;

/* Reads the file that the first four members describe. The caller has set those. */
int cli_draft_read(cli_draft *draft, const abp_limits *limits);

/* Seals and verifies `root`. It tells every independent fault, and each signature that it drops. */
int cli_draft_seal(cli_draft *draft, const cli_settings *settings, abp_sealed *sealed);

/* Says that `what` is so, and that --source is needed; `otherwise` is the other way out. */
int cli_refuse_sourceless(const cli_call *call, const char *path, const char *what,
                          const char *otherwise);

#endif
