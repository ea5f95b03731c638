/* The operations on records and unions. */
#include "formats/dhall/builtin.h"
#include "formats/dhall/eval.h"

const term *dhall_map_entry(dhall *d, term_kind kind, const term *key, const term *value)
{
    const term_item fields[] = {{ABP_SPAN_INIT("mapKey"), key}, {ABP_SPAN_INIT("mapValue"), value}};
    return term_of_items(d, kind, fields, ABP_COUNT(fields));
}

static const term *merge_fields(dhall *d, term_operator op, const term *left, const term *right)
{
    term_item *fields = dhall_alloc(d, left->count + right->count, sizeof *fields);
    term *t = term_new(d, left->kind, NULL, NULL);
    dhall_enter(d);
    for (size_t l = 0, r = 0; l < left->count || r < right->count; t->count++) {
        int order = l == left->count ? 1
                    : r == right->count
                        ? -1
                        : term_compare_names(d, left->items[l].name, right->items[r].name);
        term_item *field = &fields[t->count];
        *field = order < 0 ? left->items[l] : right->items[r];
        if (order == 0 && op != OP_PREFER)
            field->value = dhall_merge_records(d, op, left->items[l].value, field->value);
        l += order <= 0;
        r += order >= 0;
    }
    dhall_leave(d);
    t->items = fields;
    t->position = right->position ? right->position : left->position;
    return t;
}

const term *dhall_merge_records(dhall *d, term_operator op, const term *left, const term *right)
{
    term_kind kind = op == OP_COMBINE_TYPES ? TERM_RECORD_TYPE : TERM_RECORD;
    if (left->kind == kind && !left->count)
        return right;
    if (right->kind == kind && !right->count)
        return left;
    if (left->kind == kind && right->kind == kind)
        return merge_fields(d, op, left, right);
    if (op == OP_PREFER && dhall_equal(d, left, right))
        return left;
    return term_operation(d, op, left, right);
}

const term *dhall_set_field(dhall *d, const term *record, abp_span name, const term *value)
{
    return merge_fields(d, OP_PREFER, record,
                        term_of_items(d, record->kind, &(term_item){name, value}, 1));
}

static const term *stuck_selection(dhall *d, const term *record, abp_span name)
{
    term *t = term_new(d, TERM_FIELD, record, NULL);
    t->text = name;
    return t;
}

/* Of a `//` or `/\` that is stuck: the side that is a literal, or NULL. */
static const term *literal_side(const term *t)
{
    if (!term_is_operation(t, OP_PREFER) && !term_is_operation(t, OP_COMBINE))
        return NULL;
    return t->b->kind == TERM_RECORD ? t->b : t->a->kind == TERM_RECORD ? t->a : NULL;
}

static const term *select_in_merge(dhall *d, const term *merge, const term_item *field)
{
    bool on_right = merge->b->kind == TERM_RECORD;
    if (on_right && merge->op == OP_PREFER)
        return field->value;
    term *narrowed = term_copy(d, merge);
    *(on_right ? &narrowed->b : &narrowed->a) = term_of_items(d, TERM_RECORD, field, 1);
    return stuck_selection(d, narrowed, field->name);
}

/* A selection looks through a projection, and through a merge with a literal on one side. */
const term *dhall_select(dhall *d, const term *record, abp_span name)
{
    for (;;) {
        dhall_spend(d, 1);
        const term *literal = literal_side(record);
        const term_item *field = literal ? term_find(d, literal, name) : NULL;
        if (field)
            return select_in_merge(d, record, field);
        if (literal)
            record = literal == record->b ? record->a : record->b;
        else if (record->kind == TERM_PROJECT && !record->b)
            record = record->a;
        else
            break;
    }
    const term_item *field = record->kind == TERM_RECORD ? term_find(d, record, name) : NULL;
    return field ? field->value : stuck_selection(d, record, name);
}

/* The fields of the literal `record` that are named, and in `others` the names that it lacks. */
static const term *pick(dhall *d, const term *record, const term *names, term *others)
{
    abp_buffer found = dhall_buffer(d);
    abp_buffer lacking = dhall_buffer(d);
    for (size_t i = 0; i < names->count; i++) {
        const term_item *field = record ? term_find(d, record, names->items[i].name) : NULL;
        term_add_item(field ? &found : &lacking, names->items[i].name, field ? field->value : NULL);
    }
    term_take_items(d, others, &lacking);
    return term_take_items(d, term_new(d, TERM_RECORD, NULL, NULL), &found);
}

const term *dhall_project(dhall *d, const term *record, const term *names)
{
    while (record->kind == TERM_PROJECT && !record->b)
        record = record->a;
    term *others = term_new(d, TERM_PROJECT, record, NULL);
    if (term_is_operation(record, OP_PREFER) && record->b->kind == TERM_RECORD && names->count) {
        const term *picked = pick(d, record->b, names, others);
        dhall_enter(d);
        const term *rest = dhall_project(d, record->a, others);
        dhall_leave(d);
        return dhall_merge_records(d, OP_PREFER, rest, picked);
    }
    const term *picked = pick(d, record->kind == TERM_RECORD ? record : NULL, names, others);
    return others->count ? others : picked;
}

static const term *update_step(dhall *d, const term *record, const term_item *path, size_t length,
                               const term *value)
{
    bool optional = abp_span_is(path->name, DHALL_OPTIONAL_STEP);
    if (optional && builtin_argument(record, BUILTIN_NONE))
        return record;
    if (optional && record->kind == TERM_SOME)
        return term_new(d, TERM_SOME, dhall_update(d, record->a, path + 1, length - 1, value),
                        NULL);
    if (!optional && record->kind == TERM_RECORD) {
        const term_item *field = term_find(d, record, path->name);
        const term *old = field ? field->value : term_new(d, TERM_RECORD, NULL, NULL);
        return dhall_set_field(d, record, path->name,
                               dhall_update(d, old, path + 1, length - 1, value));
    }
    term *stuck = term_new(d, TERM_WITH, record, value);
    stuck->items = path;
    stuck->count = length;
    return stuck;
}

const term *dhall_update(dhall *d, const term *record, const term_item *path, size_t length,
                         const term *value)
{
    dhall_enter(d);
    const term *result = length ? update_step(d, record, path, length, value) : value;
    dhall_leave(d);
    return result;
}

term_item dhall_alternative(const term *value)
{
    if (value->kind == TERM_SOME)
        return (term_item){abp_span_of("Some"), value->a};
    if (builtin_argument(value, BUILTIN_NONE))
        return (term_item){abp_span_of("None"), NULL};
    const term *constructor = value->kind == TERM_APPLY ? value->a : value;
    if (constructor->kind != TERM_FIELD || constructor->a->kind != TERM_UNION)
        return (term_item){ABP_NO_SPAN, NULL};
    return (term_item){constructor->text, constructor == value ? NULL : value->b};
}

const term *dhall_merge(dhall *d, const term *t)
{
    term_item chosen = dhall_alternative(t->b);
    const term_item *handler =
        chosen.name.data && t->a->kind == TERM_RECORD ? term_find(d, t->a, chosen.name) : NULL;
    if (!handler)
        return t;
    return chosen.value ? dhall_apply(d, handler->value, chosen.value) : handler->value;
}

const term *dhall_to_map(dhall *d, const term *t)
{
    const term *record = t->a;
    if (record->kind != TERM_RECORD || (!record->count && !t->b))
        return t;
    if (!record->count)
        return term_new(d, TERM_EMPTY_LIST, t->b, NULL);
    abp_buffer entries = dhall_buffer(d);
    for (size_t i = 0; i < record->count; i++) {
        const term *key = term_leaf(d, TERM_TEXT, record->items[i].name);
        term_add_item(&entries, ABP_NO_SPAN,
                      dhall_map_entry(d, TERM_RECORD, key, record->items[i].value));
    }
    return term_take_items(d, term_new(d, TERM_LIST, NULL, NULL), &entries);
}
