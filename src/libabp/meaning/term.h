/*
 * Schemas in one normal form, in which equal parts are one object.
 *
 * A term has limits of its own, and choices: lists of terms, of each of which a value must fit
 * exactly one. `oneOf` and `enum` are choices, and so are `$ref` and `const`, with one option.
 */
#ifndef ABP_MEANING_TERM_H
#define ABP_MEANING_TERM_H

#include "meaning/work.h"
#include "rules/keyword.h"
#include "rules/schema.h"

typedef enum abp_measure { ABP_AMOUNT, ABP_LENGTH, ABP_ITEM_COUNT, ABP_MEASURE_COUNT } abp_measure;

typedef struct abp_term abp_term;

/* A member that a term names, or an item that it fixes by position. */
typedef struct abp_slot {
    const abp_record *name; /* NULL for an item */
    abp_term *term;
    size_t is_required;
} abp_slot;

typedef struct abp_slots {
    const abp_slot *at;
    size_t count;
} abp_slots;

typedef struct abp_terms {
    abp_term *const *at;
    size_t count;
} abp_terms;

/* What it demands of the children of an array, or of an object. */
typedef struct abp_content {
    abp_slots slots;
    abp_term *rest; /* NULL if they may be anything */
} abp_content;

enum { ABP_MOST_CHOICES = 4 };

/* Its bytes are compared, so neither it nor its parts have padding. */
typedef struct abp_term_form {
    double least[ABP_MEASURE_COUNT];
    double most[ABP_MEASURE_COUNT];
    size_t types;              /* in the bits of rules/keyword.h */
    const abp_record *literal; /* the one string or boolean that it takes; or NULL */
    abp_content items;
    abp_content members;
    abp_terms choices[ABP_MOST_CHOICES]; /* those in use come first */
} abp_term_form;

/* How well a member with this term tells the branches of a union apart. It only orders the work. */
typedef enum abp_tag_strength { ABP_NO_TAG, ABP_HOLDS_TAG, ABP_IS_TAG } abp_tag_strength;

struct abp_term {
    abp_term_form form;
    abp_tag_strength as_tag;

    /* Notes, which hold only while one loop over some terms runs. */
    size_t stamp;
    uint8_t truth;
};

/* All the terms of one search. Start it as all zeros, but for its work. */
typedef struct abp_lexicon {
    abp_work work;
    abp_table texts;   /* every name, string and boolean */
    abp_table lists;   /* of slots and of terms */
    abp_table terms;   /* by their forms */
    abp_table schemas; /* the terms of roots and of references' targets, by address */
    size_t stamp;      /* the last one that was given to terms */
} abp_lexicon;

/* It means nothing if the work has run out. The schema must last as long as the lexicon. */
abp_term *abp_term_of(abp_lexicon *lexicon, const abp_schema *schema);

/* Drops every NULL and every repeat from a list, and returns how many terms are left. */
size_t abp_terms_distinct(abp_lexicon *lexicon, abp_term **terms, size_t count);

#endif
