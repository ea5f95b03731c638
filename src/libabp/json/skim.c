#include "json/skim.h"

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

/* Stops at the comma or the brace that follows. */
static char *skip_value(char *at)
{
    for (size_t depth = 0; at && *at;) {
        if (depth == 0 && abp_is_among(*at, ",}]"))
            return at;
        depth += *at == '{' || *at == '[';
        depth -= *at == '}' || *at == ']';
        at = *at == '"' ? skip_string(at) : at + 1;
    }
    return NULL;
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

static void skim_object(char *at, const abp_wanted *wanted);

/* `*is_kept` says whether the member stays. */
static char *skim_member(char *at, const abp_wanted *wanted, bool *is_kept)
{
    char *after_name = *at == '"' ? skip_string(at) : NULL;
    char *colon = after_name ? skip_space(after_name) : NULL;
    char *value = colon && *colon == ':' ? skip_space(colon + 1) : NULL;
    char *end = skip_value(value);
    if (!end || end == value || *end == ']')
        return NULL;
    while (wanted->name && !spells(abp_span_between(at + 1, after_name - 1), wanted->name))
        wanted++;
    *is_kept = wanted->name != NULL;
    if (!*is_kept)
        memset(at, ' ', (size_t)(end - at));
    else if (wanted->within)
        skim_object(value, wanted->within);
    return end;
}

/* A comma stays only between two members that do. */
static void skim_object(char *at, const abp_wanted *wanted)
{
    bool has_kept = false;
    for (char *before = *at == '{' ? at : NULL; before && *before != '}';) {
        bool is_kept = false;
        char *end = skim_member(skip_space(before + 1), wanted, &is_kept);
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
        skim_object(skip_space((char *)abp_utf8_skip_bom(copy).data), wanted);
    return copy;
}
