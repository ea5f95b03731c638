#include "report/page/phrase.h"
#include "report/summary/parts.h"
#include "report/summary/signing.h"

static abp_cell ranked(abp_arena *arena, abp_rule_id order, int rank, bool is_notable)
{
    const abp_rule *rule = &abp_rules[order];
    abp_style tone = is_notable ? ABP_CAUTION : ABP_PLAIN;
    return abp_toned(abp_phrase_word(arena, rule->fields[rank].name),
                     (size_t)rank + 1 == rule->field_count ? ABP_BAD : tone);
}

abp_cell abp_summary_impact(abp_arena *arena, int rank)
{
    return ranked(arena, ABP_RULE_IMPACT, rank, rank > 0);
}

abp_cell abp_summary_classification(abp_arena *arena, int rank)
{
    return ranked(arena, ABP_RULE_CLASSIFICATION, rank, false);
}

const char *abp_summary_words(abp_arena *arena, const abp_json *array)
{
    abp_buffer out = {.arena = arena};
    ABP_JSON_EACH (word, array)
        abp_buffer_printf(&out, "%s%s", out.size ? ", " : "",
                          abp_phrase_word(arena, abp_json_text(word)));
    return out.size ? abp_buffer_text(&out) : "none";
}

static void add_unattended(abp_buffer *names, const abp_json *root, const char *list,
                           const char *key, const char *noun)
{
    ABP_JSON_EACH (operation, abp_json_get(root, list))
        if (abp_danger_is_unattended(root, operation))
            abp_buffer_printf(names, "%s%s%s", names->size ? ", " : "",
                              abp_phrase_value(names->arena, abp_json_get(operation, key)), noun);
}

static abp_cell unattended(abp_arena *arena, const abp_json *root)
{
    abp_buffer names = {.arena = arena};
    add_unattended(&names, root, ABP_M_CAPABILITY_REQUIREMENTS, ABP_M_OPERATION_FAMILY, "");
    add_unattended(&names, root, ABP_M_EFFECT_INTENTS, ABP_M_LOGICAL_OPERATION, " (effect)");
    return names.size ? (abp_cell){abp_buffer_text(&names), .tone = ABP_BAD, .literal = true}
                      : abp_plain("nothing that mutates or has raised impact");
}

static abp_cell effects(abp_arena *arena, const abp_json *root)
{
    size_t count = 0;
    ABP_JSON_EACH (effect, abp_json_get(root, ABP_M_EFFECT_INTENTS))
        count += abp_danger_is_mutation(abp_json_get(effect, ABP_M_OPERATION_KIND));
    return count ? abp_toned(abp_format(arena, "%zu", count), ABP_CAUTION) : abp_plain("none");
}

static abp_cell signing(const abp_evidence *evidence)
{
    abp_signing gravest = abp_gravest_signing(evidence);
    for (size_t i = 0; gravest == ABP_SIGNED_UNCHECKED && i < evidence->signer_count; i++)
        if (evidence->signers[i].verified)
            return abp_toned("some verified, some not checked", ABP_GOOD);
    return abp_toned(abp_signings[gravest].glance, abp_signings[gravest].tone);
}

void abp_summary_add_glance(abp_page *report, const abp_artifact *blueprint)
{
    abp_arena *arena = report->arena;
    const abp_json *root = blueprint->document.root;
    const struct {
        const char *label;
        abp_cell value;
    } facts[] = {
        {"Highest impact", abp_summary_impact(arena, abp_danger_highest_impact(root))},
        {"Without approval", unattended(arena, root)},
        {"Mutating effects", effects(arena, root)},
        {"Data up to", abp_summary_classification(arena, abp_danger_highest_classification(root))},
        {"Signatures", signing(&blueprint->evidence)},
        {"Triggers", abp_plain(abp_summary_words(arena, abp_json_get(root, ABP_M_TRIGGERS)))},
    };
    abp_section *section = abp_add_section(report, (abp_section){.heading = "At a glance"});
    for (int tone = ABP_BAD; tone >= ABP_PLAIN; tone--)
        for (size_t i = 0; i < ABP_COUNT(facts); i++)
            if ((int)facts[i].value.tone == tone)
                ABP_ADD_ROW(section, abp_plain(facts[i].label), facts[i].value);
}
