/*
 * Sorting all JSON values into classes, by which of some terms accept them.
 *
 * The terms that were asked about, with all that their choices lead to, are a scope. A value fits
 * or breaks the own limits of each, and the rest follows from that. scalars.c and containers.c
 * between them offer a value for every pattern of fits that there can be.
 */
#ifndef ABP_MEANING_SCOPE_H
#define ABP_MEANING_SCOPE_H

#include "meaning/sample.h"
#include "meaning/term.h"

/* A container that is still being built may yet go either way. */
enum { ABP_FALSE, ABP_OPEN, ABP_TRUE };

typedef struct abp_search {
    abp_lexicon lexicon;
    abp_table questions; /* from a list of terms to its abp_classes */
} abp_search;

/* A class has the truths of the terms as its key, and its smallest abp_sample as its value. */
typedef struct abp_classes {
    abp_terms asked;
    abp_table table;
} abp_classes;

typedef struct abp_scope {
    abp_search *search;
    abp_work *work;
    abp_classes *classes;
    abp_terms terms; /* each after the options of its choices */
    size_t links;    /* the count of those options */
    uint8_t *fits;   /* by position in `terms`: how the value at hand meets that one's own limits */
    uint8_t *key;    /* room for that of a class */
} abp_scope;

/* NULL, or some classes too few, once the work has run out. The list is put out of order. */
const abp_classes *abp_classes_of(abp_search *search, abp_term **terms, size_t count);

/* Gives each term that was asked about its truth in one class, and returns the class's sample. */
const abp_sample *abp_class_recall(const abp_classes *classes, const abp_record *one);

/*
 * Works out the truths from `fits`. If those of the asked terms are all known, it puts the sample
 * in its class and returns true. Otherwise it clears the fits that no longer matter.
 */
bool abp_scope_settle(abp_scope *scope, const abp_sample *sample);

/* Keeps a sample as a record's value, unless the one there is as good. */
void abp_sample_offer(abp_work *work, abp_record *record, const abp_sample *sample);

/* Ascending numbers: 0, each limit that the scope has on a measure, and some between and beyond. */
typedef struct abp_points {
    double *at;
    size_t count;
} abp_points;

/* Any value of the measure is like one of these: as whole, and on the same side of each limit. */
abp_points abp_points_of(const abp_scope *scope, abp_measure measure);

static inline bool abp_term_admits(const abp_term *term, abp_measure measure, double value)
{
    return term->form.least[measure] <= value && value <= term->form.most[measure];
}

void abp_offer_scalars(abp_scope *scope);
void abp_offer_arrays(abp_scope *scope);
void abp_offer_objects(abp_scope *scope);

#endif
