/*
 * The engine that turns a JSON Schema into one of the bounded dialect, which accepts at least as
 * much. An attempt takes each schema object through a list of steps, within some room. The caller
 * chooses the steps, and tries again with less room until the outcome fits.
 *
 * Leaving a keyword out only widens a schema, with three exceptions, which the steps see to:
 * additionalProperties and items then apply to more; two widened branches of a oneOf may overlap;
 * and what is widened under `not` or `if` narrows the whole.
 */
#ifndef ABP_FIT_ATTEMPT_H
#define ABP_FIT_ATTEMPT_H

#include "fit/algebra.h"
#include "fit/word.h"

/* Why the outcome differs from the source. */
typedef enum abp_loss_reason {
    ABP_LOST_UNSAYABLE,
    ABP_LOST_ROOM,
    ABP_LOST_NAME,
    ABP_LOST_REQUIREMENT,
    ABP_LOST_VALUES,
    ABP_LOST_RECURSION,
    ABP_LOST_ELSEWHERE,
    ABP_LOST_LINKS,
    ABP_LOST_DRAFT,
    ABP_LOST_OVERLAP,
    ABP_LOST_CONDITION,
    ABP_LOST_PATTERNS,
    ABP_LOST_POSITIONS,
    ABP_LOST_EDGE,
    ABP_LOST_NULL,
    ABP_LOST_MALFORMED,
    ABP_LOST_DANGLING,
    ABP_LOST_MORE,    /* stands for the losses past a limit on their number */
    ABP_LOST_UNKNOWN, /* a member that is no keyword, which loosens nothing */
} abp_loss_reason;

typedef struct abp_loss {
    const abp_json *at;
    abp_word word;
    abp_loss_reason reason;
} abp_loss;

/* Whether the loss is a mistake in the source, and not a limit of the dialect. */
static inline bool abp_loss_is_mistake(const abp_loss *loss)
{
    return loss->reason == ABP_LOST_MALFORMED || loss->reason == ABP_LOST_DANGLING;
}

typedef struct abp_attempt abp_attempt;

/* One schema object on its way out. */
typedef struct abp_piece {
    abp_attempt *attempt;
    const abp_json *from;
    int levels;   /* that may lie below it */
    size_t round; /* as of a definition */
    const abp_json *words[ABP_NO_WORD];
    uint64_t done; /* the words that a step has kept, or told the loss of */
    abp_sketch sketch;
} abp_piece;

typedef void abp_step(abp_piece *p);

typedef struct abp_rulebook {
    abp_step *const *steps; /* ended by NULL */
    size_t rules;           /* a word before this position is lost unless a step has done it */
    size_t most_schemas;
    size_t most_members; /* of one schema object */
    size_t most_bytes;   /* of the values and names that are copied */

    /* What a piece's $ref names, or NULL; names and numbers that it will not copy. Two may be NULL.
     */
    const abp_json *(*target)(abp_piece *p);
    bool (*shuns_name)(abp_span name);
    bool (*takes_number)(const abp_json *number);
} abp_rulebook;

typedef struct abp_room {
    int levels;           /* of subschemas; a reference is one */
    bool negates;         /* whether oneOf may stand in for `not` */
    size_t spare;         /* how many schemas may lie one level further down */
    size_t largest_value; /* in nodes */
    size_t rounds;        /* how often a recursion is unrolled */
} abp_room;

/* The caller sets the first four, and the rest to zeros. */
struct abp_attempt {
    const abp_rulebook *book;
    void *context; /* the rulebook's own */
    abp_room room;
    abp_board board;

    size_t schemas;        /* entered so far */
    size_t bytes;          /* copied so far */
    abp_index definitions; /* in the order of their beginning */
    abp_buffer losses;     /* of abp_loss */
    size_t loosenings;     /* grows whenever what is being read turns out wider than its source */
};

/* The fitted schema, in the board's arena; NULL if it does not fit. `schema` may be NULL. */
const abp_json *abp_attempt_run(abp_attempt *attempt, const abp_json *schema);

/* ---- For steps ---- */

static inline abp_arena *abp_piece_arena(const abp_piece *p)
{
    return p->attempt->board.work.arena;
}

static inline void abp_mark_done(abp_piece *p, abp_word word)
{
    p->done |= UINT64_C(1) << word;
}

/* The value of a word that no step has done, or NULL. */
static inline const abp_json *abp_pending(const abp_piece *p, abp_word word)
{
    return p->done >> word & 1 ? NULL : p->words[word];
}

static inline bool abp_has_room(const abp_piece *p)
{
    return p->levels > 0 || (p->levels == 0 && p->attempt->room.spare);
}

/* Records a loss at `at`, or with NULL at the word itself, which is then done. */
void abp_lose(abp_piece *p, abp_word word, const abp_json *at, abp_loss_reason reason);

/* Reads a subschema. With NULL that is anything. */
const abp_sketch *abp_read_below(abp_piece *p, const abp_json *schema);

/* The same for a reference's target, which is read once. NULL where a recursion is cut. */
const abp_definition *abp_define(abp_piece *p, const abp_json *target);

/* Reads each child of a container, into an index without keys. */
abp_index abp_read_all_below(abp_piece *p, const abp_json *schemas);

/* How far an attempt had come. Going back forgets all that was read since. */
typedef struct abp_mark {
    size_t definitions;
    size_t losses;
    size_t loosenings;
} abp_mark;

abp_mark abp_mark_now(const abp_attempt *attempt);
void abp_go_back(abp_attempt *attempt, abp_mark mark);

static inline bool abp_is_exact_since(const abp_attempt *attempt, abp_mark mark)
{
    return attempt->loosenings == mark.loosenings;
}

bool abp_is_overfull(const abp_attempt *attempt);

#endif
