/* A broken rule, in words: its name, its reason, and what in the blueprint breaks it. */
#include "demand/policy/trial.h"
#include "report/page/phrase.h"
#include "report/summary/danger.h"

typedef struct breach {
    abp_finding finding;
    const abp_json *place;
} breach;

/* NULL if the breach is only to be noted. The words must outlast the search for an example. */
static abp_arena *begin(abp_trial *t)
{
    bool is_told =
        abp_falls_short(t->hearing, "policy", "the blueprint breaks a rule of the policy");
    return is_told ? t->breaches.arena : NULL;
}

/* `what` follows the subject's name. */
static void add(abp_trial *t, const abp_json *place, const char *what)
{
    abp_arena *arena = t->breaches.arena;
    const abp_subject *subject = t->subject;
    abp_span name = abp_json_text(abp_json_get(t->rule->source, ABP_M_NAME));
    abp_span why = abp_json_text(abp_json_get(t->rule->source, ABP_M_WHY));
    breach found = {t->hearing->finding, place};
    found.finding.name = abp_arena_copy(arena, name).data;
    found.finding.message =
        abp_format(arena, "rule %s%s: the %s%s%s %s", abp_phrase_name(arena, name),
                   why.size ? abp_format(arena, " (%s)", abp_safe(arena, why)) : "",
                   abp_subjects[subject->kind].noun, subject->name ? " " : "",
                   subject->name ? abp_phrase_value(arena, subject->name) : "", what);
    abp_buffer_add(&t->breaches, &found, sizeof found);
}

void abp_breaks_denial(abp_trial *t)
{
    const abp_json *value = t->subject->value;
    if (begin(t))
        add(t, t->subject->name ? value : abp_json_get(value, ABP_M_BLUEPRINT_ID),
            value == t->any_tool ? "permits every tool, and some are denied" : "is denied");
}

void abp_breaks_name(abp_trial *t)
{
    abp_arena *arena = begin(t);
    if (arena)
        add(t, t->subject->name,
            abp_format(
                arena, "is none of %s",
                abp_phrase_json(arena, t->rule->of[t->subject->kind].required_names.source, NULL)));
}

static void break_triggers(abp_trial *t, const abp_json *required)
{
    abp_arena *arena = t->breaches.arena;
    ABP_JSON_EACH (trigger, abp_json_get(t->subject->value, ABP_M_TRIGGERS))
        if (abp_trait_bits(ABP_TRAIT_TRIGGER, trigger) & t->rule->forbidden)
            add(t, trigger,
                abp_format(arena, "has the trigger %s, which is none of %s",
                           abp_phrase_value(arena, trigger),
                           abp_phrase_json(arena, required, NULL)));
}

void abp_breaks_trait(abp_trial *t, abp_trait_id id)
{
    abp_arena *arena = begin(t);
    const abp_trait *trait = &abp_trait_table[id];
    const abp_json *required = abp_json_get(t->rule->require, trait->member);
    const abp_json *holder = t->subject->value;
    if (arena && id == ABP_TRAIT_TRIGGER)
        break_triggers(t, required);
    if (!arena || id == ABP_TRAIT_TRIGGER)
        return;
    const abp_json *declared =
        abp_json_get(t->subject->name ? holder : abp_danger_most_classified(holder), trait->member);
    const char *has =
        declared ? abp_phrase_value(arena, declared)
                 : abp_format(arena, "%s, the weakest among any capabilities of its impact class",
                              abp_rules[trait->words]
                                  .words[abp_danger_approval(t->hearing->claim->root, holder)]);
    add(t, declared ? declared : holder,
        abp_format(arena, "has %s %s, and %s %s", trait->member, has,
                   trait->is_guard ? "needs at least" : "may have at most",
                   abp_phrase_value(arena, required)));
}

static const char *phrase_limit(abp_arena *arena, const abp_json *required)
{
    if (required->type != ABP_JSON_OBJECT)
        return abp_phrase_ceiling(arena, required);
    abp_buffer costs = {.arena = arena};
    ABP_JSON_EACH (most, required)
        abp_buffer_printf(&costs, "%s%s", costs.size ? " or " : "",
                          abp_phrase_cost(arena, abp_json_integer(most), abp_json_name(most)));
    return abp_buffer_text(&costs);
}

void abp_breaks_ceiling(abp_trial *t, const abp_json *declared, const abp_json *required)
{
    abp_arena *arena = begin(t);
    if (arena)
        add(t, declared,
            abp_format(arena, "has %s %s, and may have at most %s",
                       abp_phrase_name(arena, abp_json_name(declared)),
                       abp_phrase_ceiling(arena, declared), phrase_limit(arena, required)));
}

void abp_breaks_schema(abp_trial *t, const abp_json *declared, abp_found found)
{
    abp_arena *arena = begin(t);
    if (arena && found.example)
        add(t, declared,
            abp_format(arena, "accepts arguments that the rule refuses, such as %s",
                       abp_phrase_json(arena, found.example, NULL)));
    else if (arena)
        add(t, declared,
            found.answer == ABP_SOME_VALUE
                ? "accepts arguments that the rule refuses"
                : "has an argument_schema too intricate to be shown to lie within the rule's");
}

static int by_address(abp_span a, abp_span b)
{
    return (a.data > b.data) - (a.data < b.data);
}

/* They are placed in the order of the text, so that it is read once however many there are. */
void abp_tell_breaches(abp_trial *t)
{
    if (!t->breaches.size)
        return;
    abp_arena *arena = t->hearing->pass->arena;
    const abp_text *text = t->hearing->claim->text;
    abp_index order = {.arena = arena};
    ABP_EACH (breach, one, &t->breaches)
        abp_index_add(&order, (abp_span){text->text.data + one->place->offset, 0}, one);
    abp_index_sort_by(&order, by_address);
    abp_reading reading = {0};
    for (size_t i = 0; i < order.count; i++) {
        breach *one = (breach *)order.entries[i].value;
        abp_locate_next(arena, text, one->place->offset, &reading, &one->finding);
    }
    ABP_EACH (breach, one, &t->breaches)
        abp_result_add(t->hearing->result, &one->finding);
}
