/* A comparison's verdict, and its report for people and for programs. */
#include "compare/diff.h"
#include "report/page/phrase.h"
#include "json/path.h"
#include "json/write.h"

enum { EXAMPLE_COLUMN = 4 };

#define GAINED "example", "Now accepts", "Was refused by"
#define LOST "refused_example", "Now refuses", "Refused by"

static const struct {
    const char *name;
    const char *heading;
    const char *counted;
    const char *example; /* its member in JSON, and then the headings of its two columns */
    const char *now;
    const char *refuser;
    abp_style tone;
} classes[ABP_DIFF_CLASS_COUNT] = {
    [ABP_DIFF_WIDENING] = {"widening", "Widening", "widening", GAINED, ABP_BAD},
    [ABP_DIFF_REVIEW] = {"review", "Needs review", "to review", LOST, ABP_CAUTION},
    [ABP_DIFF_NARROWING] = {"narrowing", "Narrowing", "narrowing", LOST, ABP_GOOD},
    [ABP_DIFF_NEUTRAL] = {"neutral", "Neutral", "neutral", .tone = ABP_PLAIN},
};

static size_t count_of(const abp_diff *diff, abp_change_class grade)
{
    size_t count = 0;
    for (size_t i = 0; i < abp_diff_count(diff); i++)
        count += abp_diff_at(diff, i)->judgement.grade == grade;
    return count;
}

static bool needs_acceptance(const abp_diff *diff)
{
    return count_of(diff, ABP_DIFF_WIDENING) ||
           (count_of(diff, ABP_DIFF_REVIEW) && !(diff->options & ABP_TOLERATE_REVIEW));
}

bool abp_diff_passes(const abp_diff *diff)
{
    return (diff->accepted && diff->replay == ABP_DIFF_NO_REPLAY) || !needs_acceptance(diff);
}

const char *abp_diff_verdict(const abp_diff *diff)
{
    if (!needs_acceptance(diff))
        return "pass";
    return abp_diff_passes(diff) ? "accepted" : "fail";
}

/* The changes as the values of an index, the gravest class first. */
static abp_index by_class(abp_arena *arena, const abp_diff *diff)
{
    abp_index order = abp_index_new(arena, abp_diff_count(diff));
    for (abp_change_class grade = 0; grade < ABP_DIFF_CLASS_COUNT; grade++)
        for (size_t i = 0; i < abp_diff_count(diff); i++)
            if (abp_diff_at(diff, i)->judgement.grade == grade)
                abp_index_add(&order, ABP_NO_SPAN, abp_diff_at(diff, i));
    return order;
}

static bool lies_in(const abp_json *container, const abp_json *value)
{
    return container && (uintptr_t)value > (uintptr_t)container &&
           (uintptr_t)value < (uintptr_t)abp_json_next(container);
}

/* ---- For people ---- */

static bool is_listed(const abp_json *root, const abp_json *value)
{
    ABP_JSON_EACH (list, root)
        ABP_JSON_EACH (item, list)
            if (item == value)
                return list->type == ABP_JSON_ARRAY;
    return false;
}

/* The traits of a capability, effect or port: its name is in the place, and schemas are long. */
static const char *describe_item(abp_arena *arena, const abp_json *item)
{
    static const char *const names[] = {ABP_M_OPERATION_FAMILY, ABP_M_LOGICAL_OPERATION, ABP_M_NAME,
                                        NULL};
    abp_buffer out = {.arena = arena};
    ABP_JSON_EACH (member, item) {
        abp_span name = abp_json_name(member);
        if (abp_span_find(name, names) < 0 && !abp_span_ends_with(name, ABP_M_SCHEMA))
            abp_phrase_add_member(&out, member);
    }
    return abp_buffer_text(&out);
}

static const char *describe(abp_arena *arena, const abp_artifact *side, const abp_json *value,
                            const abp_json *other)
{
    if (!side || !value)
        return NULL;
    const abp_json *root = side->document.root;
    if (lies_in(abp_json_get(root, ABP_M_CEILINGS), value))
        return abp_phrase_ceiling(arena, value);
    if (lies_in(abp_json_get(root, ABP_M_SIGNATURES), value))
        return abp_format(arena, "%s for %s",
                          abp_safe(arena, abp_signature_attribute(value, ABP_M_CREATED_AT)),
                          abp_safe(arena, abp_signature_attribute(value, ABP_M_CONTENT_DIGEST)));
    if (value->type == ABP_JSON_OBJECT && is_listed(root, value) &&
        !lies_in(abp_json_get(root, ABP_M_EVALUATION_ASSERTIONS), value))
        return describe_item(arena, value);
    return abp_phrase_json(arena, value, other);
}

static void add_change(abp_section *section, const abp_diff *diff, const abp_change *change)
{
    abp_arena *arena = section->rows.arena;
    const abp_json *before = change->reordered ? NULL : change->before;
    const abp_json *after = change->reordered ? NULL : change->after;
    const char *example = change->example ? abp_phrase_json(arena, change->example, NULL) : NULL;
    const char *refuser =
        example && change->refuser != before && change->refuser != after && *change->refuser_place
            ? change->refuser_place
            : NULL;
    if (example)
        section->columns[EXAMPLE_COLUMN] = classes[change->judgement.grade].now;
    if (refuser)
        section->columns[EXAMPLE_COLUMN + 1] = classes[change->judgement.grade].refuser;
    ABP_ADD_ROW(section, abp_literal(change->place), abp_plain(change->judgement.reason),
                abp_literal(describe(arena, diff->before, before, after)),
                abp_literal(describe(arena, diff->after, after, before)), abp_literal(example),
                abp_literal(refuser));
}

static abp_cell closing(abp_arena *arena, const abp_diff *diff)
{
    if (!abp_diff_count(diff))
        return abp_toned("No differences.", ABP_GOOD);
    const char *verdict = abp_diff_passes(diff) ? "Accepted" : "Fails";
    abp_buffer out = {.arena = arena};
    abp_buffer_add_text(&out, needs_acceptance(diff) ? verdict : "Passes");
    for (abp_change_class grade = 0; grade < ABP_DIFF_CLASS_COUNT; grade++)
        abp_buffer_printf(&out, "%s %zu %s", grade ? "," : ":", count_of(diff, grade),
                          classes[grade].counted);
    abp_buffer_add_char(&out, '.');
    return abp_toned(abp_buffer_text(&out), abp_diff_passes(diff) ? ABP_GOOD : ABP_BAD);
}

static const char *subtitle_of(abp_arena *arena, const abp_diff *diff)
{
    long long before = diff->before ? diff->before->evidence.release_number : 0;
    long long after = diff->after ? diff->after->evidence.release_number : 0;
    if (before && after)
        return abp_format(arena, "from release %lld to release %lld", before, after);
    return abp_format(arena, after ? "new at release %lld" : "gone after release %lld",
                      before + after);
}

/* A new id has no changes to read, so what it may do is shown in full. */
static void render_page(abp_buffer *out, const abp_diff *diff)
{
    const abp_artifact *either = diff->after ? diff->after : diff->before;
    abp_page report = {.arena = out->arena,
                       .title = abp_literal(either->evidence.blueprint_id),
                       .subtitle = subtitle_of(out->arena, diff),
                       .notes = diff->notes,
                       .closing = closing(out->arena, diff),
                       .postscript = diff->postscript};
    if (diff->title) {
        report.title = abp_literal(diff->title);
        report.subtitle = diff->subtitle;
    }
    abp_section *section = NULL;
    abp_index order = by_class(out->arena, diff);
    for (size_t i = 0; i < order.count; i++) {
        const abp_change *change = order.entries[i].value;
        abp_change_class grade = change->judgement.grade;
        if (!section || section->heading != classes[grade].heading)
            section =
                abp_add_section(&report, (abp_section){.heading = classes[grade].heading,
                                                       .tone = classes[grade].tone,
                                                       .columns = {"Where", "What", "Old", "New"},
                                                       .layout = ABP_STACKED});
        add_change(section, diff, change);
    }
    section = abp_add_section(&report, (abp_section){.heading = "Digests"});
    if (diff->before)
        ABP_ADD_ROW(section, abp_plain("Old"), abp_literal(diff->before->evidence.digest.text));
    if (diff->after)
        ABP_ADD_ROW(section, abp_plain("New"), abp_literal(diff->after->evidence.digest.text));
    abp_page_render(out, &report, diff->options);
    if (!diff->before) {
        abp_buffer_add_char(out, '\n');
        abp_summary_add_page(out, either, diff->options);
    }
}

/* ---- For programs ---- */

static void put_side(abp_buffer *out, const char *name, const abp_artifact *side,
                     const abp_json *value)
{
    if (!side || !value)
        return;
    const abp_json *root = side->document.root;
    abp_put_open(abp_put_name(out, name), '{');
    if (lies_in(root, value))
        abp_put_string(abp_put_name(out, "pointer"), abp_json_pointer(out->arena, root, value));
    abp_put_value(abp_put_name(out, "value"), value);
    abp_put_close(out, '}');
}

static const char *change_of(const abp_change *change)
{
    if (change->reordered)
        return "reordered";
    if (!change->before == !change->after)
        return "changed";
    return change->after ? "added" : "removed";
}

static void put_change(abp_buffer *out, const abp_diff *diff, const abp_change *change)
{
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "class"), classes[change->judgement.grade].name);
    abp_put_text(abp_put_name(out, "change"), change_of(change));
    abp_put_text(abp_put_name(out, "place"), change->place);
    abp_put_text(abp_put_name(out, "message"), change->judgement.reason);
    put_side(out, "old", diff->before, change->before);
    put_side(out, "new", diff->after, change->after);
    if (change->example) {
        bool is_gained = change->judgement.grade == ABP_DIFF_WIDENING;
        abp_put_value(abp_put_name(out, classes[change->judgement.grade].example), change->example);
        put_side(out, "refused_by", is_gained ? diff->before : diff->after, change->refuser);
    }
    abp_put_close(out, '}');
}

static void render_json(abp_buffer *out, const abp_diff *diff)
{
    abp_buffer json = {.arena = out->arena};
    abp_put_open(&json, '{');
    abp_put_text(abp_put_name(&json, "verdict"), abp_diff_verdict(diff));
    if (diff->before)
        abp_put_evidence(abp_put_name(&json, "old"), diff->before);
    if (diff->after)
        abp_put_evidence(abp_put_name(&json, "new"), diff->after);
    abp_page_put_notes(&json, diff->notes, diff->postscript);
    abp_put_open(abp_put_name(&json, "changes"), '[');
    abp_index order = by_class(out->arena, diff);
    for (size_t i = 0; i < order.count; i++)
        put_change(&json, diff, order.entries[i].value);
    abp_put_close(&json, ']');
    abp_put_close(&json, '}');
    abp_add_safe_json(out, abp_buffer_span(&json));
}

void abp_diff_render(abp_buffer *out, const abp_diff *diff)
{
    (abp_format_of(diff->options) == ABP_AS_JSON ? render_json : render_page)(out, diff);
}
