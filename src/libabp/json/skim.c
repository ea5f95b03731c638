#include "json/skim.h"

#include "base/buffer.h"
#include "base/utf8.h"
#include "json/escape.h"

/* Each function that moves takes the position of a thing, and gives that after it or else NULL. */

static char *skip_space(char *at)
{
    return at + strspn(at, " \t\r\n");
}

static char *skip_string(char *at)
{
    for (at++; *(at += strcspn(at, "\"\\")) == '\\' && at[1];)
        at += 2;
    return *at == '"' ? at + 1 : NULL;
}

/* A member's name and its colon. */
static char *skip_name(char *at)
{
    at = *at == '"' ? skip_string(at) : NULL;
    at = at ? skip_space(at) : NULL;
    return at && *at == ':' ? skip_space(at + 1) : NULL;
}

static char *skip_scalar(char *at)
{
    size_t size = strcspn(at, " \t\r\n\",:[]{}");
    return *at == '"' ? skip_string(at) : size ? at + size : NULL;
}

/* From a bracket or a comma to the next value. `closers` has the brackets that are still due. */
static char *skip_to_value(char *at, const abp_buffer *closers)
{
    at = skip_space(at + 1);
    return closers->data[closers->size - 1] == '}' ? skip_name(at) : at;
}

/* From the end of a value to the next one, or past the last closing bracket. */
static char *skip_closers(char *at, abp_buffer *closers)
{
    for (at = skip_space(at); closers->size && *at == closers->data[closers->size - 1];
         closers->size--)
        at = skip_space(at + 1);
    return !closers->size ? at : *at == ',' ? skip_to_value(at, closers) : NULL;
}

/* The structure is checked, or a missing comma could hide a wanted member. */
static char *skip_value(char *at, abp_buffer *closers)
{
    for (closers->size = 0; at;) {
        char closer = (char)(*at == '{' ? '}' : *at == '[' ? ']' : 0);
        if (closer)
            abp_buffer_add_char(closers, closer);
        if (closers->arena->exhausted)
            return NULL;
        if (closer && *skip_space(at + 1) != closer)
            at = skip_to_value(at, closers);
        else if ((at = closer ? at + 1 : skip_scalar(at)) != NULL)
            at = skip_closers(at, closers);
        if (!closers->size)
            break;
    }
    return at;
}

/* An escape must not hide a wanted name, which is ASCII, from the check for repeats. */
static bool spells(abp_span text, const char *name)
{
    for (; *name && text.size; name++) {
        uint32_t c = (unsigned char)text.data[0];
        size_t size = c == '\\' ? abp_escape_read(text, &c) : 1;
        if (!size || c != (unsigned char)*name)
            return false;
        text = abp_span_after(text, size);
    }
    return !*name && !text.size;
}

static void skim_object(char *at, const abp_wanted *wanted, abp_buffer *closers);

/* `*is_kept` says whether the member stays. */
static char *skim_member(char *at, const abp_wanted *wanted, abp_buffer *closers, bool *is_kept)
{
    char *value = skip_name(at);
    char *end = skip_value(value, closers);
    if (!end || !abp_is_among(*end, ",}"))
        return NULL;
    abp_span name = abp_span_between(at + 1, skip_string(at) - 1);
    while (wanted->name && !spells(name, wanted->name))
        wanted++;
    *is_kept = wanted->name != NULL;
    if (!*is_kept)
        memset(at, ' ', (size_t)(end - at));
    else if (wanted->within)
        skim_object(value, wanted->within, closers);
    return end;
}

/* A comma stays only between two members that do. */
static void skim_object(char *at, const abp_wanted *wanted, abp_buffer *closers)
{
    bool has_kept = false;
    for (char *before = *at == '{' ? at : NULL; before && *before != '}';) {
        bool is_kept = false;
        char *end = skim_member(skip_space(before + 1), wanted, closers, &is_kept);
        bool is_needed = end ? is_kept && has_kept : has_kept || *skip_space(before + 1) == '}';
        if (*before == ',' && !is_needed)
            *before = ' ';
        has_kept |= is_kept;
        before = end;
    }
}

abp_span abp_json_skim(abp_arena *arena, abp_span text, const abp_wanted *wanted)
{
    abp_span copy = abp_arena_copy(arena, text);
    if (copy.data)
        skim_object(skip_space((char *)abp_utf8_skip_bom(copy).data), wanted,
                    &(abp_buffer){.arena = arena});
    return arena->exhausted ? ABP_NO_SPAN : copy;
}
