/* --source on a command that verifies. */
#include "cli/source/call.h"
#include "formats/source/match.h"

static void check_source(const cli_checker *checker, abp_arena *arena, review_outcome *outcome)
{
    const cli_call *call = checker->settings->call;
    source_job job = cli_source_job(call, arena);
    abp_pass pass;
    abp_pass_init(&pass, arena);
    outcome->source_matched = source_match(&job, &pass, checker->verifier->sealed.document.root,
                                           outcome->input, cli_value(call, &cli_flag_source));
    if (outcome->source_matched) {
        abp_result_close_source_gap(checker->result);
        return;
    }
    outcome->verdict = REVIEW_ERROR;
    outcome->problem = (cli_message){
        .input = outcome->input, .label = "error", .text = abp_status_text(ABP_NO_MEMORY)};
    if (!arena->exhausted &&
        (job.undecided || abp_result_finish(checker->result, ABP_INVALID, &pass) == ABP_INVALID)) {
        const source_remark *fault = (const void *)job.faults.data;
        outcome->problem.text = fault->file == outcome->input
                                    ? fault->text
                                    : abp_format(arena, "%s: %s", fault->file, fault->text);
        outcome->problem.help = fault->help;
        outcome->verdict = job.undecided ? REVIEW_ERROR : REVIEW_INVALID;
    }
    if (outcome->verdict == REVIEW_INVALID)
        outcome->problem.label = abp_code_name(pass.denial.code);
    else
        outcome->result = NULL;
}

int cli_source_add_stage(cli_settings *settings)
{
    if (cli_has(settings->call, &cli_flag_source))
        settings->source_stage = check_source;
    return cli_source_check_flags(settings->call, settings->kind);
}
