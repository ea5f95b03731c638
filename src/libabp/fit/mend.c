#include "fit/steps.h"

#include "base/utf8.h"
#include "rules/portability.h"
#include "json/limits.h"

enum { LONGEST_OUTLINED = 100000, STEPS_FOR_A_BYTE = 4 }; /* of a list of values */

/* ---- Values ---- */

static void stretch(abp_sketch *outline, abp_measure measure, double value)
{
    outline->limits[ABP_LEAST(measure)] = fmin(outline->limits[ABP_LEAST(measure)], value);
    outline->limits[ABP_MOST(measure)] = fmax(outline->limits[ABP_MOST(measure)], value);
}

static void outline_value(abp_sketch *outline, const abp_json *value)
{
    outline->types |= value->integer ? ABP_INTEGERS : abp_types_like(value);
    if (value->type == ABP_JSON_NUMBER)
        stretch(outline, ABP_AMOUNT, abp_json_number(value));
    else if (value->type == ABP_JSON_STRING)
        stretch(outline, ABP_LENGTH, (double)abp_utf8_count(abp_json_text(value)));
    else if (value->type == ABP_JSON_ARRAY)
        stretch(outline, ABP_ITEM_COUNT, value->size);
}

/* Values that cannot be listed keep their types and sizes. */
void abp_mend_values(abp_piece *p)
{
    for (abp_word word = ABP_WORD_ENUM; word <= ABP_WORD_CONST; word++) {
        const abp_json *listed = abp_pending(p, word);
        if (!listed)
            continue;
        if (listed->length > LONGEST_OUTLINED ||
            !abp_spend(&p->attempt->board.work, (size_t)listed->length * STEPS_FOR_A_BYTE)) {
            abp_lose(p, word, NULL, ABP_LOST_ROOM);
            continue;
        }
        abp_sketch outline = abp_nothing;
        for (const abp_json *value = listed + (word == ABP_WORD_ENUM);
             value != abp_json_next(listed); value = abp_json_next(value))
            outline_value(&outline, value);
        p->sketch = *abp_meet(&p->attempt->board, &p->sketch, &outline);
        abp_lose(p, word, NULL,
                 listed->extent > p->attempt->room.largest_value ? ABP_LOST_ROOM : ABP_LOST_VALUES);
    }
}

/* Past 2^53 the bound may have been rounded, and the double that it became may be allowed. */
static void mend_exclusive(abp_piece *p, unsigned side)
{
    abp_word word = ABP_WORD_EXCLUSIVE_MINIMUM + side;
    const abp_json *bound = abp_pending(p, word);
    if (abp_json_is(bound, ABP_JSON_BOOLEAN)) /* draft-04, and so OpenAPI 3.0 */
        bound = abp_json_is_true(bound) ? p->words[ABP_WORD_MINIMUM + side] : NULL;
    abp_mark_done(p, word);
    if (!bound)
        return;
    double edge = abp_json_number(bound);
    if (fabs(edge) > (double)ABP_MAX_INTEGER)
        abp_lose(p, word, NULL, ABP_LOST_EDGE);
    else if (p->sketch.types & ABP_TYPE(NUMBER))
        edge = nextafter(edge, side ? -INFINITY : INFINITY);
    else
        edge = side ? ceil(edge) - 1 : floor(edge) + 1;
    abp_tighten(&p->sketch, side, edge);
}

/* A limit that could not be copied is an integer that no double holds. The nearest one does. */
static void round_limits(abp_piece *p)
{
    for (unsigned i = 0; i < ABP_SKETCH_LIMITS; i++) {
        const abp_json *limit = abp_pending(p, ABP_WORD_MINIMUM + i);
        if (limit)
            abp_tighten(&p->sketch, i, abp_json_number(limit));
        abp_mark_done(p, ABP_WORD_MINIMUM + i);
    }
}

void abp_mend_numbers(abp_piece *p)
{
    round_limits(p);
    double step = abp_json_number(p->words[ABP_WORD_MULTIPLE_OF]);
    if (step >= 1 && step == floor(step))
        p->sketch.types &= ~ABP_TYPE(NUMBER);
    if (step == 1)
        abp_mark_done(p, ABP_WORD_MULTIPLE_OF);
    mend_exclusive(p, 0);
    mend_exclusive(p, 1);
}

/* ---- Members ---- */

abp_index abp_required_names(abp_piece *p, abp_word word, const abp_json *names)
{
    abp_index required = {.arena = abp_piece_arena(p)};
    size_t looked = 0;
    ABP_JSON_EACH (name, names) {
        abp_span text = abp_json_text(name);
        if (++looked > p->attempt->room.largest_value) {
            abp_lose(p, word, names, ABP_LOST_ROOM);
            break;
        }
        if (text.size > abp_protocol_limits.most[ABP_LIMIT_KEY] ||
            abp_portability_value_fault(text, ABP_LENIENT))
            abp_lose(p, word, name, ABP_LOST_REQUIREMENT);
        else if (!abp_has_key(&required, text))
            abp_index_add(&required, text, NULL);
    }
    return required;
}

void abp_mend_required(abp_piece *p)
{
    if (abp_pending(p, ABP_WORD_REQUIRED))
        p->sketch.required = abp_required_names(p, ABP_WORD_REQUIRED, p->words[ABP_WORD_REQUIRED]);
    abp_mark_done(p, ABP_WORD_REQUIRED);
}

static const abp_sketch *unite(abp_piece *p, const abp_index *options)
{
    return abp_unite(&p->attempt->board, options, false).sketch;
}

/* additionalProperties now meets the members that lost their entry or their pattern too. */
void abp_mend_others(abp_piece *p)
{
    const abp_json *others = abp_pending(p, ABP_WORD_ADDITIONAL_PROPERTIES);
    const abp_json *patterns = abp_pending(p, ABP_WORD_PATTERN_PROPERTIES);
    if (!others || !abp_has_room(p) || abp_pending(p, ABP_WORD_PROPERTIES))
        return;
    abp_index options = abp_read_all_below(p, patterns);
    ABP_JSON_EACH (property, p->words[ABP_WORD_PROPERTIES])
        if (!abp_can_name(p, abp_json_name(property)))
            abp_index_add(&options, ABP_NO_SPAN, abp_read_below(p, property));
    abp_index_add(&options, ABP_NO_SPAN, abp_read_below(p, others));
    p->sketch.others = unite(p, &options);
    abp_mark_done(p, ABP_WORD_ADDITIONAL_PROPERTIES);
    if (patterns)
        abp_lose(p, ABP_WORD_PATTERN_PROPERTIES, NULL, ABP_LOST_PATTERNS);
}

/* ---- Items ---- */

/* Draft-07 has no prefixItems, and what is made here covers that reading too. */
void abp_mend_tuple(abp_piece *p)
{
    bool is_old = abp_json_is(p->words[ABP_WORD_ITEMS], ABP_JSON_ARRAY);
    abp_word word = is_old ? ABP_WORD_ITEMS : ABP_WORD_PREFIX_ITEMS;
    const abp_json *first = p->words[word];
    if (!first)
        return;
    abp_mark_done(p, ABP_WORD_ITEMS);
    if (!abp_has_room(p) || (is_old && p->words[ABP_WORD_PREFIX_ITEMS])) {
        abp_lose(p, word, NULL, ABP_LOST_ROOM);
        return;
    }
    const abp_sketch *rest =
        abp_read_below(p, p->words[is_old ? ABP_WORD_ADDITIONAL_ITEMS : ABP_WORD_ITEMS]);
    if (!rest->types)
        abp_tighten(&p->sketch, ABP_MOST(ABP_ITEM_COUNT), first->size);
    abp_index options = abp_read_all_below(p, first);
    bool has_no_rest = is_old && p->sketch.limits[ABP_MOST(ABP_ITEM_COUNT)] <= first->size;
    if (!has_no_rest)
        abp_index_add(&options, ABP_NO_SPAN, rest);
    p->sketch.items = unite(p, &options);
    abp_lose(p, word, NULL, ABP_LOST_POSITIONS);
}
