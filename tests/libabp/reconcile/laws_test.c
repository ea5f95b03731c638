/* The laws of the meet of bounds, on seeded random sets. */
#include "reconcile/bounds.h"
#include "support/import.h"

#include <stdlib.h>

enum { TRIALS = 5000 };

static size_t below(size_t bound)
{
    static unsigned short state[3] = {1, 2, 3};
    return (size_t)nrand48(state) / 8 % bound;
}

/* The protocol's scales (§9), by their length and whether a higher word is the stricter one. */
typedef struct scale {
    const char *name;
    size_t words;
    bool is_obligation;
} scale;

static scale scale_of(size_t bound)
{
    static const scale scales[] = {
        {"approval_trait", 3, true},        {"authority_trait", 3, true},
        {"effect_impact_ceiling", 4, true}, {"classification_ceiling", 4, false},
        {"disclosure_ceiling", 4, false},
    };
    for (size_t i = 0; i < ABP_COUNT(scales); i++)
        if (strcmp(scales[i].name, abp_bound_name(bound)) == 0)
            return scales[i];
    return (scale){abp_bound_name(bound), 0, false};
}

/* Numbers are drawn from few, so that ties are common. */
static abp_bound_set random_set(void)
{
    static const int64_t numbers[] = {1, 2, 3, INT32_MAX, INT64_C(1) << 32, ABP_MAX_INTEGER};
    static abp_bound_set example;
    if (!example.of[0].place)
        cr_assert(
            abp_bound_set_read(test_pass(), abp_json_get(test_host(""), "host_bounds"), &example));
    abp_bound_set set = example;
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++) {
        scale own = scale_of(i);
        set.of[i].level =
            own.words ? (int64_t)below(own.words) : numbers[below(ABP_COUNT(numbers))];
        if (strcmp(own.name, "classification_ceiling") == 0)
            set.of[i].markers = (unsigned)below(4);
    }
    return set;
}

static abp_bound_set meet_all(abp_bound_set blueprint, abp_bound_set deployment, abp_bound_set host)
{
    abp_intersection all = {.sources = {blueprint, deployment, host}, .acknowledge = true};
    if (!abp_intersect(test_pass(), &all))
        cr_assert_fail("%s", test_outcome(false));
    return all.effective;
}

static abp_bound_set meet(abp_bound_set a, abp_bound_set b)
{
    return meet_all(a, b, b);
}

static bool is_within(abp_bound_set inner, abp_bound_set outer)
{
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++) {
        abp_bound a = inner.of[i];
        abp_bound b = outer.of[i];
        if ((scale_of(i).is_obligation ? a.level < b.level : a.level > b.level) ||
            (b.markers & ~a.markers))
            return false;
    }
    return true;
}

static bool equal(abp_bound_set a, abp_bound_set b)
{
    return is_within(a, b) && is_within(b, a);
}

#define LAW(name, holds)                                                                           \
    Test(bounds_laws, name)                                                                        \
    {                                                                                              \
        for (int trial = 0; trial < TRIALS; trial++) {                                             \
            abp_bound_set a = random_set();                                                        \
            abp_bound_set b = random_set();                                                        \
            abp_bound_set c = random_set();                                                        \
            if (!(holds))                                                                          \
                cr_assert_fail("trial %d", trial);                                                 \
        }                                                                                          \
    }

LAW(the_meet_is_idempotent,
    equal(meet(a, a), a) && equal(meet_all(meet_all(a, b, c), b, c), meet_all(a, b, c)))

LAW(the_meet_is_commutative,
    equal(meet_all(a, b, c), meet_all(b, a, c)) && equal(meet_all(a, b, c), meet_all(a, c, b)))

LAW(the_meet_is_associative, equal(meet(meet(a, b), c), meet(a, meet(b, c))) &&
                                 equal(meet(meet(a, b), c), meet_all(a, b, c)))

LAW(the_meet_never_widens_the_host_or_any_other_source, is_within(meet_all(a, b, c), c) &&
                                                            is_within(meet_all(a, b, c), b) &&
                                                            is_within(meet_all(a, b, c), a))

/* Each level is some source's own, and each marker too. */
static bool is_tight(abp_bound_set found, abp_bound_set a, abp_bound_set b, abp_bound_set c)
{
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++) {
        int64_t level = found.of[i].level;
        if ((level != a.of[i].level && level != b.of[i].level && level != c.of[i].level) ||
            found.of[i].markers != (a.of[i].markers | b.of[i].markers | c.of[i].markers))
            return false;
    }
    return true;
}

LAW(the_meet_narrows_no_more_than_some_source_demands, is_tight(meet_all(a, b, c), a, b, c))
