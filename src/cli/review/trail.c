#include "cli/review/trail.h"

#include "cli/console/escape.h"
#include "rules/portability.h"

/* A longer path keeps its two ends. */
enum { MOST_STEPS = ABP_MAX_SUBJECT, STEPS_AT_EACH_END = 5 };

size_t review_string_end(abp_span text, size_t offset)
{
    size_t at = offset + 1;
    while (at < text.size && text.data[at] != '"')
        at += text.data[at] == '\\' ? 2 : 1;
    return at < text.size ? at : text.size;
}

const char *review_excerpt(abp_arena *arena, abp_span text)
{
    return abp_portability_value_fault(text, ABP_LENIENT) ? "(not shown)"
                                                          : cli_excerpt(arena, text);
}

/* Reads a string, which is a name if `top` still lacks one. Returns the offset of its end. */
static size_t take_string(review_step *top, abp_span text, size_t at)
{
    size_t end = review_string_end(text, at);
    if (top->in_object && !top->name.data && end < text.size)
        top->name = (abp_span){text.data + at + 1, end - at - 1};
    return end;
}

static void follow(review_tracker *t, abp_span text, size_t offset)
{
    if (offset < t->offset)
        *t = (review_tracker){0};
    for (t->offset = offset; t->at <= offset && t->at < text.size; t->at++) {
        review_step *top = &t->steps[t->depth < MOST_STEPS ? t->depth : MOST_STEPS];
        char c = text.data[t->at];
        if (c == '"')
            t->at = take_string(top, text, t->at);
        else if (t->at == offset)
            break;
        else if (c == ',')
            *top = (review_step){top->in_object, top->index + 1, ABP_NO_SPAN};
        else if (c == '}' || c == ']')
            t->depth -= t->depth > 0;
        else if ((c == '{' || c == '[') && ++t->depth <= MOST_STEPS)
            t->steps[t->depth] = (review_step){c == '{', 0, ABP_NO_SPAN};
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
static void add_step(abp_buffer *path, const review_step *s)
{
    if (!s->in_object)
        abp_buffer_printf(path, "[%zu]", s->index);
    else if (is_plain_name(s->name))
        abp_buffer_printf(path, "%s%s", path->size ? "." : "",
                          review_excerpt(path->arena, s->name));
    else if (s->name.data)
        abp_buffer_printf(path, "[\"%s\"]", review_excerpt(path->arena, s->name));
}

review_trail review_track(abp_arena *arena, review_tracker *tracker, abp_span text, size_t offset)
{
    follow(tracker, text, offset);
    const review_step *steps = tracker->steps;
    size_t depth = tracker->depth < MOST_STEPS ? tracker->depth : MOST_STEPS;
    abp_buffer path = {.arena = arena};
    review_trail trail = {.start = offset};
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
    return trail;
}

review_trail review_trail_to(abp_arena *arena, abp_span text, size_t offset)
{
    return review_track(arena, &(review_tracker){0}, text, offset);
}
