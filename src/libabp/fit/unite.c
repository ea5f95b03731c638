/* The dialect has only oneOf, so the options of a union must become branches that cannot overlap.
 */
#include "fit/algebra.h"
#include "fit/pen.h"

enum { STEPS_FOR_A_PAIR = 96, STEPS_FOR_A_BYTE = 8 };

typedef struct option {
    const abp_sketch *sketch;
    const abp_schema *schema; /* written when a proof first needs it */
} option;

typedef struct joining {
    abp_board *board;
    bool negates;
    option *options;
    size_t count;
    abp_union outcome;
} joining;

/* ---- What is known of two options ---- */

static const abp_schema *schema_of(abp_board *board, option *o)
{
    abp_work *work = &board->proofs.lexicon.work;
    abp_schema *made = o->schema ? NULL : abp_work_array(work, 1, sizeof *made);
    if (made) {
        abp_pen pen = {.out.arena = work->arena, .used.arena = work->arena};
        *made = abp_sketch_write(&pen, o->sketch);
        abp_spend(work, pen.out.size * STEPS_FOR_A_BYTE);
        o->schema = made;
    }
    return o->schema && o->schema->root ? o->schema : NULL;
}

/* Whether it is proved that no value fits `a` and, as asked, fits or breaks `b`. */
static bool is_never(abp_board *board, option *a, option *b, bool fits_b)
{
    abp_condition conditions[] = {{schema_of(board, a), true}, {schema_of(board, b), fits_b}};
    return conditions[0].schema && conditions[1].schema &&
           abp_spend(&board->proofs.lexicon.work, 0) &&
           abp_find_value(&board->proofs, conditions, 2).answer == ABP_NO_VALUE;
}

/* The most that abp_plainly_disjoint() compares. */
static size_t count_keys(const abp_sketch *sketch)
{
    sketch = abp_sketch_resolve(sketch);
    size_t count = 1 + sketch->choices.count;
    ABP_ENTRIES (name, sketch->required)
        count += 1 + abp_sketch_resolve(abp_sketch_member(sketch, name->key))->choices.count;
    return count;
}

static bool are_disjoint(abp_board *board, option *a, option *b)
{
    return !abp_spend(&board->work,
                      STEPS_FOR_A_PAIR + count_keys(a->sketch) * count_keys(b->sketch)) ||
           abp_plainly_disjoint(a->sketch, b->sketch) || is_never(board, a, b, true);
}

/* Whether it accepts all the values that it lists, and no others. */
static bool is_list(const abp_sketch *sketch)
{
    const abp_index *listed = abp_sketch_listed(sketch);
    if (!listed || abp_sketch_has_details(sketch))
        return abp_sketch_is_type(sketch) && sketch->types == ABP_TYPE(NULL);
    ABP_ENTRIES (choice, *listed)
        if (!abp_json_is_integer(choice->value) ? abp_types_like(choice->value) & ~sketch->types
                                                : !(sketch->types & ABP_INTEGERS))
            return false;
    return listed == &sketch->choices || !abp_is_given(&sketch->choices);
}

/* Whether abp_cover() says just what the two do. A reference stays one, as others may share it. */
static bool merge_exactly(const abp_sketch *a, const abp_sketch *b)
{
    if (a->reference || b->reference || abp_is_given(&a->branches) || abp_is_given(&b->branches))
        return false;
    if (abp_sketch_listed(a) || abp_sketch_listed(b))
        return is_list(a) && is_list(b);
    return !(a->types & b->types);
}

/* ---- Merging ---- */

static bool cover(abp_board *board, option *into, const option *other)
{
    *into = (option){.sketch = abp_cover(board, other->sketch, into->sketch)};
    return true;
}

/* Makes `into` stand for `other` too, if that is exact or cannot be helped. */
static bool take_in(joining *j, option *into, option *other)
{
    bool are_apart = are_disjoint(j->board, other, into);
    j->outcome.overlaps |= !are_apart;
    if (merge_exactly(other->sketch, into->sketch))
        return cover(j->board, into, other);
    if (are_apart)
        return false;
    if (is_never(j->board, into, other, false)) {
        *into = *other;
        return true;
    }
    if (is_never(j->board, other, into, false))
        return true;
    if (j->negates)
        return false;
    j->outcome.is_loose = true;
    return cover(j->board, into, other);
}

/* An option that has grown may meet one that it had passed. */
static void add_option(joining *j, const abp_sketch *sketch)
{
    option added = {.sketch = sketch};
    for (size_t i = 0; i < j->count && abp_spend(&j->board->work, 1);) {
        if (take_in(j, &added, &j->options[i])) {
            j->count--;
            memmove(&j->options[i], &j->options[i + 1], (j->count - i) * sizeof added);
            i = 0;
        } else {
            i++;
        }
    }
    j->options[j->count++] = added;
}

static abp_index keep_apart(joining *j)
{
    abp_index branches = abp_index_new(j->board->work.arena, j->count);
    for (option *o = j->options; o != j->options + j->count; o++) {
        const abp_sketch *branch = o->sketch;
        for (option *earlier = j->options; j->negates && j->outcome.overlaps && earlier != o;
             earlier++)
            if (!are_disjoint(j->board, earlier, o))
                branch = abp_meet(j->board, branch, abp_negate(j->board, earlier->sketch));
        abp_index_add(&branches, ABP_NO_SPAN, branch);
    }
    return branches;
}

abp_union abp_unite(abp_board *board, const abp_index *options, bool negates)
{
    joining j = {board, negates, abp_work_array(&board->work, options->count + 1, sizeof(option)),
                 .outcome.sketch = &abp_nothing};
    if (!j.options)
        return j.outcome;
    ABP_ENTRIES (entry, *options)
        if (abp_sketch_resolve(entry->value)->types)
            add_option(&j, entry->value);
    if (j.count == 1)
        j.outcome.sketch = j.options->sketch;
    else if (j.count)
        j.outcome.sketch = abp_one_of(board->work.arena, keep_apart(&j));
    return j.outcome;
}
