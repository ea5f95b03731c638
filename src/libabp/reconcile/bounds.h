/*
 * The bounds algebra (protocol §9): what a blueprint requests, narrowed by its deployment and host.
 *
 * A bound is named by its position in the rule `bound-set`, which is also its alphabetical order.
 */
#ifndef ABP_RECONCILE_BOUNDS_H
#define ABP_RECONCILE_BOUNDS_H

#include "base/buffer.h"
#include "grammar/walk.h"

enum { ABP_BOUND_COUNT = 13 };

typedef enum abp_source {
    ABP_SOURCE_BLUEPRINT,
    ABP_SOURCE_DEPLOYMENT,
    ABP_SOURCE_HOST,
    ABP_SOURCE_COUNT,
} abp_source;

extern const char *const abp_source_names[ABP_SOURCE_COUNT];

typedef struct abp_bound {
    const abp_json *place; /* where its source states it; NULL if that has no such bound */
    int64_t level;         /* a number, a cost's amount, or the rank of a word */
    unsigned markers;      /* of a classification: a bit for each rank in `result-marker` */
    abp_span currency;     /* of a cost */
} abp_bound;

typedef struct abp_bound_set {
    abp_bound of[ABP_BOUND_COUNT];
} abp_bound_set;

typedef struct abp_intersection {
    abp_bound_set sources[ABP_SOURCE_COUNT];
    bool acknowledge; /* protected bounds may be narrowed */
    abp_bound_set effective;
    abp_source at_fault; /* after a denial: the source in whose text its offset lies */
} abp_intersection;

/* Reads the members that `value` has of the rule `bound-set`. The subject is a bad value's name. */
bool abp_bound_set_read(abp_pass *pass, const abp_json *value, abp_bound_set *set);

/* What a blueprint requests and a deployment allows. Their structure must have passed. */
void abp_bounds_of_blueprint(const abp_json *root, abp_bound_set *set);
void abp_bounds_of_deployment(const abp_json *root, abp_bound_set *set);

/* Fills in the effective bounds. The subject of a denial is the bound's name. */
bool abp_intersect(abp_pass *pass, abp_intersection *meet);

const char *abp_bound_name(size_t bound);
bool abp_bound_is_protected(size_t bound);

/* The word for the level of a protected bound. */
const char *abp_bound_word(size_t bound, const abp_bound *value);

/* Whether the effective value differs from the requested one. */
bool abp_is_clamped(const abp_intersection *meet, size_t bound);

/* Whether the effective value would be wider without this source, or it alone would give it. */
bool abp_narrows(const abp_intersection *meet, size_t bound, abp_source source);

/* The one source that the protocol credits with a clamp: the host, unless only the deployment. */
abp_source abp_clamp_source(const abp_intersection *meet, size_t bound);

/* These write JSON in the shape of `bound-set`. */
void abp_put_bound(abp_buffer *out, size_t bound, const abp_bound *value);
void abp_put_bound_set(abp_buffer *out, const abp_bound_set *set);

#endif
