#include "formats/dhall/eval.h"

#include "formats/dhall/builtin.h"

typedef const term *transform(dhall *d, const term_scope *scope, const term *t);

/* A copy of `t` with each child transformed. */
static term *map_children(dhall *d, const term_scope *scope, const term *t, transform *change)
{
    term *copy = term_copy(d, t);
    copy->a = t->a ? change(d, scope, t->a) : NULL;
    copy->b = t->b ? change(d, scope, t->b) : NULL;
    copy->c = t->c ? change(d, scope, t->c) : NULL;
    term_item *items = t->count ? dhall_alloc(d, t->count, sizeof *items) : NULL;
    for (size_t i = 0; i < t->count; i++) {
        items[i].name = t->items[i].name;
        items[i].value = t->items[i].value ? change(d, scope, t->items[i].value) : NULL;
    }
    copy->items = items;
    return copy;
}

const term *dhall_instantiate(dhall *d, const term *function, const term *argument)
{
    return dhall_eval(d, term_bind(d, function->scope, function->text, argument, NULL),
                      function->b);
}

const term *dhall_apply(dhall *d, const term *function, const term *argument)
{
    dhall_enter(d);
    const term *result = function->kind == TERM_LAMBDA
                             ? dhall_instantiate(d, function, argument)
                             : builtin_reduce(d, term_new(d, TERM_APPLY, function, argument));
    dhall_leave(d);
    return result;
}

static const term *variable(dhall *d, const term_scope *scope, const term *t)
{
    uint64_t index = t->index;
    const term_scope *binding = term_look_up(d, scope, t->text, &index);
    if (binding)
        return binding->value;
    term *unbound = term_copy(d, t);
    unbound->index = index;
    return unbound;
}

static const term *closure(dhall *d, const term_scope *scope, const term *t)
{
    term *function = term_copy(d, t);
    function->a = dhall_eval(d, scope, t->a);
    function->scope = scope;
    return function;
}

static const term *conditional(dhall *d, const term_scope *scope, const term *t)
{
    const term *condition = dhall_eval(d, scope, t->a);
    if (condition->kind == TERM_BOOL)
        return dhall_eval(d, scope, condition->op ? t->b : t->c);
    const term *yes = dhall_eval(d, scope, t->b);
    const term *no = dhall_eval(d, scope, t->c);
    if (yes->kind == TERM_BOOL && no->kind == TERM_BOOL && yes->op && !no->op)
        return condition;
    if (dhall_equal(d, yes, no))
        return yes;
    term *stuck = term_new(d, TERM_IF, condition, yes);
    stuck->c = no;
    return stuck;
}

static const term *text(dhall *d, const term_scope *scope, const term *t)
{
    if (!t->count)
        return t;
    const term *result = term_leaf(d, TERM_TEXT, abp_span_of(""));
    for (size_t i = 0; i < t->count; i++) {
        result = dhall_join_text(d, result, term_leaf(d, TERM_TEXT, t->items[i].name));
        result = dhall_join_text(d, result, dhall_eval(d, scope, t->items[i].value));
    }
    result = dhall_join_text(d, result, term_leaf(d, TERM_TEXT, t->text));
    if (result->kind != TERM_TEXT)
        return result;
    term *placed = term_copy(d, result);
    placed->position = t->position;
    return placed;
}

/* `t` is a new node whose children are values already. */
static const term *reduce(dhall *d, term *t)
{
    switch (t->kind) {
    case TERM_MERGE:
        return dhall_merge(d, t);
    case TERM_TO_MAP:
        return dhall_to_map(d, t);
    case TERM_WITH:
        return dhall_update(d, t->a, t->items, t->count, t->b);
    case TERM_PROJECT:
        if (t->b)
            return t->b->kind == TERM_RECORD_TYPE ? dhall_project(d, t->a, t->b) : t;
        return dhall_project(d, t->a, term_sort(d, t));
    case TERM_CONSTRUCTOR: {
        abp_span name = dhall_alternative(t->a).name;
        return name.data ? term_leaf(d, TERM_TEXT, name) : t;
    }
    default:
        return t;
    }
}

static const term *eval_form(dhall *d, const term_scope *scope, const term *t)
{
    switch (t->kind) {
    case TERM_VARIABLE:
        return variable(d, scope, t);
    case TERM_KNOWN:
        return t->a;
    case TERM_LAMBDA:
    case TERM_PI:
        return closure(d, scope, t);
    case TERM_ANNOTATION:
        return dhall_eval(d, scope, t->a);
    case TERM_IF:
        return conditional(d, scope, t);
    case TERM_TEXT:
        return text(d, scope, t);
    case TERM_FIELD:
        return dhall_select(d, dhall_eval(d, scope, t->a), t->text);
    case TERM_APPLY:
    case TERM_OPERATOR: {
        const term *left = dhall_eval(d, scope, t->a);
        const term *right = dhall_eval(d, scope, t->b);
        return t->kind == TERM_APPLY ? dhall_apply(d, left, right)
                                     : dhall_operate(d, t->op, left, right);
    }
    default:
        return t->a || t->count ? reduce(d, map_children(d, scope, t, dhall_eval)) : t;
    }
}

const term *dhall_eval(dhall *d, const term_scope *scope, const term *expression)
{
    const term *t = expression;
    dhall_enter(d);
    for (; t->kind == TERM_LET; t = t->c)
        scope = term_bind(d, scope, t->text, dhall_eval(d, scope, t->b), NULL);
    const term *value = eval_form(d, scope, t);
    dhall_leave(d);
    return value;
}

/* The index counts the bindings of the same name that hide the variable. */
static const term *quote_variable(dhall *d, const term_scope *scope, const term *value)
{
    term *t = term_leaf(d, TERM_VARIABLE, value->text);
    t->index = value->index;
    for (; scope; scope = scope->outer) {
        if (term_compare_names(d, scope->name, value->text) != 0)
            continue;
        if (scope->value == value)
            break;
        t->index++;
    }
    return t;
}

static const term *quote_function(dhall *d, const term_scope *scope, const term *function)
{
    const term *argument = term_leaf(d, TERM_UNKNOWN, function->text);
    term *t = term_leaf(d, function->kind, function->text);
    t->a = dhall_quote(d, scope, function->a);
    t->b = dhall_quote(d, term_bind(d, scope, function->text, argument, NULL),
                       dhall_instantiate(d, function, argument));
    return t;
}

const term *dhall_quote(dhall *d, const term_scope *scope, const term *value)
{
    const term *t = value;
    dhall_enter(d);
    if (value->kind == TERM_UNKNOWN || value->kind == TERM_VARIABLE)
        t = quote_variable(d, scope, value);
    else if (value->kind == TERM_LAMBDA || value->kind == TERM_PI)
        t = quote_function(d, scope, value);
    else if (value->a || value->count)
        t = map_children(d, scope, value, dhall_quote);
    dhall_leave(d);
    return t;
}

static bool equal_parts(dhall *d, const term *left, const term *right)
{
    if (left->kind == TERM_LAMBDA || left->kind == TERM_PI) {
        const term *argument = term_leaf(d, TERM_UNKNOWN, left->text);
        return dhall_equal(d, left->a, right->a) &&
               dhall_equal(d, dhall_instantiate(d, left, argument),
                           dhall_instantiate(d, right, argument));
    }
    /* A double is compared by its bits, which `index` overlays: -0.0 is not 0.0. */
    if ((left->kind == TERM_VARIABLE || left->kind == TERM_DOUBLE) && left->index != right->index)
        return false;
    for (size_t i = 0; i < left->count; i++)
        if (term_compare_names(d, left->items[i].name, right->items[i].name) != 0 ||
            !dhall_equal(d, left->items[i].value, right->items[i].value))
            return false;
    return term_compare_names(d, left->text, right->text) == 0 &&
           dhall_equal(d, left->a, right->a) && dhall_equal(d, left->b, right->b) &&
           dhall_equal(d, left->c, right->c);
}

bool dhall_equal(dhall *d, const term *left, const term *right)
{
    if (left == right)
        return true;
    if (!left || !right || left->kind != right->kind || left->kind == TERM_UNKNOWN ||
        left->op != right->op || left->count != right->count)
        return false;
    dhall_enter(d);
    bool equal = equal_parts(d, left, right);
    dhall_leave(d);
    return equal;
}
