/*
 * Sending a command's result to the file that -o names, or else to standard output.
 *
 * Each function returns CLI_YES or, after a message, the command's exit code.
 */
#ifndef ABP_CLI_OUTPUT_EMIT_H
#define ABP_CLI_OUTPUT_EMIT_H

#include "cli/settings/input.h"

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

/* The same for bytes in an encoding, which the output's name should bear out. */
int cli_emit_encoded(cli_emitter *result, abp_span bytes, abp_encoding encoding);

/* The same for an artifact made from the first operand, in that one's encoding or the output's. */
int cli_emit_artifact(const cli_client *client, const abp_artifact *artifact, bool keeps_operand);

/* The short forms, for exact bytes and for a page of safe text. */
int cli_emit(const cli_call *call, abp_span bytes);
int cli_emit_page(const cli_call *call, abp_span text);

/* The options of abp/report.h for such a page, by --format and --json. False after a message. */
bool cli_page_options(const cli_call *call, const cli_flag *format, unsigned *options);

#endif
