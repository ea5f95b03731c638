/*
 * Sending a command's result to the file that -o names, or else to standard output.
 *
 * Each function returns CLI_YES or, after a message, the command's exit code.
 */
#ifndef ABP_CLI_OUTPUT_EMIT_H
#define ABP_CLI_OUTPUT_EMIT_H

#include "cli/console/print.h"
#include "json/value.h"

/* A result on its way. Start one as `cli_emitter result = {.call = call};`. */
typedef struct cli_emitter {
    const cli_call *call;
    bool keeps_operand; /* it holds all that the first operand does, and so may replace that */
    bool has_started;
    abp_buffer warnings;
} cli_emitter;

/* For text that is safe already, piece by piece. A file is replaced only by the finish. */
int cli_emit_piece(cli_emitter *result, abp_span text);
int cli_emit_finish(cli_emitter *result);

/* A whole result in exact bytes, which are escaped only for a terminal. */
int cli_emit_bytes(cli_emitter *result, abp_span bytes);

/* The same for a value, in canonical JSON or the CBOR form. NULL stands for lack of memory. */
int cli_emit_value(cli_emitter *result, const abp_json *root, bool as_cbor);

/* The short forms, for exact bytes and for a page of safe text. */
int cli_emit(const cli_call *call, abp_span bytes);
int cli_emit_page(const cli_call *call, abp_span text);

/* Whether such a page may be in colour. */
bool cli_page_has_colour(const cli_call *call);

#endif
