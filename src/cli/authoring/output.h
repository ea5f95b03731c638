/* Writing a value as the exact bytes of one of its two forms. */
#ifndef ABP_CLI_AUTHORING_OUTPUT_H
#define ABP_CLI_AUTHORING_OUTPUT_H

#include "cli/console/command.h"
#include "json/value.h"

/* As cli_emit(), in canonical JSON or the CBOR form. NULL stands for lack of memory. */
int cli_emit_value(const cli_call *call, const abp_json *root, bool as_cbor);

#endif
