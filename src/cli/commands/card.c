#include "cli/commands/commands.h"
#include "cli/settings/check.h"
#include "cli/settings/file.h"
#include "json/write.h"

static const cli_flag flag_check = {
    .name = "--check", .value = "CARD", .help = "tell whether a received card is this file's"};

static int deny_card(const cli_call *call, const abp_document *card, const abp_json *place,
                     const char *text)
{
    cli_say(call, &(cli_message){cli_value(call, &flag_check),
                                 abp_place_of(card->text, place->offset), "unmet", text,
                                 abp_format(call->arena, "`abp card %s` prints the true card",
                                            call->operands[0])});
    return CLI_NO;
}

/* A card that says more than the true one could show what the blueprint never said. */
static int check_card(const cli_call *call, const char *true_card)
{
    abp_document card;
    abp_buffer text = {.arena = call->arena};
    abp_buffer_add_text(&text, true_card);
    const abp_json *truth = abp_put_finish(&text);
    if (!truth || cli_read_json(call, cli_value(call, &flag_check), &card) != CLI_YES)
        return CLI_ERROR;
    ABP_JSON_EACH (member, truth) {
        const abp_json *claim = abp_json_find(card.root, abp_json_name(member));
        if (!abp_span_equal(abp_json_text(claim), abp_json_text(member)))
            return deny_card(call, &card, claim ? claim : card.root,
                             abp_format(call->arena, "the card's %s is not the blueprint's, %s",
                                        cli_safe(call->arena, abp_json_name(member)),
                                        cli_safe(call->arena, abp_json_text(member))));
    }
    ABP_JSON_EACH (member, card.root)
        if (!abp_json_find(truth, abp_json_name(member)))
            return deny_card(call, &card, member,
                             abp_format(call->arena, "a card has no member \"%s\"",
                                        cli_excerpt(call->arena, abp_json_name(member))));
    return cli_emit(call, abp_span_of(true_card));
}

static int run(cli_call *call)
{
    cli_settings settings;
    review_outcome outcome;
    int code = cli_settings_read(call, &settings);
    if (code == CLI_YES)
        code = cli_open(&settings, call->operands[0], &outcome);
    if (code != CLI_YES)
        return code;
    const char *card = abp_result_card(outcome.result);
    return cli_has(call, &flag_check) ? check_card(call, card) : cli_emit(call, abp_span_of(card));
}

const cli_command cli_card = {
    .name = "card",
    .operands = "FILE",
    .summary = "Print the display card of a verified blueprint",
    .details = "A card is canonical JSON with the blueprint's id and digest, and nothing else.",
    .flags = CLI_FLAGS(&flag_check, &cli_flag_output, CLI_VERIFIER_FLAGS),
    .example = "abp card blueprint.json --check card.json",
    .run = run,
};
