#include "cli/review/trail.h"

#include "cli/console/escape.h"
#include "rules/portability.h"

/* A longer path keeps its two ends. */
enum { MOST_STEPS = ABP_MAX_SUBJECT, STEPS_AT_EACH_END = 5 };

typedef struct step {
    bool in_object;
    size_t index;
    abp_span name; /* as it is spelt; ABP_NO_SPAN until it has been read */
} step;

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
static size_t take_string(step *top, abp_span text, size_t at)
{
    size_t end = review_string_end(text, at);
    if (top->in_object && !top->name.data && end < text.size)
        top->name = (abp_span){text.data + at + 1, end - at - 1};
    return end;
}

/* Fills steps[1] onwards, and returns how many. The last slot serves every deeper level. */
static size_t follow(step steps[MOST_STEPS + 1], abp_span text, size_t offset)
{
    size_t depth = 0;
    for (size_t at = 0; at <= offset && at < text.size; at++) {
        step *top = &steps[depth < MOST_STEPS ? depth : MOST_STEPS];
        char c = text.data[at];
        if (c == '"')
            at = take_string(top, text, at);
        else if (at == offset)
            break;
        else if (c == ',')
            *top = (step){top->in_object, top->index + 1, ABP_NO_SPAN};
        else if (c == '}' || c == ']')
            depth -= depth > 0;
        else if ((c == '{' || c == '[') && ++depth <= MOST_STEPS)
            steps[depth] = (step){c == '{', 0, ABP_NO_SPAN};
    }
    return depth < MOST_STEPS ? depth : MOST_STEPS;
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
static void add_step(abp_buffer *path, const step *s)
{
    if (!s->in_object)
        abp_buffer_printf(path, "[%zu]", s->index);
    else if (is_plain_name(s->name))
        abp_buffer_printf(path, "%s%s", path->size ? "." : "",
                          review_excerpt(path->arena, s->name));
    else if (s->name.data)
        abp_buffer_printf(path, "[\"%s\"]", review_excerpt(path->arena, s->name));
}

review_trail review_trail_to(abp_arena *arena, abp_span text, size_t offset)
{
    step steps[MOST_STEPS + 1] = {{0}};
    size_t depth = follow(steps, text, offset);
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
