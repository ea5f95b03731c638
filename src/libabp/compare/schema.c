/*
 * The whole schemas decide the gravest class. Then the edits are made one by one, from the old
 * schema to the new. Each value that was gained or lost changes sides at some edit, and that edit
 * gets its class and the example.
 */
#include "compare/schema.h"

#include "meaning/find.h"
#include "rules/breach.h"
#include "json/canonical.h"
#include "json/edit.h"
#include "json/path.h"
#include "json/write.h"

enum {
    MOST_EDITS = 32,
    STEPS_FOR_A_BYTE = 8, /* of an edited copy */
    STEPS_FOR_A_NODE = 4 * sizeof(abp_json),
};

typedef struct edit {
    const abp_json *before; /* either may be NULL */
    const abp_json *after;
} edit;

/* Of the values that the whole schemas differ on, those that change sides between two steps. */
typedef struct effect {
    abp_found gained;
    abp_found lost;
} effect;

typedef struct comparison {
    abp_diff *diff;
    const abp_diff_rule *rule;
    const char *place; /* of the schemas */
    abp_search search;
    abp_schema before;
    abp_schema after;
    bool is_empty; /* the new one accepts no value */
    edit edits[MOST_EDITS];
    size_t count; /* above MOST_EDITS if there are too many to keep */
} comparison;

/* ---- The edits ---- */

static void find_edits(comparison *c, edit at, bool holds_schemas);

static void add_edit(comparison *c, edit found)
{
    if (c->count < MOST_EDITS)
        c->edits[c->count] = found;
    c->count++;
}

/* The child is a schema, or else a keyword. */
static void find_in_child(comparison *c, edit child, bool is_schema)
{
    const abp_json *either = child.after ? child.after : child.before;
    if (c->count > MOST_EDITS || abp_json_equal(c->diff->changes.arena, child.before, child.after))
        return;
    if (is_schema || abp_keyword_holds_schema(abp_keyword_of(either)))
        find_edits(c, child, false);
    else if (abp_keyword_holds_schemas(abp_keyword_of(either)))
        find_edits(c, child, true);
    else
        add_edit(c, child);
}

/* Data, such as the list of `enum`, is one place. So are branches, unless there are as many. */
static void find_edits(comparison *c, edit at, bool holds_schemas)
{
    if (abp_json_is(at.before, ABP_JSON_OBJECT) && abp_json_is(at.after, ABP_JSON_OBJECT)) {
        ABP_JSON_EACH (now, at.after)
            find_in_child(c, (edit){abp_json_find(at.before, abp_json_name(now)), now},
                          holds_schemas);
        ABP_JSON_EACH (was, at.before)
            if (!abp_json_find(at.after, abp_json_name(was)))
                find_in_child(c, (edit){.before = was}, holds_schemas);
    } else if (abp_json_is(at.before, ABP_JSON_ARRAY) &&
               abp_json_count(at.before) == abp_json_count(at.after)) {
        for (size_t i = 0; i < abp_json_count(at.before); i++)
            find_in_child(c, (edit){abp_json_item(at.before, i), abp_json_item(at.after, i)}, true);
    } else {
        add_edit(c, at);
    }
}

/* NULL once the work has run out. */
static const abp_json *apply(comparison *c, const abp_json *root, edit change)
{
    abp_work *work = &c->search.lexicon.work;
    size_t bytes = c->before.root->length + c->after.root->length;
    size_t nodes = c->before.root->extent + c->after.root->extent;
    if (!abp_spend(work, bytes * STEPS_FOR_A_BYTE + nodes * STEPS_FOR_A_NODE))
        return NULL;
    abp_span pointer = change.after ? abp_json_pointer(work->arena, c->after.root, change.after)
                                    : abp_json_pointer(work->arena, c->before.root, change.before);
    return abp_json_set_at(work->arena, root, pointer,
                           change.after ? abp_json_canonical(work->arena, change.after)
                                        : ABP_NO_SPAN);
}

/* ---- What they do ---- */

static bool parse(comparison *c, const abp_json *root, abp_schema *schema)
{
    abp_pass pass;
    abp_pass_init(&pass, c->search.lexicon.work.arena);
    return abp_schema_parse(&pass, root, schema);
}

static effect effect_between(comparison *c, const abp_schema *from, const abp_schema *to)
{
    abp_condition gains[] = {{&c->before, false}, {&c->after, true}, {from, false}, {to, true}};
    abp_condition losses[] = {{&c->before, true}, {&c->after, false}, {from, true}, {to, false}};
    size_t count = from == &c->before && to == &c->after ? 2 : ABP_COUNT(gains); /* no repeats */
    abp_found gained = abp_find_value(&c->search, gains, count);
    return (effect){gained, abp_find_value(&c->search, losses, count)};
}

static bool is_known(effect e)
{
    return e.gained.answer != ABP_CANNOT_TELL && e.lost.answer != ABP_CANNOT_TELL;
}

/* Edits that leave no valid schema, such as by a dangling reference, share the next one's effect.
 */
static bool find_effects(comparison *c, effect *effects)
{
    const abp_json *root = c->before.root;
    abp_schema from = c->before;
    for (size_t i = 0, first = 0; i < c->count; i++) {
        abp_schema to = c->after;
        root = i + 1 < c->count ? apply(c, root, c->edits[i]) : to.root;
        if (!root)
            return false;
        if (root != c->after.root && !parse(c, root, &to))
            continue;
        effect shared = effect_between(c, &from, &to);
        if (!is_known(shared))
            return false;
        while (first <= i)
            effects[first++] = shared;
        from = to;
    }
    return true;
}

/* ---- Reporting ---- */

static const char *place_within(const comparison *c, const char *start, const abp_json *root,
                                const abp_json *node)
{
    abp_buffer place = {.arena = c->diff->changes.arena};
    abp_buffer_add_text(&place, start);
    for (size_t index; root != node;) {
        root = abp_json_toward(root, node, &index);
        abp_diff_add_step(&place, root, index);
    }
    return abp_buffer_text(&place);
}

/* The keyword that refuses an example: one within the edit, if there is such. NULL if not found. */
static const abp_json *refuser_of(comparison *c, const abp_schema *schema, const abp_json *example,
                                  const abp_json *edited)
{
    abp_breaches breaches;
    abp_evaluation e = abp_search_lend(&c->search, schema, example);
    abp_find_breaches(&e, &breaches);
    if (!abp_search_pay(&c->search, &e) || !breaches.count)
        return NULL;
    const abp_breach *chosen = breaches.at;
    for (size_t i = breaches.count; edited && i-- > 0;)
        if (breaches.at[i].limit >= edited && breaches.at[i].limit < abp_json_next(edited))
            chosen = &breaches.at[i];
    return chosen->keyword == ABP_KEYWORD_REQUIRED ? abp_json_get(chosen->schema, "required")
                                                   : chosen->limit;
}

static void add_example(comparison *c, abp_change *change, const abp_json *example,
                        const abp_schema *refusing)
{
    if (!example)
        return;
    abp_buffer copy = {.arena = c->diff->changes.arena};
    abp_put_value(&copy, example);
    change->example = abp_put_finish(&copy);
    change->refuser =
        refuser_of(c, refusing, example, refusing == &c->before ? change->before : change->after);
    change->refuser_place =
        change->refuser ? place_within(c, "", refusing->root, change->refuser) : "";
}

static abp_judgement judge_gain(const comparison *c, effect e)
{
    abp_judgement more = c->rule->more;
    if (e.gained.answer == ABP_CANNOT_TELL)
        more.reason = "the schemas are too intricate to compare, so the new one may accept more";
    else if (!e.gained.example)
        more.reason = "the schema accepts more, but its example is too large to confirm and show";
    else if (e.lost.answer == ABP_SOME_VALUE)
        more.reason = "the schema accepts more, and also refuses some values that it accepted";
    return more;
}

static abp_judgement judge(const comparison *c, effect e, const char *if_neutral)
{
    if (e.gained.answer != ABP_NO_VALUE)
        return judge_gain(c, e);
    if (e.lost.answer == ABP_NO_VALUE)
        return (abp_judgement){ABP_DIFF_NEUTRAL, if_neutral};
    return (abp_judgement){c->rule->less.grade,
                           c->is_empty ? "the schema now accepts no value" : c->rule->less.reason};
}

static void report(comparison *c, edit at, effect e, const char *if_neutral)
{
    const char *place = at.after ? place_within(c, c->place, c->after.root, at.after)
                                 : place_within(c, c->place, c->before.root, at.before);
    abp_change change = {judge(c, e, if_neutral), place, .before = at.before, .after = at.after};
    if (e.gained.answer != ABP_NO_VALUE)
        add_example(c, &change, e.gained.example, &c->before);
    else
        add_example(c, &change, e.lost.example, &c->after);
    abp_diff_add(c->diff, change);
}

/* ---- One pair ---- */

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static effect class_whole(comparison *c, abp_diff_budget *budget)
{
    size_t loan = abp_search_borrow(&c->search, budget->for_schemas);
    effect whole = effect_between(c, &c->before, &c->after);
    abp_condition kept[] = {{&c->before, true}, {&c->after, true}};
    c->is_empty = whole.gained.answer == ABP_NO_VALUE &&
                  abp_find_value(&c->search, kept, ABP_COUNT(kept)).answer == ABP_NO_VALUE;
    budget->for_schemas -= abp_search_spent(&c->search, loan);
    return whole;
}

static void report_edits(comparison *c, edit all, effect whole)
{
    effect effects[MOST_EDITS];
    bool is_same = whole.gained.answer == ABP_NO_VALUE && whole.lost.answer == ABP_NO_VALUE;
    const char *same =
        c->is_empty ? "neither schema accepts any value" : "the schema accepts the same values";
    find_edits(c, all, false);
    if (c->count == 1) {
        report(c, c->edits[0], whole, same);
    } else if (!is_same && c->count <= MOST_EDITS && find_effects(c, effects)) {
        for (size_t i = 0; i < c->count; i++)
            report(c, c->edits[i], effects[i],
                   "any effect of this edit is told with the schema's other edits");
    } else {
        report(c, all, whole, same);
    }
}

static void compare(comparison *c, abp_diff_budget *budget, edit all)
{
    effect whole = class_whole(c, budget);
    size_t *steps = &c->search.lexicon.work.steps;
    size_t lent = *steps = least(budget->for_edits, *steps);
    report_edits(c, all, whole);
    budget->for_edits -= lent - *steps;
}

abp_diff_budget abp_diff_budget_new(const abp_allocator *allocator)
{
    abp_diff_budget budget = {.for_schemas = ABP_STEPS_FOR_A_BLUEPRINT,
                              .for_edits = 4 * (size_t)ABP_STEPS_FOR_A_PAIR};
    abp_arena_init(&budget.scratch, allocator);
    return budget;
}

/* Only lack of memory can fail the parse of a schema that was verified. */
void abp_diff_schemas(abp_diff *diff, abp_diff_budget *budget, const char *place,
                      abp_diff_pair pair)
{
    abp_arena_reset(&budget->scratch);
    comparison c = {diff, pair.rule, place, .search = abp_search_new(&budget->scratch, 0)};
    bool is_parsed = parse(&c, pair.before, &c.before) && parse(&c, pair.after, &c.after);
    if (is_parsed)
        compare(&c, budget, (edit){pair.before, pair.after});
    diff->changes.arena->exhausted |= !is_parsed || budget->scratch.exhausted;
}
