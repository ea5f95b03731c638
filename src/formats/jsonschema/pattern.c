#include "formats/jsonschema/pattern.h"

#include "formats/jsonschema/jsonschema.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { HEAP_LIMIT_KIB = 32 * 1024 };

struct js_matcher {
    abp_arena *arena;
    pcre2_compile_context *compiling;
    pcre2_match_context *matching;
    pcre2_match_data *data;
    int64_t budget;  /* of the search under way */
    size_t position; /* of its latest step */
};

struct js_pattern {
    js_matcher *matcher;
    pcre2_code *code; /* NULL if PCRE2 cannot run it */
};

static void *allocate(size_t size, void *arena)
{
    return abp_arena_alloc(arena, size);
}

static void keep(void *memory, void *arena)
{
    (void)memory, (void)arena;
}

/*
 * PCRE2's own match limit starts again at each position of the text, and does not count what a
 * repeat reads. So every step is charged here as well, by how far it moved.
 */
static int charge_step(pcre2_callout_block *step, void *context)
{
    js_matcher *matcher = context;
    size_t now = step->current_position;
    matcher->budget -= 1 + (int64_t)(now > matcher->position ? now - matcher->position : 0);
    matcher->position = now;
    return matcher->budget < 0 ? PCRE2_ERROR_MATCHLIMIT : 0;
}

js_matcher *js_matcher_new(abp_arena *arena)
{
    js_matcher *matcher = abp_arena_alloc(arena, sizeof *matcher);
    pcre2_general_context *memory = pcre2_general_context_create(allocate, keep, arena);
    if (!matcher || !memory)
        return NULL;
    *matcher = (js_matcher){.arena = arena,
                            .compiling = pcre2_compile_context_create(memory),
                            .matching = pcre2_match_context_create(memory),
                            .data = pcre2_match_data_create(1, memory)};
    if (arena->exhausted)
        return NULL;
    pcre2_set_match_limit(matcher->matching, JSONSCHEMA_MAX_WORK);
    pcre2_set_heap_limit(matcher->matching, HEAP_LIMIT_KIB);
    pcre2_set_callout(matcher->matching, charge_step, matcher);
    return matcher;
}

const js_pattern *js_pattern_compile(js_matcher *matcher, abp_span source, const char **reason)
{
    abp_buffer translated = {.arena = matcher->arena};
    *reason = js_pattern_translate(&translated, source);
    js_pattern *pattern = *reason ? NULL : abp_arena_alloc(matcher->arena, sizeof *pattern);
    if (!pattern)
        return NULL;
    int error = 0;
    PCRE2_SIZE offset = 0;
    uint32_t options = PCRE2_UTF | PCRE2_MATCH_UNSET_BACKREF | PCRE2_AUTO_CALLOUT;
    pattern->matcher = matcher;
    pattern->code = pcre2_compile((PCRE2_SPTR)abp_buffer_span(&translated).data, translated.size,
                                  options, &error, &offset, matcher->compiling);
    if (pattern->code || error != PCRE2_ERROR_UNKNOWN_UNICODE_PROPERTY)
        return pattern;
    *reason = "\\p names no Unicode property";
    return NULL;
}

js_match js_pattern_search(const js_pattern *pattern, abp_span text, int64_t *budget)
{
    if (!pattern->code)
        return JS_UNSUPPORTED;
    js_matcher *matcher = pattern->matcher;
    matcher->budget = *budget - 1 - (int64_t)text.size;
    matcher->position = 0;
    int found = pcre2_match(pattern->code, (PCRE2_SPTR)text.data, text.size, 0, 0, matcher->data,
                            matcher->matching);
    *budget = matcher->budget;
    return found >= 0 ? JS_MATCH : found == PCRE2_ERROR_NOMATCH ? JS_NO_MATCH : JS_OVER_BUDGET;
}
