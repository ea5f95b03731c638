#include "formats/dhall/builtin.h"

#include "formats/dhall/eval.h"
#include "formats/dhall/function.h"
#include "formats/dhall/parse.h"

#define NATURAL_FOLD                                                                               \
    "forall (natural : Type) -> forall (succ : natural -> natural) -> "                            \
    "forall (zero : natural) -> natural"
#define LIST_FOLD                                                                                  \
    "forall (list : Type) -> forall (cons : a -> list -> list) -> forall (nil : list) -> list"
#define ON_LIST "forall (a : Type) -> List a -> "

enum { MAX_ARITY = 5 };

/* A function is either C or, where the standard defines it by rewriting, Dhall. */
static const struct {
    const char *name;
    const char *type;
    size_t arity;
    dhall_function *function;
    const char *definition;
} builtins[] = {
    [BUILTIN_TYPE] = {"Type", .type = "Kind"},
    [BUILTIN_KIND] = {"Kind", .type = "Sort"},
    [BUILTIN_SORT] = {"Sort", .type = NULL},
    [BUILTIN_BOOL] = {"Bool", .type = "Type"},
    [BUILTIN_NATURAL] = {"Natural", .type = "Type"},
    [BUILTIN_INTEGER] = {"Integer", .type = "Type"},
    [BUILTIN_DOUBLE] = {"Double", .type = "Type"},
    [BUILTIN_TEXT] = {"Text", .type = "Type"},
    [BUILTIN_BYTES] = {"Bytes", .type = "Type"},
    [BUILTIN_DATE] = {"Date", .type = "Type"},
    [BUILTIN_TIME] = {"Time", .type = "Type"},
    [BUILTIN_ZONE] = {"TimeZone", .type = "Type"},
    [BUILTIN_LIST] = {"List", .type = "Type -> Type"},
    [BUILTIN_OPTIONAL] = {"Optional", .type = "Type -> Type"},
    [BUILTIN_NONE] = {"None", .type = "forall (A : Type) -> Optional A"},
    {"Natural/build", "(" NATURAL_FOLD ") -> Natural", 1, NULL,
     "\\(g : " NATURAL_FOLD ") -> g Natural (\\(x : Natural) -> x + 1) 0"},
    {"Natural/fold", "Natural -> " NATURAL_FOLD, 4, dhall_natural_fold, NULL},
    {"Natural/isZero", "Natural -> Bool", 1, dhall_natural_is_zero, NULL},
    {"Natural/even", "Natural -> Bool", 1, dhall_natural_even, NULL},
    {"Natural/odd", "Natural -> Bool", 1, dhall_natural_odd, NULL},
    {"Natural/toInteger", "Natural -> Integer", 1, dhall_natural_to_integer, NULL},
    {"Natural/show", "Natural -> Text", 1, dhall_scalar_show, NULL},
    {"Natural/subtract", "Natural -> Natural -> Natural", 2, dhall_natural_subtract, NULL},
    {"Integer/toDouble", "Integer -> Double", 1, dhall_integer_to_double, NULL},
    {"Integer/show", "Integer -> Text", 1, dhall_scalar_show, NULL},
    {"Integer/negate", "Integer -> Integer", 1, dhall_integer_negate, NULL},
    {"Integer/clamp", "Integer -> Natural", 1, dhall_integer_clamp, NULL},
    {"Double/show", "Double -> Text", 1, dhall_scalar_show, NULL},
    {"List/build", "forall (a : Type) -> (" LIST_FOLD ") -> List a", 2, NULL,
     "\\(a : Type) -> \\(g : " LIST_FOLD ") -> "
     "g (List a) (\\(a : a) -> \\(`as` : List a@1) -> [ a ] # `as`) ([] : List a)"},
    {"List/fold", ON_LIST LIST_FOLD, 5, dhall_list_fold, NULL},
    {"List/length", ON_LIST "Natural", 2, dhall_list_length, NULL},
    {"List/head", ON_LIST "Optional a", 2, dhall_list_head, NULL},
    {"List/last", ON_LIST "Optional a", 2, dhall_list_last, NULL},
    {"List/indexed", ON_LIST "List { index : Natural, value : a }", 2, dhall_list_indexed, NULL},
    {"List/reverse", ON_LIST "List a", 2, dhall_list_reverse, NULL},
    {"Text/show", "Text -> Text", 1, dhall_text_show, NULL},
    {"Text/replace",
     "forall (needle : Text) -> forall (replacement : Text) -> forall (haystack : Text) -> Text", 3,
     dhall_text_replace, NULL},
    {"Date/show", "Date -> Text", 1, dhall_scalar_show, NULL},
    {"Time/show", "Time -> Text", 1, dhall_scalar_show, NULL},
    {"TimeZone/show", "TimeZone -> Text", 1, dhall_scalar_show, NULL},
};

/* The table's Dhall is evaluated when first needed. */
struct dhall_parsed_builtin {
    const term *type;
    const term *definition;
};

static struct dhall_parsed_builtin *parsed(dhall *d, const term *builtin)
{
    if (!d->builtins)
        d->builtins = dhall_alloc(d, ABP_COUNT(builtins), sizeof *d->builtins);
    return &d->builtins[builtin->op];
}

static const term *evaluate_once(dhall *d, const term **value, const char *source)
{
    if (!*value && source)
        *value = dhall_eval(d, NULL, dhall_parse_snippet(d, abp_span_of(source)));
    return *value;
}

#define NODE(id) [id] = {.kind = TERM_BUILTIN, .op = (id)}

const term *builtin_term(builtin_id id)
{
    static const term nodes[] = {
        NODE(BUILTIN_TYPE),    NODE(BUILTIN_KIND),     NODE(BUILTIN_SORT),   NODE(BUILTIN_BOOL),
        NODE(BUILTIN_NATURAL), NODE(BUILTIN_INTEGER),  NODE(BUILTIN_DOUBLE), NODE(BUILTIN_TEXT),
        NODE(BUILTIN_BYTES),   NODE(BUILTIN_DATE),     NODE(BUILTIN_TIME),   NODE(BUILTIN_ZONE),
        NODE(BUILTIN_LIST),    NODE(BUILTIN_OPTIONAL), NODE(BUILTIN_NONE),
    };
    return &nodes[id];
}

term *builtin_named(dhall *d, abp_span name)
{
    if (!name.size || !abp_is_upper(name.data[0]))
        return NULL;
    if (abp_span_is(name, "True") || abp_span_is(name, "False"))
        return term_bool(d, name.data[0] == 'T');
    for (size_t i = 0; i < ABP_COUNT(builtins); i++) {
        if (abp_span_is(name, builtins[i].name)) {
            term *t = term_new(d, TERM_BUILTIN, NULL, NULL);
            t->op = (uint8_t)i;
            return t;
        }
    }
    return NULL;
}

const char *builtin_name(const term *builtin)
{
    return builtins[builtin->op].name;
}

const term *builtin_type(dhall *d, const term *builtin)
{
    return evaluate_once(d, &parsed(d, builtin)->type, builtins[builtin->op].type);
}

const term *builtin_apply(dhall *d, builtin_id id, const term *argument)
{
    return term_new(d, TERM_APPLY, builtin_term(id), argument);
}

const term *builtin_reduce(dhall *d, const term *call)
{
    const term *slots[MAX_ARITY];
    const term *head = call;
    size_t count = 0;
    for (; head->kind == TERM_APPLY && count < MAX_ARITY; head = head->a)
        slots[MAX_ARITY - ++count] = head->b;
    if (head->kind != TERM_BUILTIN || builtins[head->op].arity != count)
        return call;
    const term *const *arguments = slots + MAX_ARITY - count;
    if (builtins[head->op].function) {
        const term *result = builtins[head->op].function(d, arguments);
        return result ? result : call;
    }
    const term *result =
        evaluate_once(d, &parsed(d, head)->definition, builtins[head->op].definition);
    for (size_t i = 0; i < count; i++)
        result = dhall_apply(d, result, arguments[i]);
    return result;
}
