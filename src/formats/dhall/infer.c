#include "formats/dhall/infer.h"

#include "formats/dhall/eval.h"

static bool is_universe(const term *type)
{
    return type->kind == TERM_BUILTIN && type->op <= BUILTIN_SORT;
}

builtin_id infer_universe(dhall *d, const term_scope *scope, const term *t)
{
    const term *type = dhall_infer(d, scope, t);
    if (!is_universe(type))
        infer_refuse(d, t, type, "a type");
    return type->op;
}

const term *infer_below_sort(dhall *d, const term_scope *scope, const term *t)
{
    const term *type = dhall_infer(d, scope, t);
    if (builtin_is(type, BUILTIN_SORT))
        dhall_fail(d, DHALL_INVALID, t->position, "nothing of type Sort is allowed here");
    return type;
}

/* The common types are judged as they stand; the others are read back and checked again. */
static bool is_term_type(dhall *d, const term_scope *scope, const term *type)
{
    if (type->kind == TERM_BUILTIN)
        return !is_universe(type);
    if (builtin_argument(type, BUILTIN_LIST) || builtin_argument(type, BUILTIN_OPTIONAL))
        return true;
    if (type->kind != TERM_RECORD_TYPE && type->kind != TERM_UNION)
        return infer_universe(d, scope, dhall_quote(d, scope, type)) == BUILTIN_TYPE;
    bool all = true;
    dhall_enter(d);
    dhall_spend(d, type->count);
    for (size_t i = 0; all && i < type->count; i++)
        all = !type->items[i].value || is_term_type(d, scope, type->items[i].value);
    dhall_leave(d);
    return all;
}

void infer_need_term(dhall *d, const term_scope *scope, const term *at, const term *type,
                     const char *what)
{
    if (!is_term_type(d, scope, type))
        dhall_fail(d, DHALL_INVALID, at->position, "%s must be a value, not a type", what);
}

static const term *check(dhall *d, const term_scope *scope, const term *t, const term *expected)
{
    infer_need_equal(d, t, dhall_infer(d, scope, t), expected);
    return expected;
}

static const term *variable(dhall *d, const term_scope *scope, const term *t)
{
    uint64_t index = t->index;
    const term_scope *binding = term_look_up(d, scope, t->text, &index);
    if (!binding)
        dhall_fail(d, DHALL_INVALID, t->position, "`%s` is not defined", dhall_excerpt(d, t->text));
    return binding->type;
}

static const term *builtin(dhall *d, const term_scope *scope, const term *t)
{
    (void)scope;
    const term *type = builtin_type(d, t);
    if (!type)
        dhall_fail(d, DHALL_INVALID, t->position, "Sort has no type");
    return type;
}

static const term_scope *enter_function(dhall *d, const term_scope *scope, const term *t)
{
    return term_bind(d, scope, t->text, term_leaf(d, TERM_UNKNOWN, t->text),
                     dhall_eval(d, scope, t->a));
}

static const term *lambda(dhall *d, const term_scope *scope, const term *t)
{
    infer_universe(d, scope, t->a);
    const term_scope *inner = enter_function(d, scope, t);
    term *type =
        term_new(d, TERM_PI, inner->type, dhall_quote(d, inner, infer_below_sort(d, inner, t->b)));
    type->text = t->text;
    type->scope = scope;
    return type;
}

static const term *function_type(dhall *d, const term_scope *scope, const term *t)
{
    builtin_id input = infer_universe(d, scope, t->a);
    builtin_id output = infer_universe(d, enter_function(d, scope, t), t->b);
    return builtin_term(output == BUILTIN_TYPE || output > input ? output : input);
}

static const term *application(dhall *d, const term_scope *scope, const term *t)
{
    const term *type = dhall_infer(d, scope, t->a);
    if (type->kind != TERM_PI)
        infer_refuse(d, t->a, type, "a function, since an argument follows");
    check(d, scope, t->b, type->a);
    return dhall_instantiate(d, type, dhall_eval(d, scope, t->b));
}

/* An annotation is checked before it is evaluated, or evaluation might not end. */
static const term *annotated(dhall *d, const term_scope *scope, const term *t, const term *type)
{
    if (!builtin_is(type, BUILTIN_SORT))
        dhall_infer(d, scope, type);
    const term *found = dhall_infer(d, scope, t);
    infer_need_equal(d, t, found, dhall_eval(d, scope, type));
    return found;
}

static const term *annotation(dhall *d, const term_scope *scope, const term *t)
{
    return annotated(d, scope, t->a, t->b);
}

static const term *bindings(dhall *d, const term_scope *scope, const term *t)
{
    for (; t->kind == TERM_LET; t = t->c) {
        const term *type = t->a ? annotated(d, scope, t->b, t->a) : dhall_infer(d, scope, t->b);
        scope = term_bind(d, scope, t->text, dhall_eval(d, scope, t->b), type);
    }
    return dhall_infer(d, scope, t);
}

static const term *conditional(dhall *d, const term_scope *scope, const term *t)
{
    check(d, scope, t->a, builtin_term(BUILTIN_BOOL));
    return check(d, scope, t->c, infer_below_sort(d, scope, t->b));
}

static const term *text(dhall *d, const term_scope *scope, const term *t)
{
    dhall_position outer = d->literal;
    d->literal = t->position;
    for (size_t i = 0; i < t->count; i++)
        check(d, scope, t->items[i].value, builtin_term(BUILTIN_TEXT));
    d->literal = outer;
    return builtin_term(BUILTIN_TEXT);
}

static const term *list(dhall *d, const term_scope *scope, const term *t)
{
    const term *type = dhall_infer(d, scope, t->items[0].value);
    infer_need_term(d, scope, t->items[0].value, type, "an element of a list");
    for (size_t i = 1; i < t->count; i++)
        check(d, scope, t->items[i].value, type);
    return builtin_apply(d, BUILTIN_LIST, type);
}

static const term *empty_list(dhall *d, const term_scope *scope, const term *t)
{
    dhall_infer(d, scope, t->a);
    const term *type = dhall_eval(d, scope, t->a);
    if (!builtin_argument(type, BUILTIN_LIST))
        dhall_fail(d, DHALL_INVALID, t->a->position, "the type of an empty list must be a List");
    return type;
}

static const term *some(dhall *d, const term_scope *scope, const term *t)
{
    const term *type = dhall_infer(d, scope, t->a);
    infer_need_term(d, scope, t->a, type, "the argument of Some");
    return builtin_apply(d, BUILTIN_OPTIONAL, type);
}

static const term *assertion(dhall *d, const term_scope *scope, const term *t)
{
    check(d, scope, t->a, builtin_term(BUILTIN_TYPE));
    const term *claim = dhall_eval(d, scope, t->a);
    if (!term_is_operation(claim, OP_EQUIVALENT))
        dhall_fail(d, DHALL_INVALID, t->position, "`assert` needs an equivalence: a === b");
    if (!dhall_equal(d, claim->a, claim->b))
        dhall_fail(d, DHALL_INVALID, t->position, "the assertion is false");
    return claim;
}

static const term *operation(dhall *d, const term_scope *scope, const term *t)
{
    static const builtin_id operands[] = {
        [OP_OR] = BUILTIN_BOOL,          [OP_AND] = BUILTIN_BOOL,     [OP_EQUAL] = BUILTIN_BOOL,
        [OP_NOT_EQUAL] = BUILTIN_BOOL,   [OP_PLUS] = BUILTIN_NATURAL, [OP_TIMES] = BUILTIN_NATURAL,
        [OP_TEXT_APPEND] = BUILTIN_TEXT,
    };
    if (t->op < ABP_COUNT(operands))
        return check(d, scope, t->b, check(d, scope, t->a, builtin_term(operands[t->op])));
    if (t->op == OP_ALTERNATIVE)
        dhall_fail(d, DHALL_INVALID, t->position, "an import is not allowed here");
    if (t->op != OP_LIST_APPEND && t->op != OP_EQUIVALENT)
        return infer_record_operator(d, scope, t);
    const term *type = dhall_infer(d, scope, t->a);
    if (t->op == OP_EQUIVALENT)
        infer_need_term(d, scope, t->a, type, "each side of ===");
    else if (!builtin_argument(type, BUILTIN_LIST))
        infer_refuse(d, t->a, type, "a List");
    check(d, scope, t->b, type);
    return t->op == OP_EQUIVALENT ? builtin_term(BUILTIN_TYPE) : type;
}

static const term *known(dhall *d, const term_scope *scope, const term *t)
{
    (void)scope;
    if (t->kind == TERM_IMPORT)
        dhall_fail(d, DHALL_INVALID, t->position, "an import is not allowed here");
    return t->b;
}

/* A literal has a fixed type; every other form has a rule. */
static const struct {
    infer_rule *rule;
    builtin_id type;
} forms[TERM_KINDS] = {
    [TERM_APPLY] = {.rule = application},
    [TERM_LAMBDA] = {.rule = lambda},
    [TERM_PI] = {.rule = function_type},
    [TERM_OPERATOR] = {.rule = operation},
    [TERM_LIST] = {.rule = list},
    [TERM_SOME] = {.rule = some},
    [TERM_MERGE] = {.rule = infer_merge},
    [TERM_RECORD_TYPE] = {.rule = infer_fields_type},
    [TERM_RECORD] = {.rule = infer_record},
    [TERM_UNION] = {.rule = infer_fields_type},
    [TERM_FIELD] = {.rule = infer_field},
    [TERM_PROJECT] = {.rule = infer_projection},
    [TERM_IF] = {.rule = conditional},
    [TERM_TEXT] = {.rule = text},
    [TERM_ASSERT] = {.rule = assertion},
    [TERM_IMPORT] = {.rule = known},
    [TERM_KNOWN] = {.rule = known},
    [TERM_LET] = {.rule = bindings},
    [TERM_ANNOTATION] = {.rule = annotation},
    [TERM_TO_MAP] = {.rule = infer_to_map},
    [TERM_EMPTY_LIST] = {.rule = empty_list},
    [TERM_WITH] = {.rule = infer_with},
    [TERM_CONSTRUCTOR] = {.rule = infer_constructor},
    [TERM_VARIABLE] = {.rule = variable},
    [TERM_BUILTIN] = {.rule = builtin},
    [TERM_BOOL] = {.type = BUILTIN_BOOL},
    [TERM_NATURAL] = {.type = BUILTIN_NATURAL},
    [TERM_INTEGER] = {.type = BUILTIN_INTEGER},
    [TERM_DOUBLE] = {.type = BUILTIN_DOUBLE},
    [TERM_BYTES] = {.type = BUILTIN_BYTES},
    [TERM_DATE] = {.type = BUILTIN_DATE},
    [TERM_TIME] = {.type = BUILTIN_TIME},
    [TERM_ZONE] = {.type = BUILTIN_ZONE},
};

const term *dhall_infer(dhall *d, const term_scope *scope, const term *t)
{
    dhall_position position = t->position ? t->position : d->position;
    d->position = position;
    dhall_enter(d);
    const term *type =
        forms[t->kind].rule ? forms[t->kind].rule(d, scope, t) : builtin_term(forms[t->kind].type);
    dhall_leave(d);
    d->position = position;
    return type;
}
