/* And, or and not, on sketches. Once the board's work has run out, what they give means nothing. */
#ifndef ABP_FIT_ALGEBRA_H
#define ABP_FIT_ALGEBRA_H

#include "fit/sketch.h"
#include "meaning/find.h"

typedef struct abp_board {
    abp_work work;
    size_t depth;
    abp_search proofs; /* when its own steps run out, less is proved, and all stays right */
} abp_board;

/* Accepts exactly what both do. NULL is anything. */
const abp_sketch *abp_meet(abp_board *board, const abp_sketch *a, const abp_sketch *b);

/* One sketch without branches that accepts what either does, and perhaps more. */
const abp_sketch *abp_cover(abp_board *board, const abp_sketch *a, const abp_sketch *b);

/* Accepts exactly what `sketch` refuses. */
const abp_sketch *abp_negate(abp_board *board, const abp_sketch *sketch);

/* Accepts what exactly one of the two does. */
const abp_sketch *abp_one_of_two(abp_board *board, const abp_sketch *a, const abp_sketch *b);

typedef struct abp_union {
    const abp_sketch *sketch;
    bool overlaps; /* a value may fit two of the options */
    bool is_loose; /* it may accept a value that fits none */
} abp_union;

/*
 * Accepts what any of the options does. Where two overlap, one is told to exclude the other if
 * `negates`; otherwise one sketch covers them both.
 */
abp_union abp_unite(abp_board *board, const abp_index *options, bool negates);

/* ---- For those ---- */

/* The same schema with no reference at its top. */
const abp_sketch *abp_unfold(abp_board *board, const abp_sketch *sketch);

/* Pays for a sketch, and for the lists of `a` and `b` meeting. False if that is too much or too
 * deep. */
bool abp_board_enter(abp_board *board, const abp_sketch *a, const abp_sketch *b);

/* Ends what abp_board_enter() began, and keeps its outcome. */
const abp_sketch *abp_board_leave(abp_board *board, const abp_sketch *made);

typedef const abp_sketch *abp_operation(abp_board *board, const abp_sketch *a, const abp_sketch *b);

/* Sets `properties` and `others` by an operation on what `a` and `b` say of each member. */
void abp_combine_members(abp_board *board, const abp_sketch *a, const abp_sketch *b,
                         abp_operation *operation, abp_sketch *into);

/* The keys of `a` that `b` has too, and those that either has. */
abp_index abp_keys_of_both(abp_arena *arena, const abp_index *a, const abp_index *b);
abp_index abp_keys_of_either(abp_arena *arena, const abp_index *a, const abp_index *b);

#endif
