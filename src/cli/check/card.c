#include "cli/check/card.h"

#include "cli/check/artifact.h"
#include "cli/settings/file.h"
#include "json/write.h"

static int deny_card(const cli_call *call, const char *path, const abp_document *card,
                     const abp_json *place, const char *text)
{
    review_outcome outcome = {
        .input = path,
        .verdict = REVIEW_UNMET,
        .problem = {
            path, abp_place_of(card->text, place->offset), "unmet", text,
            abp_format(call->arena, "`abp card %s` prints the true card", call->operands[0])}};
    cli_say(call, &outcome.problem);
    return cli_report_failure(call, &outcome);
}

/* A card that says more than the true one could show what the blueprint never said. */
int cli_check_card(const cli_call *call, const char *path, const char *true_card)
{
    abp_document card;
    abp_buffer text = {.arena = call->arena};
    abp_buffer_add_text(&text, true_card);
    const abp_json *truth = abp_put_finish(&text);
    if (!truth || cli_read_json(call, path, &card) != CLI_YES)
        return CLI_ERROR;
    ABP_JSON_EACH (member, truth) {
        const abp_json *claim = abp_json_find(card.root, abp_json_name(member));
        if (!abp_span_equal(abp_json_text(claim), abp_json_text(member)))
            return deny_card(call, path, &card, claim ? claim : card.root,
                             abp_format(call->arena, "the card's %s is not the blueprint's, %s",
                                        cli_safe(call->arena, abp_json_name(member)),
                                        cli_safe(call->arena, abp_json_text(member))));
    }
    ABP_JSON_EACH (member, card.root)
        if (!abp_json_find(truth, abp_json_name(member)))
            return deny_card(call, path, &card, member,
                             abp_format(call->arena, "a card has no member \"%s\"",
                                        cli_excerpt(call->arena, abp_json_name(member))));
    return CLI_YES;
}
