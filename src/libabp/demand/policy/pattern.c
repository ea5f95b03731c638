#include "demand/policy/pattern.h"

abp_pattern abp_pattern_of(abp_span text)
{
    abp_span start = abp_span_split(&text, '*');
    return (abp_pattern){start, text};
}

abp_patterns abp_patterns_of(abp_arena *arena, const abp_json *list)
{
    abp_pattern *all = list ? abp_arena_array(arena, list->size, sizeof *all) : NULL;
    size_t count = 0;
    ABP_JSON_EACH (text, all ? list : NULL)
        all[count++] = abp_pattern_of(abp_json_text(text));
    return (abp_patterns){list, all, count};
}

/* Taking each piece as early as it fits leaves the most for the others, so none is tried twice. */
ABP_APART static bool ends_like(abp_span rest, abp_span name)
{
    while (rest.data) {
        abp_span piece = abp_span_split(&rest, '*');
        if (!rest.data && name.size > piece.size)
            name = abp_span_after(name, name.size - piece.size);
        for (; !abp_span_take(&name, piece); name = abp_span_after(name, 1))
            if (name.size <= piece.size)
                return false;
    }
    return true;
}

bool abp_matches_any(const abp_patterns *patterns, abp_span name)
{
    for (size_t i = 0; i < patterns->count; i++) {
        const abp_pattern *pattern = &patterns->at[i];
        abp_span left = name;
        if (abp_span_take(&left, pattern->start) &&
            (pattern->rest.data ? !pattern->rest.size || ends_like(pattern->rest, left)
                                : !left.size))
            return true;
    }
    return false;
}
