#include "fit/rulebook.h"

#include "fit/fit.h"
#include "fit/steps.h"

enum {
    LONGEST_LIST = 2000, /* of required names or dependencies, in nodes */
    STEPS_FOR_A_NAME = 32,
};

/* The keywords that are kept exactly, and that not every draft has. */
static const struct {
    abp_word word;
    uint8_t first_draft;
    uint8_t last_draft;
} lifetimes[] = {
    {ABP_WORD_CONST, 6, ABP_NEWEST_DRAFT},
    {ABP_WORD_IF, 7, ABP_NEWEST_DRAFT},
    {ABP_WORD_DEPENDENCIES, 0, 7},
    {ABP_WORD_DEPENDENT_REQUIRED, ABP_NEWEST_DRAFT, ABP_NEWEST_DRAFT},
    {ABP_WORD_DEPENDENT_SCHEMAS, ABP_NEWEST_DRAFT, ABP_NEWEST_DRAFT},
};

/* ---- Before the keywords are read ---- */

static void drop(abp_piece *p, abp_word word, abp_loss_reason reason)
{
    abp_lose(p, word, NULL, reason);
    p->words[word] = NULL;
}

/* Many validators apply another draft's keywords, so to leave one out counts as a loss. */
static void apply_dialect(abp_piece *p)
{
    const abp_json *reference = p->words[ABP_WORD_REF];
    if (reference && abp_survey_draft(p) < ABP_NEWEST_DRAFT) {
        memset(p->words, 0, sizeof p->words);
        p->words[ABP_WORD_REF] = reference;
    }
    for (size_t i = 0; i < ABP_COUNT(lifetimes); i++)
        if (p->words[lifetimes[i].word] && (abp_survey_draft(p) < lifetimes[i].first_draft ||
                                            abp_survey_draft(p) > lifetimes[i].last_draft))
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
    .target = abp_survey_target,
};
