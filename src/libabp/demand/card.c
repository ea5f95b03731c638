/* Binding a card that was received to its blueprint. */
#include "demand/demand.h"
#include "report/report.h"
#include "result/artifact.h"

typedef struct binding {
    abp_pass pass;
    abp_text card;
    abp_result *result;
} binding;

static void fall_short(binding *b, const char *rule, const abp_json *place, const char *message)
{
    abp_finding finding = abp_shortfall("card", message);
    finding.rule = rule;
    abp_locate(b->pass.arena, &b->card, place->offset, &finding);
    abp_result_add(b->result, &finding);
    b->pass.denial.reason = "the card is not this blueprint's";
}

/* A card that says more than the true one could show what the blueprint never said. */
static abp_status bind(binding *b, const abp_json *card, const abp_json *blueprint)
{
    static const char *const members[] = {ABP_M_BLUEPRINT_ID, ABP_M_CONTENT_DIGEST, NULL};
    static const char *const rules[] = {"card", "pin"};
    abp_arena *arena = b->pass.arena;
    for (size_t i = 0; members[i]; i++) {
        const abp_json *claim = abp_json_get(card, members[i]);
        abp_span truth = abp_json_text(abp_json_get(blueprint, members[i]));
        if (!abp_span_equal(abp_json_text(claim), truth))
            fall_short(b, rules[i], claim ? claim : card,
                       abp_format(arena, "the card's %s is not the blueprint's, %s", members[i],
                                  abp_safe(arena, truth)));
    }
    const abp_json *extra = NULL;
    ABP_JSON_EACH (member, card)
        if (!extra && member->name && abp_span_find(abp_json_name(member), members) < 0)
            extra = member;
    if (extra)
        fall_short(b, "card", extra,
                   abp_format(arena, "a card has no member \"%s\"",
                              abp_discreet(arena, abp_json_name(extra))));
    return b->result->found.findings.size ? ABP_UNMET : ABP_OK;
}

abp_status abp_check_card(const abp_artifact *blueprint, const void *card, size_t size,
                          abp_result *result)
{
    if (!result || !abp_is_open_blueprint(blueprint))
        return abp_result_refuse(result, "only an open blueprint has a card");
    if (!card && size)
        return abp_result_refuse(result, "the card is NULL");
    binding b = {.card = {{card, size}, ABP_SETTING_TEXT, .input = "card"}, .result = result};
    abp_arena work;
    abp_document document;
    abp_result_begin(result, &work, &b.pass);
    abp_status status = abp_json_parse_typed(&b.pass, b.card.text, &abp_protocol_limits, &document)
                            ? bind(&b, document.root, blueprint->document.root)
                            : abp_add_denial(result, ABP_BAD_ARGUMENT, &b.pass, &b.card);
    if (status == ABP_OK)
        result->found.evidence = abp_evidence_copy(&result->arena, &blueprint->evidence);
    return abp_result_end(result, status, &b.pass);
}
