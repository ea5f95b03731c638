#include "cli/output/guard.h"

#include "abp/author.h"
#include "cli/console/destination.h"
#include "cli/console/print.h"

int output_refuse(const cli_call *call, const char *reason)
{
    return cli_advise(call, cli_output_path(call),
                      abp_format(call->arena, "%s; it is left as it is", reason),
                      "give -o another name, or pass --force to replace it");
}

static int guard_content(const cli_call *call, abp_span bytes, abp_buffer *warnings)
{
    abp_span old;
    int error = file_output_read_old(&call->destination->file, ABP_MAX_SIZE, &old);
    if (error)
        return cli_fail_destination(call, error);
    abp_allocator in_arena = abp_arena_allocator(call->arena);
    abp_result *result = abp_result_new(&in_arena);
    abp_status status = abp_check_replacement(old.data, old.size, bytes.data, bytes.size, result);
    if (status != ABP_OK && status != ABP_UNMET)
        return cli_fail_status(call, status);
    const abp_finding *found;
    for (size_t i = 0; (found = abp_result_finding(result, i)) != NULL; i++) {
        abp_finding finding = abp_finding_in(*found, cli_output_path(call), 0);
        if (finding.severity == ABP_WARNING)
            abp_add_finding(warnings, cli_has_colour(stderr), &finding);
        else if (!cli_has(call, &cli_flag_force))
            return output_refuse(call, finding.message);
    }
    return CLI_YES;
}

int output_guard(const cli_call *call, abp_span bytes, bool keeps_operand, abp_buffer *warnings)
{
    const cli_destination *to = call->destination;
    bool is_forced = cli_has(call, &cli_flag_force);
    if (!to->file.exists)
        return CLI_YES;
    if (to->file.is_read_only && !is_forced)
        return output_refuse(call, "it is read-only");
    if (!to->is_operand && guard_content(call, bytes, warnings) != CLI_YES)
        return CLI_ERROR;
    if ((to->is_other_input || (to->is_operand && !keeps_operand)) && !is_forced)
        return output_refuse(call, "it is an input, and the result does not hold all of it");
    return CLI_YES;
}
