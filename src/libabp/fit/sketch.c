#include "fit/sketch.h"

const abp_sketch abp_anything = {ABP_ANY_TYPE, .limits = {NAN, NAN, NAN, NAN, NAN, NAN}};
const abp_sketch abp_nothing = {0, .limits = {NAN, NAN, NAN, NAN, NAN, NAN}};

bool abp_has_key(const abp_index *index, abp_span key)
{
    ABP_ENTRIES (entry, *index)
        if (abp_span_equal(entry->key, key))
            return true;
    return false;
}

const abp_sketch *abp_sketch_copy(abp_arena *arena, const abp_sketch *sketch)
{
    abp_sketch *copy = abp_arena_alloc(arena, sizeof *copy);
    if (!copy)
        return &abp_anything;
    *copy = *sketch;
    return copy;
}

const abp_sketch *abp_one_of(abp_arena *arena, abp_index branches)
{
    abp_sketch choice = abp_anything;
    choice.branches = branches;
    return abp_sketch_copy(arena, &choice);
}

void abp_tighten(abp_sketch *sketch, size_t limit, double value)
{
    sketch->limits[limit] = (limit % 2 ? fmin : fmax)(sketch->limits[limit], value);
}

bool abp_sketch_has_details(const abp_sketch *sketch)
{
    for (size_t i = 0; i < ABP_SKETCH_LIMITS; i++)
        if (!isnan(sketch->limits[i]))
            return true;
    return abp_is_given(&sketch->required) || abp_is_given(&sketch->properties) || sketch->others ||
           sketch->items || abp_is_given(&sketch->branches);
}

bool abp_sketch_is_type(const abp_sketch *sketch)
{
    return !sketch->reference && !abp_sketch_listed(sketch) && !abp_sketch_has_details(sketch);
}

const abp_sketch *abp_sketch_resolve(const abp_sketch *sketch)
{
    while (sketch && sketch->reference && sketch->types == ABP_ANY_TYPE &&
           !abp_sketch_listed(sketch) && !abp_sketch_has_details(sketch))
        sketch = sketch->reference->sketch;
    return sketch ? sketch : &abp_anything;
}

const abp_index *abp_sketch_listed(const abp_sketch *sketch)
{
    if (abp_is_given(&sketch->constant))
        return &sketch->constant;
    return abp_is_given(&sketch->choices) ? &sketch->choices : NULL;
}

static const abp_sketch *property(const abp_sketch *sketch, abp_span name)
{
    const abp_entry *entry = abp_index_find(&sketch->properties, name);
    return entry ? entry->value : NULL;
}

const abp_sketch *abp_sketch_member(const abp_sketch *sketch, abp_span name)
{
    const abp_sketch *own = property(sketch, name);
    if (own)
        return own;
    return sketch->others ? sketch->others : &abp_anything;
}

/* ---- Disjointness at sight. Mapping 1 of source seals depends on every answer. ---- */

static unsigned possible_types(const abp_sketch *sketch)
{
    const abp_index *listed = abp_sketch_listed(sketch);
    if (!listed)
        return sketch->types;
    unsigned types = 0;
    ABP_ENTRIES (choice, *listed)
        types |= abp_types_like(choice->value);
    return types & sketch->types;
}

static bool list_other_values(const abp_index *a, const abp_index *b)
{
    if (!a || !b)
        return false;
    ABP_ENTRIES (choice, *a)
        if (abp_has_key(b, choice->key))
            return false;
    return true;
}

static bool differ_plainly(const abp_sketch *a, const abp_sketch *b)
{
    return !(possible_types(a) & possible_types(b)) ||
           list_other_values(abp_sketch_listed(a), abp_sketch_listed(b));
}

/* Whether `a` requires a property, for which the two allow no value in common. */
static bool differ_by_tag(const abp_sketch *a, const abp_sketch *b)
{
    ABP_ENTRIES (name, a->required)
        if (differ_plainly(abp_sketch_resolve(property(a, name->key)),
                           abp_sketch_resolve(property(b, name->key))))
            return true;
    return false;
}

bool abp_plainly_disjoint(const abp_sketch *a, const abp_sketch *b)
{
    a = abp_sketch_resolve(a);
    b = abp_sketch_resolve(b);
    return differ_plainly(a, b) || ((possible_types(a) & possible_types(b)) == ABP_TYPE(OBJECT) &&
                                    (differ_by_tag(a, b) || differ_by_tag(b, a)));
}
