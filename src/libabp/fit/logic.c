#include "fit/steps.h"

#include "rules/portability.h"

static abp_board *board_of(abp_piece *p)
{
    return &p->attempt->board;
}

static void demand(abp_piece *p, const abp_sketch *also)
{
    p->sketch = *abp_meet(board_of(p), &p->sketch, also);
}

/* The value of a word that is still to do and has room below it. It is then done. */
static const abp_json *take(abp_piece *p, abp_word word)
{
    const abp_json *value = abp_has_room(p) ? abp_pending(p, word) : NULL;
    if (value)
        abp_mark_done(p, word);
    return value;
}

void abp_mend_all_of(abp_piece *p)
{
    abp_index parts = abp_read_all_below(p, take(p, ABP_WORD_ALL_OF));
    ABP_ENTRIES (part, parts)
        demand(p, part->value);
}

/* Branches are told apart more easily within the type that their schema has. */
static abp_index read_branches(abp_piece *p, const abp_json *list)
{
    abp_index branches = abp_read_all_below(p, list);
    for (size_t i = 0; p->sketch.types == ABP_TYPE(OBJECT) && i < branches.count; i++) {
        abp_sketch branch = *(const abp_sketch *)branches.entries[i].value;
        branch.types &= branch.reference ? ABP_ANY_TYPE : ABP_TYPE(OBJECT);
        branches.entries[i].value = abp_sketch_copy(abp_piece_arena(p), &branch);
    }
    return branches;
}

/* A oneOf with a widened branch could refuse what now fits two, so it becomes a union. */
static void mend_union(abp_piece *p, abp_word word)
{
    const abp_json *list = take(p, word);
    if (!list)
        return;
    abp_mark before = abp_mark_now(p->attempt);
    abp_index branches = read_branches(p, list);
    bool may_stay = word == ABP_WORD_ONE_OF && abp_is_exact_since(p->attempt, before);
    abp_union any = abp_unite(board_of(p), &branches, p->attempt->room.negates && !may_stay);
    if (may_stay && any.overlaps) {
        demand(p, abp_one_of(abp_piece_arena(p), branches));
        return;
    }
    demand(p, any.sketch);
    if (any.is_loose || (word == ABP_WORD_ONE_OF && any.overlaps))
        abp_lose(p, word, NULL, ABP_LOST_OVERLAP);
}

void abp_mend_unions(abp_piece *p)
{
    mend_union(p, ABP_WORD_ONE_OF);
    mend_union(p, ABP_WORD_ANY_OF);
}

static bool has_mistake_since(const abp_attempt *a, abp_mark mark)
{
    const abp_loss *losses = (const void *)a->losses.data;
    for (size_t i = mark.losses / sizeof *losses; i < a->losses.size / sizeof *losses; i++)
        if (abp_loss_is_mistake(&losses[i]))
            return true;
    return false;
}

/* A schema that is to be negated, which needs it exact. NULL, with the word lost, if it is not. */
static const abp_sketch *read_condition(abp_piece *p, abp_word word)
{
    const abp_json *schema = take(p, word);
    if (!schema)
        return NULL;
    abp_mark before = abp_mark_now(p->attempt);
    const abp_sketch *condition = abp_read_below(p, schema);
    bool is_exact = abp_is_exact_since(p->attempt, before);
    if (is_exact && (p->attempt->room.negates || abp_sketch_is_type(condition)))
        return condition;
    if (!has_mistake_since(p->attempt, before))
        abp_go_back(p->attempt, before);
    abp_lose(p, word, NULL, is_exact ? ABP_LOST_ROOM : ABP_LOST_CONDITION);
    return NULL;
}

void abp_mend_not(abp_piece *p)
{
    const abp_sketch *refused = read_condition(p, ABP_WORD_NOT);
    if (refused)
        demand(p, abp_negate(board_of(p), refused));
}

void abp_mend_if(abp_piece *p)
{
    const abp_sketch *condition = read_condition(p, ABP_WORD_IF);
    if (!condition)
        return;
    abp_board *board = board_of(p);
    const abp_sketch *then = abp_read_below(p, p->words[ABP_WORD_THEN]);
    const abp_sketch *otherwise = abp_read_below(p, p->words[ABP_WORD_ELSE]);
    demand(p, abp_one_of_two(board, abp_meet(board, condition, then),
                             abp_meet(board, abp_negate(board, condition), otherwise)));
}

/* Either the member is absent, or the value is an object that has it and meets its needs. */
static void mend_dependency(abp_piece *p, abp_word word, const abp_json *needs)
{
    abp_arena *arena = abp_piece_arena(p);
    abp_span name = abp_json_name(needs);
    abp_sketch absent = abp_anything;
    abp_sketch present = abp_anything;
    abp_sketch names = abp_anything;
    absent.properties.arena = present.required.arena = arena;
    abp_index_add(&absent.properties, name, &abp_nothing);
    abp_index_add(&present.required, name, NULL);
    present.types = ABP_TYPE(OBJECT);
    bool is_list = needs->type == ABP_JSON_ARRAY && word != ABP_WORD_DEPENDENT_SCHEMAS;
    if (is_list)
        names.required = abp_required_names(p, word, needs);
    const abp_sketch *met =
        abp_meet(board_of(p), &present, is_list ? &names : abp_read_below(p, needs));
    demand(p, abp_one_of_two(board_of(p), abp_sketch_copy(arena, &absent),
                             abp_sketch_copy(arena, met)));
}

void abp_mend_dependencies(abp_piece *p)
{
    static const abp_word words[] = {ABP_WORD_DEPENDENCIES, ABP_WORD_DEPENDENT_REQUIRED,
                                     ABP_WORD_DEPENDENT_SCHEMAS};
    for (size_t i = 0; p->attempt->room.negates && i < ABP_COUNT(words); i++) {
        ABP_JSON_EACH (needs, take(p, words[i])) {
            if (abp_is_overfull(p->attempt))
                return;
            abp_span name = abp_json_name(needs);
            if (abp_can_name(p, name) && !abp_portability_value_fault(name, ABP_LENIENT))
                mend_dependency(p, words[i], needs);
            else
                abp_lose(p, words[i], needs, ABP_LOST_REQUIREMENT);
        }
    }
}
