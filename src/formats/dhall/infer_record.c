/* The typing rules of records and unions. */
#include "formats/dhall/eval.h"
#include "formats/dhall/infer.h"

static _Noreturn void refuse_name(dhall *d, const term *at, const char *problem, abp_span name)
{
    dhall_fail(d, DHALL_INVALID, at->position, "%s `%s`", problem, dhall_excerpt(d, name));
}

static void need_distinct(dhall *d, const term *sorted)
{
    for (size_t i = 1; i < sorted->count; i++)
        if (term_compare_names(d, sorted->items[i - 1].name, sorted->items[i].name) == 0)
            refuse_name(d, sorted, "this repeats the name", sorted->items[i].name);
}

static const term *record_type_of(dhall *d, const term_scope *scope, const term *t)
{
    const term *type = dhall_infer(d, scope, t);
    if (type->kind != TERM_RECORD_TYPE)
        infer_refuse(d, t, type, "a record");
    return type;
}

static const term *field_of(dhall *d, const term *at, const term *record, abp_span name)
{
    const term_item *field = term_find(d, record, name);
    if (!field)
        refuse_name(d, at, "the record has no field", name);
    return field->value;
}

/* A record type or a union lies in the highest universe of its members. */
const term *infer_fields_type(dhall *d, const term_scope *scope, const term *t)
{
    builtin_id highest = BUILTIN_TYPE;
    need_distinct(d, t);
    for (size_t i = 0; i < t->count; i++) {
        const term *member = t->items[i].value;
        builtin_id universe = member ? infer_universe(d, scope, member) : BUILTIN_TYPE;
        highest = universe > highest ? universe : highest;
    }
    return builtin_term(highest);
}

const term *infer_record(dhall *d, const term_scope *scope, const term *t)
{
    abp_buffer fields = dhall_buffer(d);
    need_distinct(d, t);
    for (size_t i = 0; i < t->count; i++)
        term_add_item(&fields, t->items[i].name, infer_below_sort(d, scope, t->items[i].value));
    return term_take_items(d, term_new(d, TERM_RECORD_TYPE, NULL, NULL), &fields);
}

const term *infer_field(dhall *d, const term_scope *scope, const term *t)
{
    const term *type = dhall_infer(d, scope, t->a);
    if (type->kind == TERM_RECORD_TYPE)
        return field_of(d, t, type, t->text);
    const term *subject = dhall_eval(d, scope, t->a);
    if (subject->kind != TERM_UNION)
        infer_refuse(d, t->a, type, "a record or a union type before the dot");
    const term_item *alternative = term_find(d, subject, t->text);
    if (!alternative)
        refuse_name(d, t, "the union has no alternative", t->text);
    if (!alternative->value)
        return subject;
    term *constructor =
        term_new(d, TERM_PI, alternative->value, term_new(d, TERM_KNOWN, subject, type));
    constructor->text = t->text;
    return constructor;
}

static const term *record_type_value(dhall *d, const term_scope *scope, const term *t)
{
    const term *value = dhall_eval(d, scope, t);
    if (value->kind != TERM_RECORD_TYPE)
        dhall_fail(d, DHALL_INVALID, t->position, "expected a record type");
    return value;
}

const term *infer_projection(dhall *d, const term_scope *scope, const term *t)
{
    const term *record = record_type_of(d, scope, t->a);
    if (t->b)
        infer_universe(d, scope, t->b);
    const term *names = t->b ? record_type_value(d, scope, t->b) : term_sort(d, term_copy(d, t));
    need_distinct(d, names);
    abp_buffer fields = dhall_buffer(d);
    for (size_t i = 0; i < names->count; i++)
        term_add_item(&fields, names->items[i].name, field_of(d, t, record, names->items[i].name));
    const term *type = term_take_items(d, term_new(d, TERM_RECORD_TYPE, NULL, NULL), &fields);
    if (t->b)
        infer_need_equal(d, t, type, names);
    return t->b ? names : type;
}

static const term *updated_type(dhall *d, const term *t, size_t step, const term *old,
                                const term *new)
{
    if (step == t->count)
        return new;
    abp_span name = t->items[step].name;
    const term *result = old;
    dhall_enter(d);
    if (abp_span_is(name, DHALL_OPTIONAL_STEP)) {
        const term *inner = builtin_argument(old, BUILTIN_OPTIONAL);
        if (!inner)
            infer_refuse(d, t, old, "an Optional where the path has `?`");
        infer_need_equal(d, t->b, updated_type(d, t, step + 1, inner, new), inner);
    } else {
        if (old->kind != TERM_RECORD_TYPE)
            infer_refuse(d, t, old, "a record to update");
        const term_item *field = term_find(d, old, name);
        const term *inner = field ? field->value : term_new(d, TERM_RECORD_TYPE, NULL, NULL);
        result = dhall_set_field(d, old, name, updated_type(d, t, step + 1, inner, new));
    }
    dhall_leave(d);
    return result;
}

const term *infer_with(dhall *d, const term_scope *scope, const term *t)
{
    const term *old = dhall_infer(d, scope, t->a);
    return updated_type(d, t, 0, old, infer_below_sort(d, scope, t->b));
}

static const term *map_type(dhall *d, const term *value_type)
{
    return builtin_apply(
        d, BUILTIN_LIST,
        dhall_map_entry(d, TERM_RECORD_TYPE, builtin_term(BUILTIN_TEXT), value_type));
}

/* The annotation that `merge` and `toMap` may carry, as a value; NULL if there is none. */
static const term *own_annotation(dhall *d, const term_scope *scope, const term *annotation)
{
    if (!annotation)
        return NULL;
    infer_need_equal(d, annotation, dhall_infer(d, scope, annotation), builtin_term(BUILTIN_TYPE));
    return dhall_eval(d, scope, annotation);
}

const term *infer_to_map(dhall *d, const term_scope *scope, const term *t)
{
    const term *record = record_type_of(d, scope, t->a);
    const term *stated = own_annotation(d, scope, t->b);
    const term *entry = stated ? builtin_argument(stated, BUILTIN_LIST) : NULL;
    const term *value_type = record->count ? record->items[0].value : NULL;
    if (!value_type && entry && entry->kind == TERM_RECORD_TYPE)
        value_type = field_of(d, t->b, entry, abp_span_of("mapValue"));
    if (!value_type)
        dhall_fail(d, DHALL_INVALID, t->position,
                   "toMap of an empty record needs a type: List { mapKey : Text, mapValue : T }");
    infer_need_term(d, scope, t->a, value_type, "each field given to toMap");
    for (size_t i = 1; i < record->count; i++)
        infer_need_equal(d, t, record->items[i].value, value_type);
    const term *type = map_type(d, value_type);
    if (stated)
        infer_need_equal(d, t, type, stated);
    return type;
}

/* The type of `t` as a union; an Optional counts as < None | Some : T >. */
static const term *union_type_of(dhall *d, const term_scope *scope, const term *t)
{
    const term *type = dhall_infer(d, scope, t);
    const term *inner = builtin_argument(type, BUILTIN_OPTIONAL);
    const term_item optional[] = {{ABP_SPAN_INIT("None"), NULL}, {ABP_SPAN_INIT("Some"), inner}};
    if (!inner && type->kind != TERM_UNION)
        infer_refuse(d, t, type, "a union or an Optional");
    return inner ? term_of_items(d, TERM_UNION, optional, ABP_COUNT(optional)) : type;
}

const term *infer_constructor(dhall *d, const term_scope *scope, const term *t)
{
    union_type_of(d, scope, t->a);
    return builtin_term(BUILTIN_TEXT);
}

/* A result type that differs for two arguments depends on the argument. */
static const term *handler_result(dhall *d, const term *t, const term *handlers,
                                  const term_item *alternative)
{
    abp_span name = alternative->name;
    const term_item *handler = term_find(d, handlers, name);
    if (!handler)
        refuse_name(d, t, "merge has no handler for", name);
    const term *type = handler->value;
    if (!alternative->value)
        return type;
    if (type->kind != TERM_PI)
        refuse_name(d, t, "merge needs a function as the handler for", name);
    infer_need_equal(d, t, type->a, alternative->value);
    const term *result = dhall_instantiate(d, type, term_leaf(d, TERM_UNKNOWN, name));
    if (!dhall_equal(d, result, dhall_instantiate(d, type, term_leaf(d, TERM_UNKNOWN, name))))
        refuse_name(d, t, "the result's type depends on the argument in the handler for", name);
    return result;
}

const term *infer_merge(dhall *d, const term_scope *scope, const term *t)
{
    const term *handlers = record_type_of(d, scope, t->a);
    const term *alternatives = union_type_of(d, scope, t->b);
    const term *type = own_annotation(d, scope, t->c);
    for (size_t i = 0; i < handlers->count; i++)
        if (!term_find(d, alternatives, handlers->items[i].name))
            refuse_name(d, t, "the union has no alternative", handlers->items[i].name);
    for (size_t i = 0; i < alternatives->count; i++) {
        const term *result = handler_result(d, t, handlers, &alternatives->items[i]);
        type = type ? type : result;
        infer_need_equal(d, t, result, type);
    }
    if (!type)
        dhall_fail(d, DHALL_INVALID, t->position, "merge of an empty union needs a type");
    return type;
}

static void need_no_collision(dhall *d, const term *at, const term *left, const term *right)
{
    dhall_enter(d);
    for (size_t i = 0; i < right->count; i++) {
        const term_item *field = &right->items[i];
        const term_item *other = term_find(d, left, field->name);
        if (!other)
            continue;
        if (field->value->kind != TERM_RECORD_TYPE || other->value->kind != TERM_RECORD_TYPE)
            refuse_name(d, at, "only records can be combined, so both sides cannot have",
                        field->name);
        need_no_collision(d, at, other->value, field->value);
    }
    dhall_leave(d);
}

static const term *overlay(dhall *d, const term *under, const term *over)
{
    term *left = term_copy(d, under);
    term *right = term_copy(d, over);
    left->kind = right->kind = TERM_RECORD;
    term *type = term_copy(d, dhall_merge_records(d, OP_PREFER, left, right));
    type->kind = TERM_RECORD_TYPE;
    return type;
}

/* T::r is (T.default // r) : T.Type. */
static const term *completion(dhall *d, const term_scope *scope, const term *t)
{
    const term *schema = record_type_of(d, scope, t->a);
    const term *defaults = field_of(d, t->a, schema, abp_span_of("default"));
    field_of(d, t->a, schema, abp_span_of("Type"));
    if (defaults->kind != TERM_RECORD_TYPE)
        infer_refuse(d, t->a, defaults, "a record as the field `default`");
    const term *type = overlay(d, defaults, record_type_of(d, scope, t->b));
    infer_need_equal(d, t->b, type,
                     dhall_select(d, dhall_eval(d, scope, t->a), abp_span_of("Type")));
    return type;
}

static const term *combined_types(dhall *d, const term_scope *scope, const term *t)
{
    builtin_id left = infer_universe(d, scope, t->a);
    builtin_id right = infer_universe(d, scope, t->b);
    const term *first = record_type_value(d, scope, t->a);
    need_no_collision(d, t, first, record_type_value(d, scope, t->b));
    return builtin_term(left > right ? left : right);
}

static const term *operand_type(dhall *d, const term_scope *scope, const term *t,
                                const term *operand)
{
    const term *type = dhall_infer(d, scope, operand);
    if (type->kind == TERM_RECORD_TYPE)
        return type;
    if (t->text.data)
        refuse_name(d, t, "only records can be given twice, and this repeats the field", t->text);
    infer_refuse(d, operand, type, "a record");
}

const term *infer_record_operator(dhall *d, const term_scope *scope, const term *t)
{
    if (t->op == OP_COMPLETE)
        return completion(d, scope, t);
    if (t->op == OP_COMBINE_TYPES)
        return combined_types(d, scope, t);
    const term *left = operand_type(d, scope, t, t->a);
    const term *right = operand_type(d, scope, t, t->b);
    if (t->op == OP_PREFER)
        return overlay(d, left, right);
    need_no_collision(d, t, left, right);
    return dhall_merge_records(d, OP_COMBINE_TYPES, left, right);
}
