#include "fit/rulebook.h"

#include "fit/fit.h"
#include "fit/steps.h"

enum {
    MOST_NAMES = 256,    /* that $id and $anchor give */
    LONGEST_LIST = 2000, /* of required names or dependencies, in nodes */
    STEPS_FOR_A_NAME = 32,
    NEWEST_DRAFT = 12, /* stands for 2019-09 and 2020-12, which follow draft 7 */
};

/* The keywords that are kept exactly, and that not every draft has. */
static const struct {
    abp_word word;
    uint8_t first_draft;
    uint8_t last_draft;
} lifetimes[] = {
    {ABP_WORD_CONST, 6, NEWEST_DRAFT},
    {ABP_WORD_IF, 7, NEWEST_DRAFT},
    {ABP_WORD_DEPENDENCIES, 0, 7},
    {ABP_WORD_DEPENDENT_REQUIRED, NEWEST_DRAFT, NEWEST_DRAFT},
    {ABP_WORD_DEPENDENT_SCHEMAS, NEWEST_DRAFT, NEWEST_DRAFT},
};

/* By position under the root. */
struct abp_fit_note {
    const abp_json *target; /* these three are of a $ref */
    bool is_resolved;
    bool dangles;
    uint8_t draft;
};

/* ---- References ---- */

static uint8_t draft_named(abp_span uri)
{
    abp_span rest = abp_span_from(uri, "json-schema.org/draft-0");
    bool is_numbered = abp_span_take(&rest, abp_span_of("json-schema.org/draft-0")) && rest.size &&
                       abp_is_digit(rest.data[0]);
    return is_numbered ? (uint8_t)(rest.data[0] - '0') : NEWEST_DRAFT;
}

/* Only the top of a resource may name its dialect. */
static uint8_t settle_draft(abp_fit_source *source, const abp_json *schema)
{
    struct abp_fit_note *notes = &source->notes[schema - source->root];
    abp_span dialect = abp_json_text(abp_json_get(schema, "$schema"));
    if (schema == source->root || (dialect.data && abp_json_get(schema, "$id"))) {
        uint8_t draft = draft_named(dialect.data ? dialect : abp_span_of(""));
        for (size_t i = 0; i < schema->extent; i++)
            notes[i].draft = draft;
    }
    return notes->draft;
}

/* Up to draft-07, all beside a $ref is ignored. */
static void name_schema(abp_fit_source *source, const abp_json *schema)
{
    uint8_t draft = settle_draft(source, schema);
    abp_span id = abp_json_text(abp_json_get(schema, draft <= 4 ? "id" : "$id"));
    if (source->is_unlinked || (draft < NEWEST_DRAFT && abp_json_get(schema, "$ref")))
        return;
    if (id.data)
        source->is_unlinked |=
            ++source->names > MOST_NAMES || !abp_links_identify(&source->links, schema, id);
    for (const char *const *word = ABP_WORDS("$anchor", "$dynamicAnchor"); *word; word++) {
        abp_span name = abp_json_text(abp_json_get(schema, *word));
        if (name.data && !(source->is_unlinked |= ++source->names > MOST_NAMES))
            abp_links_anchor(&source->links, schema, name);
    }
}

static bool holds_named_schemas(abp_span name)
{
    return abp_span_find(name, ABP_WORDS("properties", "patternProperties", "$defs", "definitions",
                                         "dependencies", "dependentSchemas")) >= 0;
}

/* A reference may lead under any member, so each object is taken for a schema unless it is data. */
static void survey(abp_fit_source *source, const abp_json *value, bool is_schema)
{
    is_schema &= value->type == ABP_JSON_OBJECT;
    if (is_schema)
        name_schema(source, value);
    ABP_JSON_EACH (child, value) {
        abp_span name = abp_json_name(child);
        if (abp_json_count(child) &&
            (!is_schema ||
             abp_span_find(name, ABP_WORDS("const", "enum", "default", "examples")) < 0))
            survey(source, child, !is_schema || !holds_named_schemas(name));
    }
}

/* NULL when out of memory. */
static struct abp_fit_note *note_of(abp_fit_source *source, const abp_json *value)
{
    if (!source->notes && abp_links_begin(&source->links, source->arena, source->root)) {
        source->notes = abp_arena_array(source->arena, source->root->extent, sizeof *source->notes);
        if (source->notes)
            survey(source, source->root, true);
        abp_index_sort(&source->links.resources);
        source->is_unlinked |= abp_index_repeat(&source->links.resources) != NULL;
    }
    return source->notes ? &source->notes[value - source->root] : NULL;
}

static const abp_json *target_of(abp_piece *p)
{
    abp_fit_source *source = p->attempt->context;
    struct abp_fit_note *note = note_of(source, p->words[ABP_WORD_REF]);
    if (!note)
        return NULL;
    if (!note->is_resolved && !source->is_unlinked) {
        abp_link link = abp_links_resolve(&source->links, p->words[ABP_WORD_REF]);
        note->target = abp_is_schema(link.target) ? link.target : NULL;
        note->dangles = link.resource && !note->target;
        note->is_resolved = true;
    }
    abp_loss_reason outside = source->is_unlinked ? ABP_LOST_LINKS : ABP_LOST_ELSEWHERE;
    if (!note->target)
        abp_lose(p, ABP_WORD_REF, NULL, note->dangles ? ABP_LOST_DANGLING : outside);
    return note->target;
}

/* ---- Before the keywords are read ---- */

static uint8_t draft_of(abp_piece *p)
{
    const struct abp_fit_note *note = note_of(p->attempt->context, p->from);
    return note ? note->draft : NEWEST_DRAFT;
}

static void drop(abp_piece *p, abp_word word, abp_loss_reason reason)
{
    abp_lose(p, word, NULL, reason);
    p->words[word] = NULL;
}

/* Many validators apply another draft's keywords, so to leave one out counts as a loss. */
static void apply_dialect(abp_piece *p)
{
    const abp_json *reference = p->words[ABP_WORD_REF];
    if (reference && draft_of(p) < NEWEST_DRAFT) {
        memset(p->words, 0, sizeof p->words);
        p->words[ABP_WORD_REF] = reference;
    }
    for (size_t i = 0; i < ABP_COUNT(lifetimes); i++)
        if (p->words[lifetimes[i].word] &&
            (draft_of(p) < lifetimes[i].first_draft || draft_of(p) > lifetimes[i].last_draft))
            drop(p, lifetimes[i].word, ABP_LOST_DRAFT);
}

static void pay_for_names(abp_piece *p)
{
    static const abp_word lists[] = {ABP_WORD_REQUIRED, ABP_WORD_DEPENDENCIES,
                                     ABP_WORD_DEPENDENT_REQUIRED, ABP_WORD_DEPENDENT_SCHEMAS};
    for (size_t i = 0; i < ABP_COUNT(lists); i++) {
        const abp_json *list = p->words[lists[i]];
        if (list && (list->extent > LONGEST_LIST ||
                     !abp_spend(&p->attempt->board.work, (size_t)list->extent * STEPS_FOR_A_NAME)))
            drop(p, lists[i], ABP_LOST_ROOM);
    }
}

static void drop_mistakes(abp_piece *p)
{
    for (abp_word word = 0; word < ABP_NO_WORD; word++) {
        if (!p->words[word] || abp_word_takes(word, p->words[word]))
            continue;
        drop(p, word, ABP_LOST_MALFORMED);
        if (word == ABP_WORD_PROPERTIES || word == ABP_WORD_PATTERN_PROPERTIES)
            p->words[ABP_WORD_ADDITIONAL_PROPERTIES] = NULL;
    }
    ABP_JSON_EACH (member, p->from)
        if (!abp_is_annotation(abp_json_name(member)) &&
            abp_word_of(abp_json_name(member)) == ABP_NO_WORD)
            abp_lose(p, ABP_WORD_TYPE, member, ABP_LOST_UNKNOWN);
}

static bool is_empty(const abp_json *value)
{
    return !value || abp_json_is_true(value) || (value->type >= ABP_JSON_ARRAY && !value->size);
}

/* Whether a keyword that is there refuses nothing. */
static bool is_idle(const abp_piece *p, abp_word word)
{
    const abp_json *value = p->words[word];
    switch (word) {
    case ABP_WORD_TYPE:
        return abp_types_named(value) == ABP_ANY_TYPE;
    case ABP_WORD_ENUM:
    case ABP_WORD_CONST:
    case ABP_WORD_NOT:
    case ABP_WORD_CONTAINS:
    case ABP_WORD_EXCLUSIVE_MINIMUM:
    case ABP_WORD_EXCLUSIVE_MAXIMUM:
        return false;
    case ABP_WORD_ITEMS:
        return is_empty(value) && value->type != ABP_JSON_ARRAY;
    case ABP_WORD_IF:
        return is_empty(p->words[ABP_WORD_THEN]) && is_empty(p->words[ABP_WORD_ELSE]);
    case ABP_WORD_UNIQUE_ITEMS:
        return !abp_json_is_true(value);
    case ABP_WORD_MIN_PROPERTIES:
        return abp_json_number(value) == 0;
    case ABP_WORD_PROPERTY_NAMES:
        return is_empty(value) ||
               (value->size == 1 && abp_json_text_is(abp_json_get(value, "type"), "string"));
    default:
        return is_empty(value);
    }
}

static void drop_idle_words(abp_piece *p)
{
    unsigned types = abp_types_named(p->words[ABP_WORD_TYPE]);
    for (abp_word word = 0; word < (abp_word)ABP_ALL_RULES; word++)
        if (p->words[word] && (!(abp_words[word].judges & types) || is_idle(p, word)))
            p->words[word] = NULL;
    if (abp_json_is_true(p->words[ABP_WORD_NULLABLE]) && !(types & ABP_TYPE(NULL)))
        abp_lose(p, ABP_WORD_NULLABLE, NULL, ABP_LOST_NULL);
}

/* ---- After ---- */

/* A word that a step knows is left only when there was no room for it. */
static void tell_of_room(abp_piece *p)
{
    static const abp_word known[] = {
        ABP_WORD_REF,
        ABP_WORD_PROPERTIES,
        ABP_WORD_ADDITIONAL_PROPERTIES,
        ABP_WORD_ITEMS,
        ABP_WORD_ONE_OF,
        ABP_WORD_ANY_OF,
        ABP_WORD_ALL_OF,
        ABP_WORD_NOT,
        ABP_WORD_IF,
        ABP_WORD_DEPENDENCIES,
        ABP_WORD_DEPENDENT_REQUIRED,
        ABP_WORD_DEPENDENT_SCHEMAS,
    };
    for (size_t i = 0; i < ABP_COUNT(known); i++)
        if (abp_pending(p, known[i]))
            abp_lose(p, known[i], NULL, ABP_LOST_ROOM);
}

static void drop_what_says_nothing(abp_piece *p)
{
    abp_sketch *sketch = &p->sketch;
    sketch->properties = sketch->properties.count ? sketch->properties : (abp_index){0};
    sketch->required = sketch->required.count ? sketch->required : (abp_index){0};
    sketch->others = abp_sketch_is_anything(sketch->others) ? NULL : sketch->others;
    sketch->items = abp_sketch_is_anything(sketch->items) ? NULL : sketch->items;
}

/* Until the first step that meets two sketches, each sets only keywords of its own. */
static abp_step *const steps[] = {
    apply_dialect,
    pay_for_names,
    drop_mistakes,
    drop_idle_words,
    abp_keep_types,
    abp_keep_values,
    abp_keep_required,
    abp_mend_required,
    abp_keep_reference,
    abp_keep_properties,
    abp_mend_others,
    abp_mend_tuple,
    abp_keep_items,
    drop_what_says_nothing,
    abp_mend_values,
    abp_mend_all_of,
    abp_mend_unions,
    abp_mend_not,
    abp_mend_if,
    abp_mend_dependencies,
    abp_mend_numbers,
    tell_of_room,
    NULL,
};

const abp_rulebook abp_fit_rulebook = {
    steps,
    ABP_ALL_RULES,
    .most_schemas = 1024,
    .most_members = 256,
    .most_bytes = 2 * (size_t)ABP_MOST_FITTED_BYTES,
    .target = target_of,
};
