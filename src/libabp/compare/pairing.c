#include "compare/pairing.h"

#include "json/canonical.h"
#include "json/path.h"

typedef abp_span key_maker(abp_arena *arena, const abp_diff_rule *parent, const abp_json *child);

abp_span abp_diff_key(abp_arena *arena, const abp_diff_rule *parent, const abp_json *child)
{
    if (child->name)
        return abp_json_name(child);
    if (parent->key)
        child = abp_json_at_pointer(child, abp_span_of(parent->key));
    return child->type == ABP_JSON_STRING ? abp_json_text(child) : abp_json_canonical(arena, child);
}

static abp_span kin_of(abp_arena *arena, const abp_diff_rule *parent, const abp_json *child)
{
    (void)arena;
    return abp_json_text(parent->kin(child));
}

typedef struct candidate {
    const abp_json *child;
    bool *is_kept;
    size_t taken; /* in the first of a key: how many with that key are gone */
} candidate;

static const abp_json *take(const abp_index *from, abp_span key)
{
    const abp_entry *first = key.data ? abp_index_find(from, key) : NULL;
    if (!first)
        return NULL;
    const abp_entry *next = first + ((candidate *)first->value)->taken;
    if (next == from->entries + from->count || !abp_span_equal(next->key, key))
        return NULL;
    ((candidate *)first->value)->taken++;
    const candidate *chosen = next->value;
    *chosen->is_kept = true;
    return chosen->child;
}

static void pair_by(abp_arena *arena, abp_diff_pair pair, key_maker *key_of, abp_pairing pairing)
{
    candidate *candidates = abp_arena_array(arena, abp_json_count(pair.before), sizeof *candidates);
    abp_index by_key = abp_index_new(arena, abp_json_count(pair.before));
    size_t i = 0;
    ABP_JSON_EACH (child, candidates ? pair.before : NULL) {
        abp_span key = pairing.is_kept[i] ? ABP_NO_SPAN : key_of(arena, pair.rule, child);
        candidates[i] = (candidate){child, &pairing.is_kept[i], 0};
        if (key.data)
            abp_index_add(&by_key, key, &candidates[i]);
        i++;
    }
    abp_index_sort(&by_key);
    const abp_json **partner = pairing.partners;
    ABP_JSON_EACH (child, pair.after) {
        if (!*partner)
            *partner = take(&by_key, key_of(arena, pair.rule, child));
        partner++;
    }
}

abp_pairing abp_pair_children(abp_arena *arena, abp_diff_pair pair)
{
    abp_pairing pairing = {
        abp_arena_array(arena, abp_json_count(pair.after), sizeof(const abp_json *)),
        abp_arena_array(arena, abp_json_count(pair.before), sizeof(bool))};
    if (!pairing.partners || !pairing.is_kept)
        return (abp_pairing){0};
    pair_by(arena, pair, abp_diff_key, pairing);
    if (pair.rule->kin)
        pair_by(arena, pair, kin_of, pairing);
    return arena->exhausted ? (abp_pairing){0} : pairing;
}
