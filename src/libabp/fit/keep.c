#include "fit/steps.h"

#include "rules/portability.h"
#include "json/canonical.h"
#include "json/write.h"

enum { VALUE_BYTES = 8192, VALUE_DEPTH = 16 };

static bool is_shunned(const abp_piece *p, abp_span name)
{
    return p->attempt->book->shuns_name && p->attempt->book->shuns_name(name);
}

bool abp_can_name(const abp_piece *p, abp_span name)
{
    return name.size <= abp_protocol_limits.most[ABP_LIMIT_KEY] &&
           !abp_portability_name_fault(name) && !is_shunned(p, name);
}

void abp_keep_types(abp_piece *p)
{
    p->sketch.types = abp_types_named(p->words[ABP_WORD_TYPE]);
    if (abp_json_is_true(p->words[ABP_WORD_NULLABLE]))
        p->sketch.types |= ABP_TYPE(NULL);
    if (p->sketch.types != ABP_ANY_TYPE)
        abp_mark_done(p, ABP_WORD_TYPE);
}

/* ---- Keywords that hold data ---- */

/* Long text is not even written out. */
static bool is_worth_writing(const abp_rulebook *book, const abp_json *value)
{
    size_t bytes = 0;
    for (const abp_json *node = value; node != abp_json_next(value); node++) {
        if (node->type == ABP_JSON_NUMBER && book->takes_number && !book->takes_number(node))
            return false;
        bytes += abp_json_text(node).size + (node == value ? 0 : node->name_size);
    }
    return bytes <= VALUE_BYTES;
}

/* Whether a verifier would accept a value under this word. If so, the word is done. */
static bool copies(abp_piece *p, abp_word word, const abp_json *value)
{
    abp_attempt *a = p->attempt;
    if (!value || value->extent > a->room.largest_value || !is_worth_writing(a->book, value))
        return false;
    abp_span json = abp_json_canonical(abp_piece_arena(p), value);
    abp_buffer alone = {.arena = abp_piece_arena(p)};
    abp_put_open(&alone, '{');
    abp_put_raw(abp_put_name_span(&alone, abp_words[word].spelling), json);
    abp_put_close(&alone, '}');
    abp_limits limits = abp_protocol_limits;
    limits.most[ABP_LIMIT_DEPTH] = VALUE_DEPTH;
    abp_pass pass;
    abp_document parsed;
    abp_pass_init(&pass, abp_piece_arena(p));
    if (json.size > VALUE_BYTES ||
        !abp_json_parse(&pass, abp_buffer_span(&alone), &limits, &parsed) ||
        !abp_schema_check(&pass, parsed.root) ||
        !abp_portability_check(&pass, parsed.root, ABP_LENIENT))
        return false;
    a->bytes += json.size;
    abp_mark_done(p, word);
    return true;
}

/* The values from `first` up to `end`, which lie side by side. */
static abp_index list_values(abp_arena *arena, const abp_json *first, const abp_json *end)
{
    abp_index values = {.arena = arena};
    for (const abp_json *value = first; value != end; value = abp_json_next(value))
        abp_index_add(&values, abp_json_canonical(arena, value), value);
    return values;
}

void abp_keep_values(abp_piece *p)
{
    const abp_json *choices = p->words[ABP_WORD_ENUM];
    const abp_json *only = p->words[ABP_WORD_CONST];
    if (copies(p, ABP_WORD_ENUM, choices))
        p->sketch.choices =
            list_values(abp_piece_arena(p), abp_json_first(choices), abp_json_end(choices));
    if (copies(p, ABP_WORD_CONST, only))
        p->sketch.constant = list_values(abp_piece_arena(p), only, abp_json_end(only));
    for (unsigned i = 0; i < ABP_SKETCH_LIMITS; i++) {
        const abp_json *limit = p->words[ABP_WORD_MINIMUM + i];
        if (!limit && i <= ABP_MOST(ABP_AMOUNT))
            limit = p->words[ABP_WORD_EXCLUSIVE_MINIMUM + i];
        if (copies(p, ABP_WORD_MINIMUM + i, limit))
            p->sketch.limits[i] = abp_json_number(limit);
    }
}

void abp_keep_required(abp_piece *p)
{
    const abp_json *names = p->words[ABP_WORD_REQUIRED];
    if (abp_json_count(names) > p->attempt->room.largest_value)
        return;
    abp_index required = {.arena = abp_piece_arena(p)};
    ABP_JSON_EACH (name, names) {
        if (is_shunned(p, abp_json_text(name)))
            return;
        abp_index_add(&required, abp_json_text(name), NULL);
    }
    if (copies(p, ABP_WORD_REQUIRED, names))
        p->sketch.required = required;
}

/* ---- Keywords that hold schemas ---- */

void abp_keep_reference(abp_piece *p)
{
    if (!p->words[ABP_WORD_REF] || !abp_has_room(p))
        return;
    const abp_json *target = p->attempt->book->target(p);
    if (!target)
        return;
    p->sketch.reference = abp_define(p, target);
    if (p->sketch.reference)
        abp_mark_done(p, ABP_WORD_REF);
    else
        abp_lose(p, ABP_WORD_REF, NULL, ABP_LOST_RECURSION);
}

static const abp_sketch *keep_subschema(abp_piece *p, abp_word word)
{
    const abp_json *schema = abp_pending(p, word);
    if (!abp_has_room(p) || !abp_is_schema(schema))
        return NULL;
    abp_mark_done(p, word);
    return abp_read_below(p, schema);
}

/* Returns whether every property still has its entry. */
static bool keep_entries(abp_piece *p)
{
    const abp_json *properties = p->words[ABP_WORD_PROPERTIES];
    if (!abp_json_is(properties, ABP_JSON_OBJECT) || !abp_has_room(p) ||
        properties->size > p->attempt->book->most_schemas)
        return !properties;
    abp_index sorted = abp_json_index(abp_piece_arena(p), properties);
    abp_index *kept = &p->sketch.properties;
    *kept = abp_index_new(abp_piece_arena(p), sorted.count);
    ABP_ENTRIES (property, sorted) {
        if (!abp_has_room(p))
            return false;
        if (!abp_can_name(p, property->key)) {
            abp_lose(p, ABP_WORD_PROPERTIES, property->value, ABP_LOST_NAME);
            continue;
        }
        p->attempt->bytes += property->key.size;
        abp_index_add(kept, property->key, abp_read_below(p, property->value));
    }
    abp_mark_done(p, ABP_WORD_PROPERTIES);
    return kept->count == properties->size;
}

void abp_keep_properties(abp_piece *p)
{
    if (keep_entries(p) && !p->words[ABP_WORD_PATTERN_PROPERTIES])
        p->sketch.others = keep_subschema(p, ABP_WORD_ADDITIONAL_PROPERTIES);
}

void abp_keep_items(abp_piece *p)
{
    if (!p->sketch.items)
        p->sketch.items = keep_subschema(p, ABP_WORD_ITEMS);
}
