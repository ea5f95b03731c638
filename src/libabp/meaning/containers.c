/*
 * An array or an object for each way in which one can meet a scope.
 *
 * Containers are built a child at a time, from the classes of that child. Those that leave each
 * term with the same fit are one state, for which the smallest stands. First come the slots that
 * terms name, and then further children, for as long as they lead to a new state.
 */
#include "meaning/scope.h"

#include <math.h>

typedef struct build {
    abp_scope *scope;
    abp_json_type type;
    abp_table states; /* from the fits to an abp_sample */
    size_t turn;      /* how many slots are behind */

    /* By position in the scope. */
    size_t *last_turns; /* after which nothing can break that term; SIZE_MAX for never */
    abp_slot *demands;  /* on the child at hand */
    abp_term **asked;   /* room for the terms of those */
} build;

static const abp_content *content_of(const build *b, size_t position)
{
    const abp_term_form *form = &b->scope->terms.at[position]->form;
    return b->type == ABP_JSON_ARRAY ? &form->items : &form->members;
}

static bool is_going(const build *b, const abp_record *state)
{
    return state && abp_spend(b->scope->work, b->scope->terms.count);
}

/* ---- From state to state ---- */

/* Takes the container whose fits are in the scope as a state, unless its class is known already. */
static void reach(build *b, const abp_sample *sample)
{
    abp_scope *scope = b->scope;
    for (size_t i = 0; i < scope->terms.count; i++)
        if (scope->fits[i] == ABP_OPEN && b->turn >= b->last_turns[i])
            scope->fits[i] = ABP_TRUE;
    if (!abp_scope_settle(scope, sample))
        abp_sample_offer(scope->work,
                         abp_table_put(scope->work, &b->states, scope->fits, scope->terms.count),
                         sample);
}

static void leave_out(build *b, const abp_record *state)
{
    for (size_t i = 0; i < b->scope->terms.count; i++)
        b->scope->fits[i] = b->demands[i].is_required ? ABP_FALSE : (uint8_t)state->key.data[i];
    reach(b, state->value);
}

static void add_child(build *b, const abp_record *state, const abp_record *name)
{
    abp_scope *scope = b->scope;
    const uint8_t *fits = (const uint8_t *)state->key.data;
    const abp_sample *start = state->value;
    for (size_t i = 0; i < scope->terms.count; i++)
        b->asked[i] = fits[i] == ABP_OPEN ? b->demands[i].term : NULL;
    const abp_classes *classes = abp_classes_of(scope->search, b->asked, scope->terms.count);
    for (const abp_record *one = classes ? classes->table.first : NULL; is_going(b, one);
         one = one->next) {
        abp_sample longer = abp_sample_with(start, name, abp_class_recall(classes, one));
        for (size_t i = 0; i < scope->terms.count; i++) {
            const abp_term *term = fits[i] == ABP_OPEN ? b->demands[i].term : NULL;
            scope->fits[i] = term && term->truth == ABP_FALSE ? ABP_FALSE : fits[i];
        }
        reach(b, &longer);
    }
}

/* Classes a state's container as one that has no further kind of child. */
static void finish(const build *b, const abp_record *state, const abp_sample *sample)
{
    abp_scope *scope = b->scope;
    for (size_t i = 0; i < scope->terms.count; i++) {
        bool fits = state->key.data[i] != ABP_FALSE &&
                    (b->type != ABP_JSON_ARRAY ||
                     abp_term_admits(scope->terms.at[i], ABP_ITEM_COUNT, sample->measure));
        scope->fits[i] = fits ? ABP_TRUE : ABP_FALSE;
    }
    abp_scope_settle(scope, sample);
}

/* Sets the demands on the item of this turn, or on the member of this name, or of none. */
static void turn_to(build *b, const abp_record *name)
{
    for (size_t i = 0; i < b->scope->terms.count; i++) {
        const abp_content *content = content_of(b, i);
        size_t at = b->type == ABP_JSON_ARRAY ? b->turn : 0;
        while (b->type == ABP_JSON_OBJECT && at < content->slots.count &&
               content->slots.at[at].name != name)
            at++;
        b->demands[i] =
            at < content->slots.count ? content->slots.at[at] : (abp_slot){.term = content->rest};
        abp_spend(b->scope->work, 1 + (b->type == ABP_JSON_OBJECT ? at : 0));
    }
    b->turn++;
}

/* The states so far, which the next slot's take the place of. */
static const abp_record *take_states(build *b)
{
    const abp_record *first = b->states.first;
    b->states = (abp_table){0};
    return first;
}

/* False if the work has run out. */
static bool prepare(build *b)
{
    abp_scope *scope = b->scope;
    b->last_turns = abp_work_array(scope->work, scope->terms.count, sizeof *b->last_turns);
    b->demands = abp_work_array(scope->work, scope->terms.count, sizeof *b->demands);
    b->asked = abp_work_array(scope->work, scope->terms.count, sizeof(abp_term *));
    if (!b->last_turns || !b->demands || !b->asked)
        return false;
    for (size_t i = 0; i < scope->terms.count; i++) {
        const abp_term *term = scope->terms.at[i];
        bool is_counted = b->type == ABP_JSON_ARRAY && (term->form.least[ABP_ITEM_COUNT] > 0 ||
                                                        term->form.most[ABP_ITEM_COUNT] < INFINITY);
        b->last_turns[i] = is_counted || content_of(b, i)->rest ? SIZE_MAX : 0;
        scope->fits[i] = term->form.types >> b->type & 1 ? ABP_OPEN : ABP_FALSE;
    }
    return true;
}

static void begin(build *b)
{
    reach(b, &(abp_sample){b->type, .size = (double)strlen("[]")});
}

/* ---- Arrays ---- */

/* Past the slots, repeating the last item changes only the count. Shorter states come first. */
static void add_further_items(build *b)
{
    abp_points counts = b->states.first ? abp_points_of(b->scope, ABP_ITEM_COUNT) : (abp_points){0};
    for (const abp_record *state = b->states.first; is_going(b, state); state = state->next) {
        const abp_sample *array = state->value;
        finish(b, state, array);
        for (size_t i = 0; i < counts.count && is_going(b, state); i++) {
            abp_sample filled = abp_sample_filled(array, counts.at[i]);
            if (filled.measure > array->measure)
                finish(b, state, &filled);
        }
        add_child(b, state, NULL);
    }
}

void abp_offer_arrays(abp_scope *scope)
{
    build b = {scope, .type = ABP_JSON_ARRAY};
    size_t slots = 0;
    if (!prepare(&b))
        return;
    for (size_t i = 0; i < scope->terms.count; i++)
        slots = content_of(&b, i)->slots.count > slots ? content_of(&b, i)->slots.count : slots;
    for (begin(&b); b.turn <= slots && is_going(&b, b.states.first);) {
        turn_to(&b, NULL);
        for (const abp_record *state = take_states(&b); is_going(&b, state); state = state->next) {
            finish(&b, state, state->value);
            add_child(&b, state, NULL);
        }
    }
    add_further_items(&b);
}

/* ---- Objects ---- */

typedef struct member {
    const abp_record *name;
    size_t strength; /* as a tag, in all the terms that name it */
    size_t turn;
} member;

static member *member_named(const build *b, abp_table *members, const abp_record *name)
{
    abp_work *work = b->scope->work;
    abp_record *record = abp_table_put(work, members, &name, sizeof(const abp_record *));
    if (record && !record->value)
        record->value = abp_work_array(work, 1, sizeof(member));
    member *found = record ? record->value : NULL;
    if (found)
        found->name = name;
    return found;
}

/* Returns how many members the terms name. */
static size_t collect_members(const build *b, abp_table *members)
{
    for (size_t i = 0; i < b->scope->terms.count; i++) {
        abp_slots slots = content_of(b, i)->slots;
        for (size_t k = 0; k < slots.count; k++) {
            member *m = member_named(b, members, slots.at[k].name);
            if (!m)
                return 0;
            m->strength += slots.at[k].term ? slots.at[k].term->as_tag : ABP_NO_TAG;
        }
    }
    size_t count = 0;
    for (const abp_record *record = members->first; record; record = record->next)
        count++;
    return count;
}

/* The tag of a union goes first, since each of its values leaves only one branch open. */
static member **plan_members(build *b, size_t *count)
{
    abp_table members = {0};
    *count = collect_members(b, &members);
    member **order = abp_work_array(b->scope->work, *count, sizeof(member *));
    if (!order)
        return NULL;
    size_t placed = 0;
    for (const abp_record *record = members.first; record; record = record->next) {
        member *m = record->value;
        size_t at = placed++;
        for (; at && order[at - 1]->strength < m->strength; at--)
            order[at] = order[at - 1];
        order[at] = m;
        abp_spend(b->scope->work, placed - at);
    }
    for (size_t i = 0; i < placed; i++)
        order[i]->turn = i + 1;
    for (size_t i = 0; i < b->scope->terms.count; i++) {
        abp_slots slots = content_of(b, i)->slots;
        for (size_t k = 0; k < slots.count; k++) {
            const member *m = member_named(b, &members, slots.at[k].name);
            b->last_turns[i] = m && m->turn > b->last_turns[i] ? m->turn : b->last_turns[i];
        }
    }
    return order;
}

void abp_offer_objects(abp_scope *scope)
{
    build b = {scope, .type = ABP_JSON_OBJECT};
    size_t count = 0;
    member **order = prepare(&b) ? plan_members(&b, &count) : NULL;
    if (!order)
        return;
    for (begin(&b); b.turn < count && is_going(&b, b.states.first);) {
        const abp_record *name = order[b.turn]->name;
        turn_to(&b, name);
        for (const abp_record *state = take_states(&b); is_going(&b, state); state = state->next) {
            leave_out(&b, state);
            add_child(&b, state, name);
        }
    }
    turn_to(&b, NULL);
    for (const abp_record *state = b.states.first; is_going(&b, state); state = state->next) {
        finish(&b, state, state->value);
        add_child(&b, state, NULL);
    }
}
