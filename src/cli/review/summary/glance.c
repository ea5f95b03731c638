#include "cli/review/page/phrase.h"
#include "cli/review/summary/parts.h"

static page_cell ranked(abp_arena *arena, abp_rule_id order, int rank, bool is_notable)
{
    const abp_rule *rule = &abp_rules[order];
    page_tone tone = is_notable ? PAGE_CAUTION : PAGE_PLAIN;
    return page_words(phrase_word(arena, rule->fields[rank].name),
                      (size_t)rank + 1 == rule->field_count ? PAGE_DANGER : tone);
}

page_cell summary_impact(abp_arena *arena, int rank)
{
    return ranked(arena, ABP_RULE_IMPACT, rank, rank > 0);
}

page_cell summary_classification(abp_arena *arena, int rank)
{
    return ranked(arena, ABP_RULE_CLASSIFICATION, rank, false);
}

const char *summary_words(abp_arena *arena, const abp_json *array)
{
    abp_buffer out = {.arena = arena};
    ABP_JSON_EACH (word, array)
        abp_buffer_printf(&out, "%s%s", out.size ? ", " : "",
                          phrase_word(arena, abp_json_text(word)));
    return out.size ? abp_buffer_text(&out) : "none";
}

static void add_unattended(abp_buffer *names, const abp_json *root, const char *list,
                           const char *key, const char *noun)
{
    ABP_JSON_EACH (operation, abp_json_get(root, list))
        if (danger_is_unattended(root, operation))
            abp_buffer_printf(names, "%s%s%s", names->size ? ", " : "",
                              phrase_value(names->arena, abp_json_get(operation, key)), noun);
}

static page_cell unattended(abp_arena *arena, const abp_json *root)
{
    abp_buffer names = {.arena = arena};
    add_unattended(&names, root, ABP_M_CAPABILITY_REQUIREMENTS, ABP_M_OPERATION_FAMILY, "");
    add_unattended(&names, root, ABP_M_EFFECT_INTENTS, ABP_M_LOGICAL_OPERATION, " (effect)");
    return names.size ? (page_cell){abp_buffer_text(&names), PAGE_DANGER, true}
                      : page_plain("nothing that mutates or has raised impact");
}

static page_cell effects(abp_arena *arena, const abp_json *root)
{
    size_t count = 0;
    ABP_JSON_EACH (effect, abp_json_get(root, ABP_M_EFFECT_INTENTS))
        count += danger_is_mutation(abp_json_get(effect, ABP_M_OPERATION_KIND));
    return count ? page_words(abp_format(arena, "%zu", count), PAGE_CAUTION) : page_plain("none");
}

static page_cell signing(const abp_result *result)
{
    size_t verified = 0;
    for (size_t i = 0; i < result->found.signer_count; i++) {
        if (result->found.signers[i].names_other_digest)
            return page_words("one was made for other content", PAGE_DANGER);
        verified += result->found.signers[i].verified;
    }
    if (!result->found.signer_count)
        return page_words("none: anyone could have written this", PAGE_CAUTION);
    if (!verified)
        return page_words("claimed, not checked: give --key or --trust", PAGE_CAUTION);
    return page_words(verified == result->found.signer_count ? "verified"
                                                             : "some verified, some not checked",
                      PAGE_GOOD);
}

void summary_add_glance(page *report, const review_outcome *outcome)
{
    abp_arena *arena = report->arena;
    const abp_json *root = outcome->verifier->sealed.document.root;
    const struct {
        const char *label;
        page_cell value;
    } facts[] = {
        {"Highest impact", summary_impact(arena, danger_highest_impact(root))},
        {"Without approval", unattended(arena, root)},
        {"Mutating effects", effects(arena, root)},
        {"Data up to", summary_classification(arena, danger_highest_classification(root))},
        {"Signatures", signing(outcome->result)},
        {"Triggers", page_plain(summary_words(arena, abp_json_get(root, ABP_M_TRIGGERS)))},
    };
    page_section *section = page_add_section(report, (page_section){.heading = "At a glance"});
    for (int tone = PAGE_DANGER; tone >= PAGE_PLAIN; tone--)
        for (size_t i = 0; i < ABP_COUNT(facts); i++)
            if ((int)facts[i].value.tone == tone)
                PAGE_ADD_ROW(section, page_plain(facts[i].label), facts[i].value);
}
