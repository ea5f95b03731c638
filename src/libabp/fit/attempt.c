#include "fit/attempt.h"

#include "fit/pen.h"
#include "rules/portability.h"

enum { LONGEST_NAME = 64 }; /* under $defs */

bool abp_is_overfull(const abp_attempt *a)
{
    return a->schemas > a->book->most_schemas || a->bytes > a->book->most_bytes ||
           !a->board.work.steps || a->board.work.arena->exhausted;
}

abp_mark abp_mark_now(const abp_attempt *a)
{
    return (abp_mark){a->definitions.count, a->losses.size, a->loosenings};
}

void abp_go_back(abp_attempt *a, abp_mark mark)
{
    a->definitions.count = mark.definitions;
    a->losses.size = mark.losses;
    a->loosenings = mark.loosenings;
}

void abp_lose(abp_piece *p, abp_word word, const abp_json *at, abp_loss_reason reason)
{
    abp_loss loss = {at ? at : p->words[word], word, reason};
    abp_buffer_add(&p->attempt->losses, &loss, sizeof loss);
    p->attempt->loosenings += reason != ABP_LOST_UNKNOWN;
    if (!at)
        abp_mark_done(p, word);
}

/* ---- A schema ---- */

static void find_words(abp_piece *p)
{
    if (!p->from || abp_json_is_true(p->from))
        return;
    bool is_object = p->from->type == ABP_JSON_OBJECT;
    if (!is_object || p->from->size > p->attempt->book->most_members) {
        abp_lose(p, ABP_WORD_TYPE, p->from, is_object ? ABP_LOST_ROOM : ABP_LOST_MALFORMED);
        p->from = NULL;
    }
    ABP_JSON_EACH (member, p->from) {
        abp_word word = abp_word_of(abp_json_name(member));
        if (word != ABP_NO_WORD)
            p->words[word] = member;
    }
}

/* A piece is too large for the stack of a small thread, which may have to hold one for each level.
 */
static const abp_sketch *read_schema(abp_attempt *a, const abp_json *schema, int levels,
                                     size_t round)
{
    a->schemas++;
    if (abp_json_is(schema, ABP_JSON_BOOLEAN) && !abp_json_is_true(schema))
        return &abp_nothing;
    abp_piece *p = abp_is_overfull(a) ? NULL : abp_arena_alloc(a->board.work.arena, sizeof *p);
    if (!p)
        return &abp_anything;
    *p = (abp_piece){a, schema, levels, round, .sketch = abp_anything};
    find_words(p);
    for (abp_step *const *step = a->book->steps; *step; step++)
        (*step)(p);
    for (abp_word word = 0; word < a->book->rules; word++)
        if (abp_pending(p, word))
            abp_lose(p, word, NULL, ABP_LOST_UNSAYABLE);
    return &p->sketch;
}

static const abp_sketch *read_below(abp_piece *p, const abp_json *schema, size_t round)
{
    p->attempt->room.spare -= p->levels <= 0 && p->attempt->room.spare;
    return read_schema(p->attempt, schema, p->levels - 1, round);
}

const abp_sketch *abp_read_below(abp_piece *p, const abp_json *schema)
{
    return schema ? read_below(p, schema, p->round) : &abp_anything;
}

abp_index abp_read_all_below(abp_piece *p, const abp_json *schemas)
{
    abp_index sketches = {.arena = abp_piece_arena(p)};
    ABP_JSON_EACH (schema, schemas) {
        if (abp_is_overfull(p->attempt))
            break;
        abp_index_add(&sketches, ABP_NO_SPAN, abp_read_below(p, schema));
    }
    return sketches;
}

const abp_json *abp_attempt_run(abp_attempt *a, const abp_json *schema)
{
    abp_arena *arena = a->board.work.arena;
    a->definitions.arena = a->losses.arena = arena;
    const abp_sketch *sketch = read_schema(a, schema, a->room.levels, 0);
    abp_pen pen = {.out.arena = arena, .used.arena = arena};
    return abp_is_overfull(a) ? NULL : abp_sketch_write(&pen, sketch).root;
}

/* ---- Definitions ---- */

/* The target's own name if it is a plain one that is free, and otherwise a number. */
static abp_span name_definition(const abp_attempt *a, const abp_json *target)
{
    abp_span name = abp_json_name(target);
    bool is_plain = name.size && name.size <= LONGEST_NAME && abp_is_letter(name.data[0]) &&
                    !abp_portability_name_fault(name);
    for (size_t i = 0; is_plain && i < name.size; i++)
        is_plain = abp_is_alphanumeric(name.data[i]) || name.data[i] == '_';
    return is_plain && !abp_has_key(&a->definitions, name)
               ? name
               : abp_span_of(abp_format(a->board.work.arena, "%zu", a->definitions.count));
}

static const abp_definition *find_definition(const abp_attempt *a, const abp_json *target,
                                             size_t round)
{
    ABP_ENTRIES (entry, a->definitions) {
        const abp_definition *known = entry->value;
        if (known->target == target && known->round == round)
            return known;
    }
    return NULL;
}

/* The dialect has no recursion. A target that is still being read is read anew in the next round.
 */
const abp_definition *abp_define(abp_piece *p, const abp_json *target)
{
    abp_attempt *a = p->attempt;
    size_t round = p->round;
    const abp_definition *known = find_definition(a, target, round);
    while (known && !known->sketch && round < a->room.rounds)
        known = find_definition(a, target, ++round);
    if (known) {
        a->loosenings += known->is_loose;
        return known->sketch ? known : NULL;
    }
    abp_definition *made = abp_arena_alloc(abp_piece_arena(p), sizeof *made);
    if (!made)
        return NULL;
    *made = (abp_definition){target, round, .name = name_definition(a, target)};
    abp_index_add(&a->definitions, made->name, made);
    abp_mark before = abp_mark_now(a);
    made->sketch = read_below(p, target, round);
    made->is_loose = !abp_is_exact_since(a, before);
    return made;
}
