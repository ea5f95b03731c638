#include "meaning/term.h"

#include <math.h>

typedef struct translation {
    abp_lexicon *lexicon;
    abp_work *work;
    const abp_schema *schema;
} translation;

/* Of a schema, or of a value that `const` or `enum` lists. */
typedef abp_term *translator(const translation *t, const abp_json *node);

static translator of_schema, of_value;

static const abp_term_form anything = {
    .least = {-INFINITY, 0, 0}, .most = {INFINITY, INFINITY, INFINITY}, .types = ABP_ANY_TYPE};

size_t abp_terms_distinct(abp_lexicon *lexicon, abp_term **terms, size_t count)
{
    size_t stamp = ++lexicon->stamp;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (terms[i] && terms[i]->stamp != stamp) {
            terms[i]->stamp = stamp;
            terms[kept++] = terms[i];
        }
    }
    return kept;
}

/* ---- Sharing ---- */

static abp_tag_strength strength_of(const abp_term_form *form, bool is_listed)
{
    const abp_terms *first = form->choices;
    if (is_listed)
        return ABP_IS_TAG;
    if (first->count == 1 && first->at[0]->as_tag)
        return first->at[0]->as_tag;
    for (size_t i = 0; i < form->members.slots.count; i++) {
        const abp_slot *slot = &form->members.slots.at[i];
        if (slot->is_required && slot->term && slot->term->as_tag)
            return ABP_HOLDS_TAG;
    }
    return ABP_NO_TAG;
}

static abp_term *shared_term(const translation *t, const abp_term_form *form, bool is_listed)
{
    abp_record *record = abp_table_put(t->work, &t->lexicon->terms, form, sizeof *form);
    if (!record || record->value)
        return record ? record->value : NULL;
    abp_term *term = record->value = abp_work_array(t->work, 1, sizeof *term);
    if (term)
        *term = (abp_term){.form = *form, .as_tag = strength_of(form, is_listed)};
    return term;
}

static const void *shared_list(const translation *t, const void *items, size_t size)
{
    abp_record *record = size ? abp_table_put(t->work, &t->lexicon->lists, items, size) : NULL;
    return record ? record->key.data : NULL;
}

static const abp_record *shared_text(const translation *t, abp_span text)
{
    return abp_table_put(t->work, &t->lexicon->texts, text.data, text.size);
}

static abp_term *of_target(const translation *t, const abp_json *target);

/* A chain of references is far deeper than any nesting, so it is followed in these small frames. */
static void translate_targets(const translation *t, const abp_json *schema)
{
    ABP_JSON_EACH (value, schema) {
        abp_keyword keyword = abp_keyword_of(value);
        if (keyword == ABP_KEYWORD_REF)
            of_target(t, abp_schema_target(t->schema, value));
        else if (abp_keyword_holds_schema(keyword))
            translate_targets(t, value);
        else if (abp_keyword_holds_schemas(keyword) && keyword != ABP_KEYWORD_DEFS)
            ABP_JSON_EACH (child, value)
                translate_targets(t, child);
    }
}

/* References can reach a schema by more ways than could be counted. */
static abp_term *of_target(const translation *t, const abp_json *target)
{
    abp_record *record =
        abp_table_put(t->work, &t->lexicon->schemas, &target, sizeof(const abp_json *));
    if (record && !record->value) {
        translate_targets(t, target);
        record->value = of_schema(t, target);
    }
    return record ? record->value : NULL;
}

/* ---- Children ---- */

static abp_slots slots_of(const translation *t, const abp_json *children, translator *translate,
                          const abp_json *required)
{
    abp_slot *slots =
        abp_work_array(t->work, abp_json_count(children) + abp_json_count(required), sizeof *slots);
    size_t count = 0;
    if (!slots)
        return (abp_slots){0};
    ABP_JSON_EACH (child, children)
        slots[count++] = (abp_slot){child->name ? shared_text(t, abp_json_name(child)) : NULL,
                                    translate(t, child), translate == of_value};
    size_t described = count;
    ABP_JSON_EACH (item, required) {
        const abp_record *name = shared_text(t, abp_json_text(item));
        size_t at = 0;
        while (at < described && slots[at].name != name)
            at++;
        if (at == described)
            at = count++;
        slots[at] = (abp_slot){name, slots[at].term, true};
    }
    return (abp_slots){slots, count};
}

/* A name that is only required is still an additional property. */
static abp_content content_of(const translation *t, abp_slots slots, abp_term *rest)
{
    if (rest && rest == shared_term(t, &anything, false))
        rest = NULL;
    abp_slot *all = (abp_slot *)slots.at;
    for (size_t i = 0; i < slots.count; i++)
        all[i].term = all[i].term ? all[i].term : rest;
    return (abp_content){{shared_list(t, all, slots.count * sizeof *all), slots.count}, rest};
}

/* ---- Values ---- */

static abp_term *of_value(const translation *t, const abp_json *value)
{
    abp_term_form form = anything;
    form.types = abp_types_like(value);
    if (value->type == ABP_JSON_NUMBER) {
        form.least[ABP_AMOUNT] = form.most[ABP_AMOUNT] = abp_json_number(value);
    } else if (value->type == ABP_JSON_STRING) {
        form.literal = shared_text(t, abp_json_text(value));
    } else if (value->type == ABP_JSON_BOOLEAN) {
        form.literal = shared_text(t, (abp_span){value->data, value->length});
    } else if (value->type != ABP_JSON_NULL) {
        bool is_array = value->type == ABP_JSON_ARRAY;
        abp_term *nothing = shared_term(t, &(abp_term_form){0}, false);
        *(is_array ? &form.items : &form.members) =
            content_of(t, slots_of(t, value, of_value, NULL), nothing);
        form.least[ABP_ITEM_COUNT] = is_array ? value->size : 0;
    }
    return shared_term(t, &form, true);
}

/* ---- Schemas ---- */

static abp_terms choice_of(const translation *t, abp_keyword keyword, const abp_json *value)
{
    bool is_list = keyword == ABP_KEYWORD_ENUM || keyword == ABP_KEYWORD_ONE_OF;
    abp_term **options = abp_work_array(t->work, is_list ? value->size : 1, sizeof(abp_term *));
    size_t count = 0;
    if (!options)
        return (abp_terms){0};
    if (keyword == ABP_KEYWORD_REF)
        options[count++] = of_target(t, abp_schema_target(t->schema, value));
    else if (keyword == ABP_KEYWORD_CONST)
        options[count++] = of_value(t, value);
    ABP_JSON_EACH (option, is_list ? value : NULL)
        options[count++] = (keyword == ABP_KEYWORD_ENUM ? of_value : of_schema)(t, option);
    if (keyword == ABP_KEYWORD_ENUM)
        count = abp_terms_distinct(t->lexicon, options, count);
    return (abp_terms){shared_list(t, options, count * sizeof(abp_term *)), count};
}

static void add_choices(const translation *t, const abp_json *const *values, abp_term_form *form)
{
    static const abp_keyword keywords[ABP_MOST_CHOICES] = {ABP_KEYWORD_REF, ABP_KEYWORD_ENUM,
                                                           ABP_KEYWORD_CONST, ABP_KEYWORD_ONE_OF};
    abp_terms *next = form->choices;
    for (size_t i = 0; i < ABP_MOST_CHOICES; i++) {
        if (!values[keywords[i]])
            continue;
        *next = choice_of(t, keywords[i], values[keywords[i]]);
        if (next->count)
            next++;
        else
            form->types = 0; /* an empty enum */
    }
}

/* An absent schema gives NULL. */
static abp_term *of_schema(const translation *t, const abp_json *schema)
{
    if (!schema || !abp_spend(t->work, 0))
        return NULL;
    if (schema->type == ABP_JSON_BOOLEAN)
        return shared_term(t, abp_json_is_true(schema) ? &anything : &(abp_term_form){0}, false);
    const abp_json *values[ABP_NO_KEYWORD + 1] = {0};
    ABP_JSON_EACH (member, schema)
        values[abp_keyword_of(member)] = member;
    abp_term_form form = anything;
    form.types = abp_types_named(values[ABP_KEYWORD_TYPE]);
    for (size_t i = 0; i < 2 * (size_t)ABP_MEASURE_COUNT; i++)
        if (values[ABP_KEYWORD_MINIMUM + i])
            (i % 2 ? form.most : form.least)[i / 2] =
                abp_json_number(values[ABP_KEYWORD_MINIMUM + i]);
    form.items = content_of(t, (abp_slots){0}, of_schema(t, values[ABP_KEYWORD_ITEMS]));
    abp_slots named =
        slots_of(t, values[ABP_KEYWORD_PROPERTIES], of_schema, values[ABP_KEYWORD_REQUIRED]);
    form.members = content_of(t, named, of_schema(t, values[ABP_KEYWORD_ADDITIONAL_PROPERTIES]));
    add_choices(t, values, &form);
    return shared_term(t, &form, values[ABP_KEYWORD_ENUM] || values[ABP_KEYWORD_CONST]);
}

abp_term *abp_term_of(abp_lexicon *lexicon, const abp_schema *schema)
{
    return of_target(&(translation){lexicon, &lexicon->work, schema}, schema->root);
}
