#include "report/cause/trail.h"

#include "base/safe.h"
#include "rules/portability.h"
#include "json/parse.h"
#include "json/path.h"

/* A longer path keeps its two ends. */
enum { MOST_STEPS = ABP_MAX_SUBJECT, STEPS_AT_EACH_END = 5 };

size_t abp_string_end(abp_span text, size_t offset)
{
    size_t at = offset + 1;
    while (at < text.size && text.data[at] != '"')
        at += text.data[at] == '\\' ? 2 : 1;
    return at < text.size ? at : text.size;
}

const char *abp_discreet(abp_arena *arena, abp_span text)
{
    return abp_portability_value_fault(text, ABP_LENIENT) ? "(not shown)"
                                                          : abp_excerpt(arena, text);
}

/* Reads a string, which is a name if `top` still lacks one. Returns the offset of its end. */
static size_t take_string(abp_trail_step *top, abp_span text, size_t at)
{
    size_t end = abp_string_end(text, at);
    if (top->in_object && !top->name.data && end < text.size)
        top->name = (abp_span){text.data + at + 1, end - at - 1};
    return end;
}

static void follow(abp_tracker *t, abp_span text, size_t offset)
{
    if (offset < t->offset)
        *t = (abp_tracker){0};
    for (t->offset = offset; t->at <= offset && t->at < text.size; t->at++) {
        abp_trail_step *top = &t->steps[t->depth < MOST_STEPS ? t->depth : MOST_STEPS];
        char c = text.data[t->at];
        if (c == '"')
            t->at = take_string(top, text, t->at);
        else if (t->at == offset)
            break;
        else if (c == ',')
            *top = (abp_trail_step){top->in_object, top->index + 1, ABP_NO_SPAN};
        else if (c == '}' || c == ']')
            t->depth -= t->depth > 0;
        else if ((c == '{' || c == '[') && ++t->depth <= MOST_STEPS)
            t->steps[t->depth] = (abp_trail_step){c == '{', 0, ABP_NO_SPAN};
    }
}

static bool is_plain_name(abp_span name)
{
    for (size_t i = 0; i < name.size; i++)
        if (!abp_is_letter(name.data[i]) && !abp_is_digit(name.data[i]) && name.data[i] != '_' &&
            name.data[i] != '-' && name.data[i] != '$')
            return false;
    return name.size > 0;
}

/* Any other name is quoted, so that it cannot pass for several steps or for the message. */
static void add_step(abp_buffer *path, const abp_trail_step *s)
{
    if (!s->in_object)
        abp_buffer_printf(path, "[%zu]", s->index);
    else if (is_plain_name(s->name))
        abp_buffer_printf(path, "%s%s", path->size ? "." : "", abp_discreet(path->arena, s->name));
    else if (s->name.data)
        abp_buffer_printf(path, "[\"%s\"]", abp_discreet(path->arena, s->name));
}

static const char *point(abp_arena *arena, const abp_trail_step *steps, size_t depth)
{
    abp_buffer out = {.arena = arena};
    abp_pass pass;
    abp_pass_init(&pass, arena);
    for (const abp_trail_step *s = steps + 1; s <= steps + depth; s++) {
        abp_document key = {.root = NULL};
        if (s->in_object &&
            !(s->name.data && abp_json_parse(&pass, (abp_span){s->name.data - 1, s->name.size + 2},
                                             &abp_protocol_limits, &key)))
            break;
        abp_span name = abp_json_text(key.root);
        if (abp_portability_value_fault(name, ABP_LENIENT) ||
            (name.size && memchr(name.data, '\0', name.size)))
            break;
        abp_pointer_add(&out, name, s->index);
    }
    return abp_buffer_text(&out);
}

abp_trail abp_track(abp_arena *arena, abp_tracker *tracker, abp_span text, size_t offset)
{
    follow(tracker, text, offset);
    const abp_trail_step *steps = tracker->steps;
    size_t depth = tracker->depth < MOST_STEPS ? tracker->depth : MOST_STEPS;
    abp_buffer path = {.arena = arena};
    abp_trail trail = {.start = offset};
    for (size_t i = 1; i <= depth; i++) {
        trail.is_private |= abp_portability_name_fault(steps[i].name) != NULL;
        if (i <= STEPS_AT_EACH_END || depth - i < STEPS_AT_EACH_END)
            add_step(&path, &steps[i]);
        else if (i == STEPS_AT_EACH_END + 1)
            abp_buffer_add_text(&path, "[...]");
    }
    if (steps[depth].name.data)
        trail.start = (size_t)(steps[depth].name.data - text.data) - 1;
    trail.path = abp_buffer_text(&path);
    trail.pointer = point(arena, steps, depth);
    return trail;
}

abp_trail abp_trail_to(abp_arena *arena, abp_span text, size_t offset)
{
    return abp_track(arena, &(abp_tracker){0}, text, offset);
}
