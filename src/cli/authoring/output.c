#include "cli/authoring/output.h"

#include "cbor/form.h"
#include "cli/console/print.h"
#include "cli/settings/name.h"
#include "json/canonical.h"

#include <unistd.h>

int cli_emit_value(const cli_call *call, const abp_json *root, bool as_cbor)
{
    if (!root)
        return CLI_ERROR;
    const char *path = cli_output_path(call);
    if (cli_names_cbor(path, as_cbor) != as_cbor)
        cli_warn(call, path, "it gets %s, against its name, so reading it will need --from %s",
                 as_cbor ? "CBOR" : "JSON", as_cbor ? "cbor" : "json");
    if (!as_cbor)
        return cli_emit(call, abp_json_canonical(call->arena, root));
    if (!path && isatty(STDOUT_FILENO))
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
