/* A comparison's verdict, and its report for people and for programs. */
#include "cli/review/diff/diff.h"
#include "cli/review/page/phrase.h"
#include "json/write.h"

static const struct {
    const char *name;
    const char *heading;
    const char *counted;
    page_tone tone;
} classes[DIFF_CLASS_COUNT] = {
    [DIFF_WIDENING] = {"widening", "Widening", "widening", PAGE_DANGER},
    [DIFF_REVIEW] = {"review", "Needs review", "to review", PAGE_CAUTION},
    [DIFF_NARROWING] = {"narrowing", "Narrowing", "narrowing", PAGE_GOOD},
    [DIFF_NEUTRAL] = {"neutral", "Neutral", "neutral", PAGE_PLAIN},
};

static size_t count_of(const diff_report *diff, diff_class grade)
{
    size_t count = 0;
    for (size_t i = 0; i < diff_count(diff); i++)
        count += diff_at(diff, i)->judgement.grade == grade;
    return count;
}

static bool needs_acceptance(const diff_report *diff)
{
    return count_of(diff, DIFF_WIDENING) ||
           (count_of(diff, DIFF_REVIEW) && !diff->tolerates_review);
}

bool diff_passes(const diff_report *diff)
{
    return (diff->accepted && diff->replay == DIFF_NO_REPLAY) || !needs_acceptance(diff);
}

cli_message diff_refusal(abp_arena *arena, const diff_report *diff, bool was_offered)
{
    const char *digest = abp_result_digest(diff->after->result);
    cli_message message = {.input = diff->after->input, .label = "unmet"};
    if (diff->replay == DIFF_REUSED_NUMBER) {
        message.text = "this is other content under the same release number, which nothing passes";
        message.help = "seal it as a new release; `abp seal --previous OLD` numbers it";
    } else if (diff->replay == DIFF_ROLLBACK) {
        message.text = "this is a rollback, which --accept alone does not pass";
        message.help =
            abp_format(arena, "if going back is meant, pass --allow-rollback --accept %s", digest);
    } else {
        message.text = was_offered ? "this release needs review, and is not one that was accepted"
                                   : "this release needs review";
        message.help = abp_format(arena, "once it has had that, pass --accept %s", digest);
    }
    return message;
}

/* The findings as the values of an index, the gravest class first. */
static abp_index by_class(abp_arena *arena, const diff_report *diff)
{
    abp_index order = abp_index_new(arena, diff_count(diff));
    for (diff_class grade = 0; grade < DIFF_CLASS_COUNT; grade++)
        for (size_t i = 0; i < diff_count(diff); i++)
            if (diff_at(diff, i)->judgement.grade == grade)
                abp_index_add(&order, ABP_NO_SPAN, diff_at(diff, i));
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
            phrase_add_member(&out, member);
    }
    return abp_buffer_text(&out);
}

static const char *describe(abp_arena *arena, const review_outcome *side, const abp_json *value,
                            const abp_json *other)
{
    const abp_json *root = side->verifier->sealed.document.root;
    if (!value)
        return NULL;
    if (lies_in(abp_json_get(root, ABP_M_CEILINGS), value))
        return phrase_ceiling(arena, value);
    if (lies_in(abp_json_get(root, ABP_M_SIGNATURES), value))
        return abp_format(arena, "%s for %s",
                          cli_safe(arena, abp_signature_attribute(value, ABP_M_CREATED_AT)),
                          cli_safe(arena, abp_signature_attribute(value, ABP_M_CONTENT_DIGEST)));
    if (value->type == ABP_JSON_OBJECT && is_listed(root, value) &&
        !lies_in(abp_json_get(root, ABP_M_EVALUATION_ASSERTIONS), value))
        return describe_item(arena, value);
    return phrase_json(arena, value, other);
}

static void add_finding(page_section *section, const diff_report *diff, const diff_finding *finding)
{
    abp_arena *arena = section->rows.arena;
    const abp_json *before = finding->reordered ? NULL : finding->before;
    const abp_json *after = finding->reordered ? NULL : finding->after;
    PAGE_ADD_ROW(section, page_literal(finding->place), page_plain(finding->judgement.reason),
                 page_literal(describe(arena, diff->before, before, after)),
                 page_literal(describe(arena, diff->after, after, before)));
}

static page_cell closing(abp_arena *arena, const diff_report *diff)
{
    if (!diff_count(diff))
        return page_words("No differences.", PAGE_GOOD);
    const char *verdict = diff_passes(diff) ? "Accepted" : "Fails";
    abp_buffer out = {.arena = arena};
    abp_buffer_add_text(&out, needs_acceptance(diff) ? verdict : "Passes");
    for (diff_class grade = 0; grade < DIFF_CLASS_COUNT; grade++)
        abp_buffer_printf(&out, "%s %zu %s", grade ? "," : ":", count_of(diff, grade),
                          classes[grade].counted);
    abp_buffer_add_char(&out, '.');
    return page_words(abp_buffer_text(&out), diff_passes(diff) ? PAGE_GOOD : PAGE_DANGER);
}

static void render_page(abp_buffer *out, const diff_report *diff, page_format format, bool colour)
{
    const abp_result *before = diff->before->result;
    const abp_result *after = diff->after->result;
    page report = {.arena = out->arena,
                   .title = abp_result_blueprint_id(after),
                   .subtitle = abp_format(out->arena, "from release %llu to release %llu",
                                          abp_result_release_number(before),
                                          abp_result_release_number(after)),
                   .notes = diff->notes,
                   .closing = closing(out->arena, diff),
                   .postscript = diff->postscript};
    if (diff->title) {
        report.title = diff->title;
        report.subtitle = diff->subtitle;
    }
    page_section *section = NULL;
    abp_index order = by_class(out->arena, diff);
    for (size_t i = 0; i < order.count; i++) {
        const diff_finding *finding = order.entries[i].value;
        diff_class grade = finding->judgement.grade;
        if (!section || section->heading != classes[grade].heading)
            section =
                page_add_section(&report, (page_section){.heading = classes[grade].heading,
                                                         .tone = classes[grade].tone,
                                                         .columns = {"Where", "What", "Old", "New"},
                                                         .stacked = true});
        add_finding(section, diff, finding);
    }
    section = page_add_section(&report, (page_section){.heading = "Digests"});
    PAGE_ADD_ROW(section, page_plain("Old"), page_literal(abp_result_digest(before)));
    PAGE_ADD_ROW(section, page_plain("New"), page_literal(abp_result_digest(after)));
    page_render(out, &report, format, colour);
}

/* ---- For programs ---- */

/* RFC 6901 §3. */
static void add_token(abp_buffer *out, abp_span name)
{
    for (size_t i = 0; i < name.size; i++) {
        if (name.data[i] == '~' || name.data[i] == '/')
            abp_buffer_add_text(out, name.data[i] == '~' ? "~0" : "~1");
        else
            abp_buffer_add_char(out, name.data[i]);
    }
}

static abp_span pointer_to(abp_arena *arena, const abp_json *root, const abp_json *value)
{
    abp_buffer out = {.arena = arena};
    for (const abp_json *node = root; node != value;) {
        size_t index = 0;
        for (node++; abp_json_next(node) <= value; node = abp_json_next(node))
            index++;
        abp_buffer_add_char(&out, '/');
        if (node->name)
            add_token(&out, abp_json_name(node));
        else
            abp_buffer_printf(&out, "%zu", index);
    }
    return abp_buffer_span(&out);
}

static void put_side(abp_buffer *out, const char *name, const review_outcome *side,
                     const abp_json *value)
{
    const abp_json *root = side->verifier->sealed.document.root;
    if (!value)
        return;
    abp_put_open(abp_put_name(out, name), '{');
    if (lies_in(root, value))
        abp_put_string(abp_put_name(out, "pointer"), pointer_to(out->arena, root, value));
    abp_put_value(abp_put_name(out, "value"), value);
    abp_put_close(out, '}');
}

static const char *change_of(const diff_finding *finding)
{
    if (finding->reordered)
        return "reordered";
    if (!finding->before == !finding->after)
        return "changed";
    return finding->after ? "added" : "removed";
}

static void put_finding(abp_buffer *out, const diff_report *diff, const diff_finding *finding)
{
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "class"), classes[finding->judgement.grade].name);
    abp_put_text(abp_put_name(out, "change"), change_of(finding));
    abp_put_text(abp_put_name(out, "place"), finding->place);
    abp_put_text(abp_put_name(out, "message"), finding->judgement.reason);
    put_side(out, "old", diff->before, finding->before);
    put_side(out, "new", diff->after, finding->after);
    abp_put_close(out, '}');
}

static void put_outcome(abp_buffer *out, const review_outcome *outcome)
{
    abp_buffer line = {.arena = out->arena};
    review_add_report(&line, outcome);
    abp_span text = abp_buffer_span(&line);
    abp_put_raw(out, abp_span_split(&text, '\n'));
}

static void render_json(abp_buffer *out, const diff_report *diff)
{
    abp_buffer json = {.arena = out->arena};
    const char *verdict = diff_passes(diff) ? "accepted" : "fail";
    abp_put_open(&json, '{');
    abp_put_text(abp_put_name(&json, "verdict"), needs_acceptance(diff) ? verdict : "pass");
    put_outcome(abp_put_name(&json, "old"), diff->before);
    put_outcome(abp_put_name(&json, "new"), diff->after);
    page_put_notes(&json, diff->notes, diff->postscript);
    abp_put_open(abp_put_name(&json, "changes"), '[');
    abp_index order = by_class(out->arena, diff);
    for (size_t i = 0; i < order.count; i++)
        put_finding(&json, diff, order.entries[i].value);
    abp_put_close(&json, ']');
    abp_put_close(&json, '}');
    cli_add_safe(out, abp_buffer_span(&json));
    abp_buffer_add_char(out, '\n');
}

void diff_render(abp_buffer *out, const diff_report *diff, page_format format, bool colour)
{
    if (format == PAGE_JSON)
        render_json(out, diff);
    else
        render_page(out, diff, format, colour);
}
