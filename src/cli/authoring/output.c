#include "cli/authoring/output.h"

#include "cbor/form.h"
#include "cli/console/print.h"
#include "json/canonical.h"

#include <unistd.h>

int cli_emit_value(const cli_call *call, const abp_json *root, bool as_cbor)
{
    if (!root)
        return CLI_ERROR;
    if (!as_cbor)
        return cli_emit(call, abp_json_canonical(call->arena, root));
    if (!cli_output_path(call) && isatty(STDOUT_FILENO))
        return cli_misuse(call, "CBOR is binary and the output is a terminal; give -o FILE");
    abp_pass pass;
    abp_pass_init(&pass, call->arena);
    abp_span cbor;
    if (abp_cbor_from_json(&pass, root, &abp_protocol_limits, &cbor))
        return cli_emit(call, cbor);
    cli_say(call, &(cli_message){.input = call->operands[0],
                                 .label = abp_code_name(pass.denial.code),
                                 .text = pass.denial.reason});
    return CLI_NO;
}
