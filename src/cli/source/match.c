/* --source on a command that verifies. */
#include "formats/source/match.h"

#include "cli/source/call.h"
#include "report/report.h"
#include "result/artifact.h"

void cli_source_match(const cli_client *client, abp_artifact *blueprint)
{
    const cli_call *call = client->call;
    abp_result *result = client->result;
    source_job job = cli_source_job(call, call->arena);
    abp_pass pass;
    abp_pass_init(&pass, call->arena);
    if (source_match(&job, &pass, blueprint->document.root, call->operands[0],
                     cli_value(call, &cli_flag_source))) {
        blueprint->evidence.source_matched = result->found.evidence.source_matched = true;
        if (job.has_gap) {
            abp_evidence_add_gap(&blueprint->evidence, "source_commands");
            abp_evidence_add_gap(&result->found.evidence, "source_commands");
        }
        ABP_EACH (abp_finding, warning, &job.warnings)
            if (warning->rule && strcmp(warning->rule, ABP_OUTDATED) == 0)
                abp_result_add(result, warning);
        return;
    }
    abp_result_clear(result);
    result->found.evidence = blueprint->evidence;
    if (!call->arena->exhausted) {
        abp_finding fault = *(const abp_finding *)(const void *)job.faults.data;
        abp_finding finding = {ABP_ERROR, "error", .message = fault.message, .help = fault.help};
        if (fault.input != call->operands[0])
            finding.message = abp_format(call->arena, "%s: %s", fault.input, fault.message);
        if (!job.undecided) {
            finding.severity = ABP_DENIAL;
            finding.rule = abp_code_name(pass.denial.code);
            abp_locate(call->arena,
                       &(abp_text){blueprint->document.text, .is_derived = blueprint->is_derived},
                       pass.denial.offset, &finding);
        }
        abp_result_add(result, &finding);
    }
    abp_result_finish(result, job.undecided ? ABP_BAD_ARGUMENT : ABP_INVALID, &pass);
}
