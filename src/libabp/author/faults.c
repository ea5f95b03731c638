#include "author/faults.h"

#include "author/seal.h"
#include "grammar/shape.h"
#include "rules/portability.h"
#include "json/edit.h"

/* The checks run on the canonical document, as they did when it was sealed. */
typedef struct search {
    abp_pass *pass;
    const abp_sealed_kind *kind;
    const abp_json *typed;
    const abp_json *canonical;
    abp_faults faults;
} search;

/* The way from the root to a value, read from its end. The root's is NULL. */
typedef struct trail {
    const struct trail *parent;
    abp_segment segment;
} trail;

static abp_span missing_name(const abp_denial *denial)
{
    bool names_one = denial->code == ABP_MISSING_REQUIRED_FIELD && denial->depth;
    return names_one ? denial->subject[denial->depth - 1].name : ABP_NO_SPAN;
}

/* A value has one fault, however many checks find it; but an object may lack many members. */
static void add(abp_faults *faults, const abp_denial *denial)
{
    size_t position = 0;
    for (; position < faults->count && faults->items[position].offset <= denial->offset; position++)
        if (faults->items[position].offset == denial->offset &&
            abp_span_equal(missing_name(&faults->items[position]), missing_name(denial)))
            return;
    faults->more = faults->count == ABP_MAX_FAULTS;
    if (faults->more)
        return;
    abp_denial *slot = &faults->items[position];
    memmove(slot + 1, slot, (faults->count++ - position) * sizeof *slot);
    *slot = *denial;
}

/* Takes the pass's denial, whose subject starts at the end of `way`. */
static void record(search *s, const trail *way)
{
    abp_denial *denial = &s->pass->denial;
    if (s->faults.more || s->pass->arena->exhausted)
        return;
    for (; way; way = way->parent)
        abp_denial_prepend(s->pass, way->segment);
    denial->offset = abp_json_origin(s->typed, s->canonical, denial->offset)->offset;
    add(&s->faults, denial);
}

static void search_structure(search *s, abp_rule_id id, const abp_json *value, const trail *way);

static void search_children(search *s, const abp_rule *shape, const abp_json *value,
                            const trail *way)
{
    size_t index = 0;
    ABP_JSON_EACH (child, value) {
        abp_rule_id id = abp_shape_child(shape, child);
        if (id != ABP_RULE_COUNT) {
            search_structure(s, id, child, &(trail){way, {abp_json_name(child), index++}});
        } else {
            abp_deny_unknown_member(s->pass, shape, child);
            record(s, way);
        }
    }
    for (size_t i = 0; i < shape->field_count; i++) {
        if (!shape->fields[i].optional && !abp_json_find(value, shape->fields[i].name)) {
            abp_deny_missing_member(s->pass, value, shape->fields[i].name);
            record(s, way);
        }
    }
}

static void search_structure(search *s, abp_rule_id id, const abp_json *value, const trail *way)
{
    if (s->faults.more || abp_walk(s->pass, s->kind->bindings, id, value))
        return;
    record(s, way);
    const abp_binding *binding = abp_binding_of(s->kind->bindings, id);
    const abp_rule *shape = abp_shape_of(id, value);
    if (shape && !binding->instead && !binding->one_subject)
        search_children(s, shape, value, way);
}

/* Descends only where the scan fails, so each value is scanned once for each level above it. */
static void search_portability(search *s, const abp_json *value, abp_strictness strictness)
{
    if (s->faults.more || abp_portability_check(s->pass, value, strictness))
        return;
    record(s, NULL);
    ABP_JSON_EACH (child, value) {
        const char *fault = child->name ? abp_portability_name_fault(abp_json_name(child)) : NULL;
        if (fault && !abp_deny_at(s->pass, ABP_FORBIDDEN_PORTABLE_VALUE, child, fault))
            record(s, NULL);
        search_portability(s, child, strictness);
    }
}

abp_faults abp_draft_faults(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *draft,
                            const abp_json *typed)
{
    search s = {pass, kind, typed, abp_with_digest(pass->arena, kind, draft), {0}};
    s.faults.items = abp_arena_alloc(pass->arena, ABP_MAX_FAULTS * sizeof(abp_denial));
    if (!s.faults.items)
        return s.faults;
    pass->denial.offset = abp_json_origin(typed, draft, pass->denial.offset)->offset;
    add(&s.faults, &pass->denial);
    if (!s.canonical || pass->denial.stage == ABP_STAGE_BYTES)
        return s.faults;
    pass->stage = ABP_STAGE_STRUCTURE;
    search_structure(&s, kind->rule, s.canonical, NULL);
    pass->stage = ABP_STAGE_PORTABILITY;
    ABP_JSON_EACH (member, s.canonical) {
        abp_span name = abp_json_name(member);
        bool lenient = abp_span_find(name, kind->lenient_members) >= 0;
        if (abp_is_covered_member(kind, name))
            search_portability(&s, member, lenient ? ABP_LENIENT : ABP_STRICT);
    }
    return s.faults;
}
