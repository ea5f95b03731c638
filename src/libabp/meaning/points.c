/* The few numbers that stand for all doubles, and for all lengths, among the limits of a scope. */
#include "meaning/scope.h"

#include <math.h>

static bool is_whole(double number)
{
    return number == floor(number);
}

static void insert(abp_points *points, double number)
{
    size_t at = points->count;
    while (at && points->at[at - 1] > number)
        at--;
    if (isinf(number) || (at && points->at[at - 1] == number))
        return;
    memmove(points->at + at + 1, points->at + at, (points->count++ - at) * sizeof *points->at);
    points->at[at] = number;
}

/*
 * Adds a whole number and a fraction from between two limits, where there are such. Both are 0 or
 * more, and `sign` mirrors them. The last two tries find a fraction if the gap has any.
 */
static void add_between(abp_points *points, double low, double high, double sign,
                        bool has_fractions)
{
    double next = nextafter(low, INFINITY);
    double whole = fmax(floor(low) + 1, floor(next));
    if (whole < high)
        insert(points, sign * whole);
    const double tries[] = {floor(low) + 0.5, whole + 0.5, low / 2 + high / 2, next,
                            nextafter(next, INFINITY)};
    for (size_t i = 0; has_fractions && i < ABP_COUNT(tries); i++) {
        if (low < tries[i] && tries[i] < high && !is_whole(tries[i])) {
            insert(points, sign * tries[i]);
            return;
        }
    }
}

abp_points abp_points_of(const abp_scope *scope, abp_measure measure)
{
    abp_points limits = {abp_work_array(scope->work, 2 * scope->terms.count + 1, sizeof(double)),
                         1};
    for (size_t i = 0; limits.at && i < scope->terms.count; i++) {
        insert(&limits, scope->terms.at[i]->form.least[measure]);
        insert(&limits, scope->terms.at[i]->form.most[measure]);
    }
    abp_points points = {abp_work_array(scope->work, 3 * limits.count + 2, sizeof(double)), 0};
    if (!limits.at || !points.at ||
        !abp_spend(scope->work, (uint64_t)limits.count * scope->terms.count))
        return (abp_points){0};
    for (size_t i = 0; i < limits.count; i++) {
        double limit = limits.at[i];
        if (limit <= 0 && measure == ABP_AMOUNT)
            add_between(&points, -limit, i ? -limits.at[i - 1] : INFINITY, -1, true);
        insert(&points, limit);
        if (limit >= 0)
            add_between(&points, limit, i + 1 < limits.count ? limits.at[i + 1] : INFINITY, 1,
                        measure == ABP_AMOUNT);
    }
    return points;
}
