/*
 * The comparison. It knows shapes, never blueprints: every child of either value is paired or
 * reported, and what no rule explains needs review. The decoder's depth limit bounds the recursion.
 */
#include "compare/pairing.h"
#include "compare/schema.h"
#include "report/page/phrase.h"
#include "json/canonical.h"

/* A payload that differs in more places than this is reported once, as a whole. */
enum { MOST_PLACES = 8 };

/* A step of the way from the root. It is spelt out only for a change. */
typedef struct step {
    const struct step *parent;
    const abp_json *child;
    size_t index;
    abp_span key; /* of an item that has one; otherwise ABP_NO_SPAN */
} step;

typedef struct walk {
    abp_diff *diff;
    abp_arena *arena;
    abp_diff_budget *budget;
    size_t stop; /* within an opaque value, the count of changes at which to give up; else 0 */
} walk;

static void compare(walk *w, const step *at, abp_diff_pair pair);

void abp_diff_add(abp_diff *diff, abp_change change)
{
    abp_buffer_add(&diff->changes, &change, sizeof change);
}

void abp_diff_add_step(abp_buffer *place, const abp_json *child, size_t index)
{
    if (child->name)
        abp_buffer_printf(place, "%s%s", place->size ? "." : "",
                          abp_phrase_name(place->arena, abp_json_name(child)));
    else
        abp_buffer_printf(place, "[%zu]", index);
}

static void add_place(abp_buffer *out, const step *at)
{
    if (!at)
        return;
    add_place(out, at->parent);
    if (at->key.data)
        abp_buffer_printf(out, "[%s]", abp_phrase_name(out->arena, at->key));
    else
        abp_diff_add_step(out, at->child, at->index);
}

static const char *place_of(abp_arena *arena, const step *at)
{
    abp_buffer place = {.arena = arena};
    add_place(&place, at);
    return abp_buffer_text(&place);
}

static abp_change change_at(const walk *w, const step *at, abp_diff_pair pair,
                            abp_judgement judgement)
{
    if (!judgement.reason)
        judgement = (abp_judgement){ABP_DIFF_REVIEW, "a change whose effect is not known"};
    return (abp_change){judgement, place_of(w->arena, at), .before = pair.before,
                        .after = pair.after};
}

static void report(walk *w, const step *at, abp_diff_pair pair, abp_judgement judgement)
{
    abp_diff_add(w->diff, change_at(w, at, pair, judgement));
}

/* ---- Children ---- */

static const abp_diff_rule *rule_for(const abp_diff_rule *parent, const abp_json *child)
{
    const abp_diff_rule *rule = parent->children;
    while (rule->name && !(child->name && abp_span_is(abp_json_name(child), rule->name)))
        rule++;
    return rule;
}

static void compare_child(walk *w, const step *at, const abp_diff_rule *parent, size_t index,
                          abp_diff_pair pair)
{
    const abp_json *child = pair.after ? pair.after : pair.before;
    step next = {at, child, index, ABP_NO_SPAN};
    if (!child->name &&
        (parent->key || (parent->shape == ABP_DIFF_LIST && child->type == ABP_JSON_STRING)))
        next.key = abp_diff_key(w->arena, parent, child);
    pair.rule = parent->shape == ABP_DIFF_OPAQUE ? parent : rule_for(parent, child);
    compare(w, &next, pair);
}

static void compare_children(walk *w, const step *at, abp_diff_pair pair)
{
    abp_pairing pairing = abp_pair_children(w->arena, pair);
    if (!pairing.partners)
        return;
    size_t index = 0;
    ABP_JSON_EACH (child, pair.before) {
        if (!pairing.is_kept[index])
            compare_child(w, at, pair.rule, index, (abp_diff_pair){.before = child});
        index++;
    }
    const abp_json *last = NULL;
    bool reordered = false;
    index = 0;
    ABP_JSON_EACH (child, pair.after) {
        const abp_json *partner = pairing.partners[index];
        compare_child(w, at, pair.rule, index++,
                      (abp_diff_pair){.before = partner, .after = child});
        reordered |= partner && last && partner < last;
        last = partner ? partner : last;
    }
    if (reordered) {
        abp_change change =
            change_at(w, at, pair, (abp_judgement){ABP_DIFF_NEUTRAL, "the items are reordered"});
        change.reordered = true;
        abp_diff_add(w->diff, change);
    }
}

/* ---- The shapes ---- */

static void compare_by_index(walk *w, const step *at, abp_diff_pair pair)
{
    const abp_json *partner = abp_json_first(pair.before);
    size_t index = 0;
    ABP_JSON_EACH (child, pair.after) {
        compare_child(w, at, pair.rule, index++,
                      (abp_diff_pair){.before = partner, .after = child});
        partner = abp_json_next(partner);
    }
}

static void narrow_down(walk *w, const step *at, abp_diff_pair pair)
{
    if (abp_diff_count(w->diff) >= w->stop || abp_json_equal(w->arena, pair.before, pair.after))
        return;
    if (abp_json_is(pair.before, ABP_JSON_OBJECT) && abp_json_is(pair.after, ABP_JSON_OBJECT))
        compare_children(w, at, pair);
    else if (abp_json_is(pair.before, ABP_JSON_ARRAY) && abp_json_is(pair.after, ABP_JSON_ARRAY) &&
             abp_json_count(pair.before) == abp_json_count(pair.after))
        compare_by_index(w, at, pair);
    else
        report(w, at, pair, pair.rule->changed);
}

static void compare_opaque(walk *w, const step *at, abp_diff_pair pair)
{
    size_t mark = abp_diff_count(w->diff);
    walk inside = {w->diff, w->arena, w->budget, mark + MOST_PLACES + 1};
    narrow_down(&inside, at, pair);
    if (abp_diff_count(w->diff) < inside.stop)
        return;
    w->diff->changes.size = mark * sizeof(abp_change);
    abp_change whole = change_at(w, at, pair, pair.rule->changed);
    whole.judgement.reason = abp_format(w->arena, "%s, in many places", whole.judgement.reason);
    abp_diff_add(w->diff, whole);
}

static int64_t height(const abp_diff_rule *rule, const abp_json *value)
{
    return rule->shape == ABP_DIFF_RANKED ? abp_rule_rank(rule->order, abp_json_text(value))
                                          : abp_json_integer(value);
}

static abp_judgement judge_values(abp_diff_pair pair)
{
    const abp_diff_rule *rule = pair.rule;
    if (rule->shape == ABP_DIFF_LIST)
        return (abp_judgement){ABP_DIFF_NEUTRAL, "an empty list means the same as none"};
    if (!pair.before || !pair.after)
        return pair.after ? rule->more : rule->less;
    if (rule->shape == ABP_DIFF_WHOLE)
        return rule->changed;
    return height(rule, pair.after) > height(rule, pair.before) ? rule->more : rule->less;
}

static void compare_covered(walk *w, const step *at, abp_diff_pair pair, const abp_json *cover)
{
    report(w, at, pair, (abp_judgement){ABP_DIFF_NEUTRAL, "now listed, and allowed before"});
    compare_children(w, at, (abp_diff_pair){pair.rule, cover, pair.after});
}

/* Equal containers are entered too, because a judge may find fault with a value that stayed. */
static void compare(walk *w, const step *at, abp_diff_pair pair)
{
    const abp_diff_rule *rule = pair.rule;
    bool both = pair.before && pair.after;
    bool has_items = abp_json_count(pair.before) || abp_json_count(pair.after);
    abp_judgement special = rule->judge ? rule->judge(w->diff, pair) : (abp_judgement){0};
    const abp_json *cover = rule->cover && !pair.before ? rule->cover(w->diff) : NULL;
    if (w->stop)
        narrow_down(w, at, pair);
    else if (cover)
        compare_covered(w, at, pair, cover);
    else if (special.reason)
        report(w, at, pair, special);
    else if ((rule->shape == ABP_DIFF_OBJECT && both) ||
             (rule->shape == ABP_DIFF_LIST && has_items))
        compare_children(w, at, pair);
    else if (rule->shape == ABP_DIFF_OPAQUE && both)
        compare_opaque(w, at, pair);
    else if (rule->shape == ABP_DIFF_IGNORED || abp_json_equal(w->arena, pair.before, pair.after))
        return;
    else if (rule->shape == ABP_DIFF_SCHEMA)
        abp_diff_schemas(w->diff, w->budget, place_of(w->arena, at), pair);
    else
        report(w, at, pair, judge_values(pair));
}

static void add_whole(abp_diff *diff, abp_change_class grade, const char *reason)
{
    const abp_artifact *either = diff->after ? diff->after : diff->before;
    const abp_json *id = abp_json_get(either->document.root, ABP_M_BLUEPRINT_ID);
    abp_diff_add(diff, (abp_change){{grade, reason},
                                    ABP_M_BLUEPRINT_ID,
                                    .before = diff->after ? NULL : id,
                                    .after = diff->after ? id : NULL});
}

static void compare_releases(abp_diff *diff)
{
    abp_arena *arena = diff->changes.arena;
    const char *distrust = diff->before->distrust.message;
    if (distrust)
        abp_diff_add(
            diff,
            (abp_change){{ABP_DIFF_REVIEW,
                          abp_format(arena, "the old release is no longer trusted: %s", distrust)},
                         .place = ABP_M_SIGNATURES});
    abp_diff_budget budget = abp_diff_budget_new(&arena->allocator);
    compare(&(walk){diff, arena, &budget, 0}, NULL,
            (abp_diff_pair){&abp_diff_blueprint_rule, diff->before->document.root,
                            diff->after->document.root});
    abp_arena_free(&budget.scratch);
}

abp_diff abp_diff_compare(abp_arena *arena, const abp_artifact *before, const abp_artifact *after,
                          unsigned options)
{
    abp_diff diff = {.before = before,
                     .after = after,
                     .changes = {.arena = arena},
                     .notes = after ? abp_source_notes(after) : NULL,
                     .options = options};
    if (before && after)
        compare_releases(&diff);
    else if (after)
        add_whole(&diff, ABP_DIFF_WIDENING, "a new blueprint");
    else if (before)
        add_whole(&diff, ABP_DIFF_NARROWING, "the blueprint is gone");
    return diff;
}
