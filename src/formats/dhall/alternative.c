/*
 * `a ? b`. Whether a pinned import resolves depends on the machine's network and cache, so the
 * choice between two sides may too. Then they must be the same expression, or what is checked
 * here would not be what runs there.
 */
#include "formats/dhall/binary.h"
#include "formats/dhall/import.h"

typedef struct side {
    const dhall_origin *origin;
    const term *expression;
    const term *pin; /* that all of it is written with, or NULL */
    bool varies;     /* on another machine it may resolve if it does not here, or the reverse */
    dhall_status status;
    dhall_position failed_at;
    const char *message;
} side;

static const term *pin_of(dhall *d, const term *t)
{
    if (!term_is_operation(t, OP_ALTERNATIVE))
        return t->kind == TERM_IMPORT && t->mode != AS_LOCATION ? t->b : NULL;
    dhall_enter(d);
    const term *right = pin_of(d, t->b);
    const term *left = right ? pin_of(d, t->a) : NULL;
    dhall_leave(d);
    return left && abp_span_equal(left->text, right->text) ? left : NULL;
}

static void resolve_side(dhall *d, void *context)
{
    side *s = context;
    s->expression = dhall_resolve_checked(d, s->origin, s->expression);
}

static side attempt(dhall *d, const dhall_origin *origin, const term *expression)
{
    side s = {.origin = origin, .expression = expression, .pin = pin_of(d, expression)};
    size_t before = d->variations;
    s.status = dhall_try(d, resolve_side, &s);
    s.varies = d->variations > before;
    d->variations = before;
    if (s.status == DHALL_OK)
        return s;
    if (s.status != DHALL_ABSENT && s.status != DHALL_UNKNOWN_PIN)
        dhall_fail_again(d);
    s.failed_at = d->failed_at;
    s.message = abp_format(&d->arena, "%s", d->message);
    return s;
}

/* The hash of what a side gives wherever it resolves, or NULL if that cannot be told. */
static const char *hash_of(dhall *d, const side *s)
{
    if (s->pin)
        return dhall_hex(d, s->pin->text);
    return s->status == DHALL_OK ? dhall_hash_bytes(d, dhall_encode(d, s->expression, true)) : NULL;
}

static bool agree(dhall *d, const side *left, const side *right)
{
    if (right->status != DHALL_OK && !right->varies)
        return true;
    const char *first = hash_of(d, left);
    const char *second = hash_of(d, right);
    return first && second && strcmp(first, second) == 0;
}

static const term *outcome(dhall *d, const side *s)
{
    if (s->status != DHALL_OK)
        dhall_fail(d, s->status, s->failed_at, "%s", s->message);
    return s->expression;
}

const term *dhall_resolve_alternative(dhall *d, const dhall_origin *origin, const term *t)
{
    side left = attempt(d, origin, t->a);
    bool unknown = left.status == DHALL_UNKNOWN_PIN;
    bool contested = unknown || (left.varies && d->options.portable);
    if (left.status == DHALL_OK && !contested) {
        d->variations += left.varies;
        return left.expression;
    }
    side right = attempt(d, origin, t->b);
    bool settled = !contested || agree(d, &left, &right);
    d->variations += right.varies || (left.varies && (right.status != DHALL_OK || !settled));
    if (!settled && !unknown)
        dhall_fail(
            d, DHALL_FORBIDDEN, t->position,
            "the two sides of `?` differ, and a network or a cache decides which one counts");
    bool takes_left =
        left.status == DHALL_OK || (unknown && (!settled || right.status != DHALL_OK));
    return outcome(d, takes_left ? &left : &right);
}
