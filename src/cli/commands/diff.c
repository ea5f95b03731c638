#include "cli/review/diff/diff.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"
#include "cli/source/source.h"

static const cli_flag flag_format = {
    .name = "--format", .value = "text|markdown|json", .help = "the form of the report (text)"};
static const cli_flag flag_fail_on = {.name = "--fail-on",
                                      .value = "review|widening",
                                      .help = "the mildest class that fails (review)"};
static const cli_flag flag_accept = {.name = "--accept",
                                     .value = "DIGEST",
                                     .help = "pass NEW if it is this reviewed release",
                                     .repeats = true};

static const cli_flag flag_rollback = {.name = "--allow-rollback",
                                       .help = "a lower release number only needs review"};

static int check_digests(const cli_call *call)
{
    const char *digest;
    for (size_t at = 0; (digest = cli_next_value(call, &flag_accept, &at)) != NULL;)
        if (abp_digest_fault(abp_span_of(digest)) != ABP_NO_CODE)
            return cli_misuse(call, "%s takes a digest as `abp digest NEW` prints it",
                              flag_accept.name);
    return CLI_YES;
}

static bool is_accepted(const cli_call *call, const review_outcome *release)
{
    const char *digest;
    for (size_t at = 0; (digest = cli_next_value(call, &flag_accept, &at)) != NULL;)
        if (strcmp(digest, abp_result_digest(release->result)) == 0)
            return true;
    return false;
}

static int report(const cli_call *call, diff_report *diff, page_format format)
{
    diff->tolerates_review = cli_choice(call, &flag_fail_on) == 1;
    diff->accepted = is_accepted(call, diff->after);
    abp_buffer out = {.arena = call->arena};
    diff_render(&out, diff, format, cli_page_has_colour(call));
    int code = cli_emit_page(call, abp_buffer_span(&out));
    if (code != CLI_YES || diff_passes(diff))
        return code;
    cli_message refusal = diff_refusal(call->arena, diff, cli_has(call, &flag_accept));
    cli_say(call, &refusal);
    return CLI_NO;
}

static int compare_sealed(const cli_settings *settings, review_outcome sides[2], diff_report *diff)
{
    const cli_call *call = settings->call;
    if (cli_source_check_flags(call, ABP_BLUEPRINT) != CLI_YES)
        return CLI_ERROR;
    int old_code = cli_open(settings, call->operands[0], &sides[0]);
    if (old_code == CLI_ERROR)
        return old_code;
    int new_code = cli_open(settings, call->operands[1], &sides[1]);
    if (old_code != CLI_YES || new_code != CLI_YES)
        return new_code > old_code ? new_code : old_code;
    *diff = diff_compare(call->arena, &sides[0], &sides[1], diff->allows_rollback);
    diff->notes = cli_source_notes(&sides[1]);
    return CLI_YES;
}

static int run(cli_call *call)
{
    page_format format;
    cli_settings settings;
    if (!page_choose_format(call, &flag_format, &format) || check_digests(call) != CLI_YES ||
        cli_settings_read(call, &settings) != CLI_YES)
        return CLI_ERROR;
    review_outcome sides[2];
    diff_report diff = {
        .before = &sides[0], .after = &sides[1], .allows_rollback = cli_has(call, &flag_rollback)};
    bool has_source =
        cli_is_source(call, call->operands[0]) || cli_is_source(call, call->operands[1]);
    int code = (has_source ? cli_source_compare : compare_sealed)(&settings, sides, &diff);
    return code == CLI_YES ? report(call, &diff, format) : code;
}

const cli_command cli_diff = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "Tell what a new release of a blueprint widens",
    .details = "Exits 1 if a change widens or needs review. OLD and NEW may also be two PixieCore "
               "files or two Seihou directories.",
    .flags = CLI_FLAGS(&flag_fail_on, &flag_accept, &flag_rollback, CLI_VERIFIER_FLAGS,
                       CLI_SOURCE_FLAGS, &flag_format, &cli_flag_json, CLI_OUTPUT_FLAGS),
    .example = "abp diff old.json new.json --key publisher.jwk --format markdown",
    .run = run,
};
