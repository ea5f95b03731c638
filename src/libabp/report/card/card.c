#include "report/card/card.h"

#include "report/page/groups.h"
#include "report/page/phrase.h"
#include "report/summary/arguments.h"
#include "report/summary/parts.h"
#include "report/summary/signing.h"

enum { MOST_PAYERS = 3, MOST_CAPS = 4 };

/* Capabilities and effects, each the most dangerous first. */
typedef struct card {
    abp_page *page;
    abp_arena *arena;
    const abp_json *root;
    abp_index capabilities;
    abp_index effects;
} card;

/* The most dangerous first. */
static const struct {
    const char *kind, *deed, *involving;
} deeds[] = {
    {"mutation", "Make changes", "that involve"},
    {"read", "Read data", "that involves"},
    {"computation", "Compute results", "that involve"},
};

/* By the rank of an approval_trait. */
static const char *const approvals[] = {"Runs without approval", "A person must approve",
                                        "A separate person must approve"};

static const char *const starts[][2] = {
    {"manual", "by hand"},
    {"delegated", "by delegation"},
    {"schedule", "on a schedule"},
    {"condition", "on a condition"},
    {"evaluation", "for an evaluation"},
};

const char *const abp_card_stakes[] = {NULL, "money", "authority", "secrets"};

static abp_section *add_section(const card *c, const char *heading)
{
    return abp_add_section(c->page, (abp_section){heading, .layout = ABP_GROUPS});
}

static abp_cell name_of(const card *c, const abp_json *operation)
{
    const abp_json *name = abp_json_get(operation, ABP_M_OPERATION_FAMILY);
    return abp_literal(
        abp_phrase_value(c->arena, name ? name : abp_json_get(operation, ABP_M_LOGICAL_OPERATION)));
}

static bool is_of(const abp_json *operation, const char *kind, int impact)
{
    return abp_json_text_is(abp_json_get(operation, ABP_M_OPERATION_KIND), kind) &&
           abp_danger_rank(operation, ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT) == impact;
}

/* ---- Who signed it ---- */

static void add_signers(const card *c, const abp_evidence *evidence)
{
    abp_group groups[ABP_COUNT(abp_signings)];
    for (size_t i = 0; i < ABP_COUNT(groups); i++)
        groups[i] = (abp_group){.head = abp_toned(abp_signings[i].card, abp_signings[i].tone)};
    for (size_t i = 0; i < evidence->signer_count; i++)
        abp_group_add(&groups[abp_signing_of(&evidence->signers[i])],
                      abp_literal(abp_phrase_name(c->arena, evidence->signers[i].id)), NULL);
    if (!evidence->signer_count)
        abp_group_add(&groups[ABP_NOT_SIGNED], abp_plain("Anyone could have written this."), NULL);
    abp_add_groups(add_section(c, "Who signed it"), groups, ABP_COUNT(groups));
}

/* ---- What it can do ---- */

static abp_cell deed_of(const card *c, size_t deed, int impact)
{
    if (!impact)
        return abp_toned(deeds[deed].deed, deed ? ABP_PLAIN : ABP_CAUTION);
    return abp_toned(abp_format(c->arena, "%s %s %s", deeds[deed].deed, deeds[deed].involving,
                                abp_card_stakes[impact]),
                     abp_summary_impact(c->arena, impact).tone);
}

static const char *setting_of(const card *c)
{
    const abp_json *triggers = abp_json_get(c->root, ABP_M_TRIGGERS);
    abp_buffer out = {.arena = c->arena};
    size_t left = abp_json_count(triggers);
    abp_buffer_printf(
        &out, "It handles data up to %s, and starts ",
        abp_summary_classification(c->arena, abp_danger_highest_classification(c->root)).text);
    for (size_t i = 0; i < ABP_COUNT(starts); i++)
        ABP_JSON_EACH (trigger, triggers)
            if (abp_json_text_is(trigger, starts[i][0])) {
                left--;
                abp_buffer_printf(&out, "%s%s", starts[i][1],
                                  left > 1 ? ", "
                                  : left   ? " or "
                                           : ".");
            }
    return abp_buffer_text(&out);
}

static void add_deeds(const card *c)
{
    abp_section *section = add_section(c, "What it can do");
    abp_group groups[ABP_IMPACT_COUNT * ABP_COUNT(deeds)];
    for (size_t i = 0; i < ABP_COUNT(groups); i++) {
        int impact = ABP_IMPACT_COUNT - 1 - (int)(i / ABP_COUNT(deeds));
        size_t deed = i % ABP_COUNT(deeds);
        groups[i] = (abp_group){.head = deed_of(c, deed, impact)};
        ABP_ENTRIES (entry, c->capabilities)
            if (is_of(entry->value, deeds[deed].kind, impact))
                abp_group_add(&groups[i], name_of(c, entry->value), NULL);
        ABP_ENTRIES (entry, c->effects)
            if (is_of(entry->value, deeds[deed].kind, impact))
                abp_group_add(&groups[i], name_of(c, entry->value), " (effect)");
    }
    abp_add_groups(section, groups, ABP_COUNT(groups));
    section->remark = abp_plain(abp_format(
        c->arena, "%s%s", section->rows.size ? "" : "It declares no capability or effect. ",
        setting_of(c)));
}

/* ---- What needs a person ---- */

/* An effect declares no approval, so it is listed only where it has none. */
static void add_approvals(const card *c)
{
    abp_section *section = add_section(c, "What needs a person");
    abp_group groups[ABP_COUNT(approvals)];
    size_t others = 0;
    for (size_t rank = 0; rank < ABP_COUNT(groups); rank++)
        groups[rank] = (abp_group){.head = abp_toned(approvals[rank], rank ? ABP_PLAIN : ABP_BAD)};
    ABP_ENTRIES (entry, c->capabilities) {
        int rank = abp_danger_approval(c->root, entry->value);
        if (rank || abp_danger_is_unattended(c->root, entry->value))
            abp_group_add(&groups[rank], name_of(c, entry->value), NULL);
        else
            others++;
    }
    ABP_ENTRIES (entry, c->effects)
        if (abp_danger_is_unattended(c->root, entry->value))
            abp_group_add(&groups[0], name_of(c, entry->value), " (effect)");
    abp_add_groups(section, groups, ABP_COUNT(groups));
    if (!section->rows.size)
        section->remark = abp_plain("Nothing. It declares no changes and no raised impact.");
    else if (others && !groups[0].count)
        section->remark = abp_plain("Its other capabilities need no approval.");
}

/* ---- What it can spend ---- */

/* Its numeric arguments, if they are a few and each is capped. Otherwise none: part would mislead.
 */
static abp_buffer caps_of(const card *c, const abp_json *capability)
{
    abp_buffer arguments =
        abp_arguments_of(c->arena, abp_json_get(capability, ABP_M_ARGUMENT_SCHEMA));
    abp_buffer caps = {.arena = c->arena};
    bool is_plain = true;
    ABP_EACH (abp_argument, argument, &arguments) {
        is_plain &= argument->amount != ABP_MAY_BE_OPEN;
        if (argument->amount == ABP_CAPPED)
            abp_buffer_add(&caps, &argument->line, sizeof argument->line);
    }
    caps.size = is_plain && caps.size <= MOST_CAPS * sizeof(abp_cell) ? caps.size : 0;
    return caps;
}

static void add_caps(const card *c, abp_section *section, const abp_json *capability,
                     const abp_buffer *caps)
{
    abp_line head = {c->arena, .first = abp_plain("In each call of ")};
    abp_line_add(&head, name_of(c, capability));
    ABP_EACH (abp_cell, cap, caps) {
        ABP_ADD_ROW(section, head.first, *cap);
        head.first.text = NULL;
    }
}

/* The cost of a run is not all that an agent which moves money can spend. */
static void add_payers(const card *c)
{
    int money = abp_rule_rank(ABP_RULE_IMPACT, abp_span_of("money"));
    abp_group open = {.head = abp_toned("No plain limit in calls of", ABP_CAUTION)};
    struct {
        const abp_json *capability;
        abp_buffer caps;
    } shown[MOST_PAYERS];
    size_t capped = 0;
    ABP_ENTRIES (entry, c->capabilities) {
        if (!is_of(entry->value, deeds[0].kind, money))
            continue;
        abp_buffer caps = caps_of(c, entry->value);
        if (!caps.size) {
            abp_group_add(&open, name_of(c, entry->value), NULL);
        } else if (capped++ < MOST_PAYERS) {
            shown[capped - 1].capability = entry->value;
            shown[capped - 1].caps = caps;
        }
    }
    if (!open.count && !capped)
        return;
    abp_section *section = add_section(c, NULL);
    abp_add_groups(section, &open, 1);
    for (size_t i = 0; i < capped && i < MOST_PAYERS; i++)
        add_caps(c, section, shown[i].capability, &shown[i].caps);
    const char *rest =
        capped > MOST_PAYERS
            ? abp_format(c->arena, "Limits are declared for %zu more. ", capped - MOST_PAYERS)
            : "";
    if (capped)
        section->remark = abp_plain(abp_format(
            c->arena, "%sThis says nothing of other arguments, or of how many calls it makes.",
            rest));
}

static void add_spending(const card *c)
{
    static const char *const figures[][2] = {
        {"Cost", ABP_M_MAX_COST}, {"Tokens", ABP_M_MAX_TOKENS}, {"Time", ABP_M_MAX_ELAPSED_MS}};
    const abp_json *ceilings = abp_json_get(c->root, ABP_M_CEILINGS);
    abp_section *section = abp_add_section(
        c->page, (abp_section){"What it can spend in a run, at most", .layout = ABP_FIGURES});
    for (size_t i = 0; i < ABP_COUNT(figures); i++)
        ABP_ADD_ROW(section, abp_plain(figures[i][0]),
                    abp_plain(abp_phrase_ceiling(c->arena, abp_json_get(ceilings, figures[i][1]))));
    add_payers(c);
}

/* ---- The whole ---- */

abp_page *abp_card_page(abp_arena *arena, const abp_artifact *blueprint, unsigned options)
{
    const abp_json *root = blueprint->document.root;
    abp_page *pages = abp_arena_alloc(arena, 2 * sizeof *pages);
    if (!pages)
        return NULL;
    card c = {pages, arena, root,
              abp_danger_order(arena, abp_json_get(root, ABP_M_CAPABILITY_REQUIREMENTS)),
              abp_danger_order(arena, abp_json_get(root, ABP_M_EFFECT_INTENTS))};
    abp_summary_start(c.page, arena, blueprint);
    c.page->form = ABP_CARD;
    c.page->closing = abp_plain(ABP_CARD_CLOSING);
    add_signers(&c, &blueprint->evidence);
    add_deeds(&c);
    add_approvals(&c);
    add_spending(&c);
    abp_add_section(c.page, (abp_section){"Which bytes these are",
                                          .remark = abp_literal(blueprint->evidence.digest.text)});
    if (abp_format_of(options) == ABP_AS_HTML) {
        abp_summary_fill(&pages[1], arena, blueprint);
        c.page->folded = &pages[1];
    }
    return c.page;
}

const char *abp_card_fault(unsigned options)
{
    return (options & ~(unsigned)ABP_COLOUR) > ABP_AS_HTML ? "a card has no such format or option"
                                                           : NULL;
}

abp_status abp_show_card(const abp_artifact *blueprint, unsigned options, abp_result *result)
{
    const char *fault = abp_is_open_blueprint(blueprint) ? abp_card_fault(options)
                                                         : "only an open blueprint has a card";
    if (!result || fault)
        return abp_result_refuse(result, fault);
    abp_arena work;
    abp_pass pass;
    abp_result_begin(result, &work, &pass);
    abp_buffer out = {.arena = &work};
    const abp_page *page = abp_card_page(&work, blueprint, options);
    if (page)
        abp_page_render(&out, page, options);
    abp_result_set_output(result, &work, abp_buffer_span(&out));
    return abp_result_end(result, ABP_OK, &pass);
}
