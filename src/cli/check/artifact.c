#include "cli/check/artifact.h"

#include "cbor/form.h"
#include "cli/settings/file.h"
#include "files/read.h"

int cli_checker_init(cli_checker *checker, const cli_settings *settings, abp_arena *arena)
{
    abp_allocator in_arena = cli_allocator(arena);
    const abp_allocator *allocator = arena ? &in_arena : NULL;
    *checker =
        (cli_checker){settings, cli_verifier_new(settings, allocator), abp_result_new(allocator)};
    if (checker->verifier && !checker->result)
        cli_fail_status(settings->call, ABP_NO_MEMORY);
    return checker->verifier && checker->result ? CLI_YES : CLI_ERROR;
}

void cli_checker_free(cli_checker *checker)
{
    abp_verifier_free(checker->verifier);
    abp_result_free(checker->result);
}

void cli_set_problem(review_outcome *outcome, review_verdict verdict, const char *text,
                     const char *help)
{
    outcome->verdict = verdict;
    outcome->problem = (cli_message){
        outcome->input, {outcome->line, 0}, review_verdict_names[verdict], text, help};
    if (verdict == REVIEW_ERROR)
        outcome->result = NULL;
}

static void set_denial(review_outcome *outcome, abp_arena *arena)
{
    review_text source = {outcome->input, outcome->json, REVIEW_WIRE, outcome->kind, outcome->line};
    outcome->verdict = REVIEW_INVALID;
    outcome->problem = review_denial(arena, &source, &outcome->verifier->pass.denial);
    if (outcome->line)
        outcome->problem.place.line = outcome->line;
}

static void verify_json(const cli_checker *checker, abp_arena *arena, review_outcome *outcome)
{
    abp_result *result = checker->result;
    abp_status status = abp_verify(checker->verifier, outcome->kind, outcome->json.data,
                                   outcome->json.size, result);
    const char *expected = checker->settings->expected_digest;
    if (status == ABP_INVALID)
        set_denial(outcome, arena);
    else if (status == ABP_UNMET)
        cli_set_problem(outcome, REVIEW_UNMET, abp_result_message(result),
                        review_advise_unmet(arena, outcome));
    else if (status != ABP_OK)
        cli_set_problem(outcome, REVIEW_ERROR, abp_result_message(result),
                        status == ABP_CRYPTO_FAILURE ? REVIEW_CRYPTO_HELP : NULL);
    else if (expected && strcmp(expected, abp_result_digest(result)) != 0)
        cli_set_problem(outcome, REVIEW_UNMET,
                        abp_format(arena, "the digest is %s, not the expected %s",
                                   abp_result_digest(result), expected),
                        "this is other content than you asked for, though it is well formed");
    else
        outcome->verdict = REVIEW_VALID;
}

/* CBOR has no lines or columns. A fault of the form names its byte, and any other its member. */
static void verify_cbor(const cli_checker *checker, abp_arena *arena, review_outcome *outcome)
{
    abp_pass pass;
    abp_pass_init(&pass, arena);
    if (abp_cbor_to_json(&pass, outcome->json, &checker->verifier->limits, &outcome->json)) {
        verify_json(checker, arena, outcome);
        outcome->problem.place = (abp_place){0, 0};
        return;
    }
    abp_result_clear(checker->result);
    if (abp_result_finish(checker->result, abp_pass_status(&pass, false), &pass) != ABP_INVALID) {
        cli_set_problem(outcome, REVIEW_ERROR, abp_result_message(checker->result), NULL);
        return;
    }
    outcome->verdict = REVIEW_INVALID;
    outcome->problem = cli_cbor_denial(arena, outcome->input, &pass.denial);
}

review_outcome cli_check(const cli_checker *checker, abp_arena *arena, cli_input input)
{
    size_t limit = checker->verifier->limits.most[ABP_LIMIT_BYTES];
    if (!input.error && !input.lack && !input.bytes.data)
        input.error = (input.is_found ? file_read_regular : file_read)(arena, input.name, limit,
                                                                       &input.bytes);
    review_outcome outcome = {.input = input.name,
                              .line = input.line,
                              .kind = checker->settings->kind,
                              .result = checker->result,
                              .verifier = checker->verifier,
                              .json = input.bytes};
    if (input.error)
        cli_set_problem(&outcome, REVIEW_ERROR, cli_unreadable(arena, input.name, input.error).text,
                        NULL);
    else if (input.lack)
        cli_set_problem(&outcome, REVIEW_ERROR, input.lack, NULL);
    else if (!input.line && cli_is_cbor(checker->settings->call, input.name))
        verify_cbor(checker, arena, &outcome);
    else
        verify_json(checker, arena, &outcome);
    if (outcome.verdict == REVIEW_VALID && checker->settings->source_stage)
        checker->settings->source_stage(checker, arena, &outcome);
    if (arena->exhausted)
        cli_set_problem(&outcome, REVIEW_ERROR, abp_status_text(ABP_NO_MEMORY), NULL);
    return outcome;
}

int cli_open(const cli_settings *settings, const char *path, review_outcome *outcome)
{
    abp_arena *arena = settings->call->arena;
    cli_checker checker;
    if (cli_checker_init(&checker, settings, arena) != CLI_YES)
        return CLI_ERROR;
    *outcome = cli_check(&checker, arena, (cli_input){.name = path});
    abp_buffer messages = {.arena = arena};
    review_add_messages(&messages, cli_has_colour(stderr), outcome);
    cli_write(stderr, abp_buffer_span(&messages));
    return outcome->verdict == REVIEW_VALID ? CLI_YES : cli_report_failure(settings->call, outcome);
}

int cli_report_failure(const cli_call *call, const review_outcome *outcome)
{
    abp_buffer report = {.arena = call->arena};
    if (cli_wants_json(call))
        review_add_report(&report, outcome);
    return cli_print(call, abp_buffer_span(&report)) == CLI_YES ? review_exit_code(outcome->verdict)
                                                                : CLI_ERROR;
}

int cli_open_operand(const cli_call *call, review_outcome *outcome)
{
    cli_settings settings;
    int code = cli_settings_read(call, &settings);
    return code == CLI_YES ? cli_open(&settings, call->operands[0], outcome) : code;
}
