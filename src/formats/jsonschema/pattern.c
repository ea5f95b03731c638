#include "formats/jsonschema/pattern.h"

#include "formats/jsonschema/jsonschema.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { HEAP_LIMIT_KIB = 32 * 1024 };

/* About as long as one step takes: characters repeated, bytes copied or compared, class text. */
enum { REPEATS_PER_STEP = 8, BYTES_PER_STEP = 512, CLASS_TEXT_PER_STEP = 256 };

struct js_matcher {
    abp_arena *arena;
    pcre2_compile_context *compiling;
    pcre2_match_context *matching;
    pcre2_match_data *data;
    struct search *search; /* the one under way */
};

struct js_pattern {
    js_matcher *matcher;
    pcre2_code *code; /* NULL if PCRE2 cannot run it */
    js_translation translation;
    size_t frame_size; /* what PCRE2 copies to be able to backtrack; it grows with the groups */
};

typedef struct search {
    int64_t budget;
    size_t step_cost;
    size_t failure_cost; /* the most that an item can read before it fails */
    size_t position;     /* in the text, before the latest item */
    size_t weight;       /* of that item, for each character: a long class is a long list */
} search;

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
 * repeat reads. So every item is charged here as well: by how far it moved, or if it failed and
 * left no trace of that, by how far it could have.
 */
static int charge_step(pcre2_callout_block *step, void *matcher)
{
    search *s = ((js_matcher *)matcher)->search;
    size_t now = step->current_position;
    size_t read = now > s->position ? now - s->position : 0;
    if (step->callout_flags & (PCRE2_CALLOUT_BACKTRACK | PCRE2_CALLOUT_STARTMATCH))
        read += s->failure_cost;
    s->budget -= (int64_t)(s->step_cost + s->weight - 1 + read * s->weight);
    s->position = now;
    s->weight = 1 + step->next_item_length / CLASS_TEXT_PER_STEP;
    /* One repeat of a long class cannot be stopped, so the budget must cover all the rest. */
    return s->budget < (int64_t)((s->weight - 1) * (step->subject_length - now))
               ? PCRE2_ERROR_MATCHLIMIT
               : 0;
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

const js_pattern *js_pattern_compile(js_matcher *matcher, abp_span source,
                                     js_translation *translation)
{
    abp_buffer translated = {.arena = matcher->arena};
    *translation = js_pattern_translate(&translated, source);
    js_pattern *pattern =
        translation->fault ? NULL : abp_arena_alloc(matcher->arena, sizeof *pattern);
    if (!pattern)
        return NULL;
    int error = 0;
    PCRE2_SIZE offset = 0;
    uint32_t options = PCRE2_UTF | PCRE2_MATCH_UNSET_BACKREF | PCRE2_AUTO_CALLOUT;
    *pattern = (js_pattern){.matcher = matcher, .translation = *translation};
    pattern->code = pcre2_compile((PCRE2_SPTR)abp_buffer_span(&translated).data, translated.size,
                                  options, &error, &offset, matcher->compiling);
    if (pattern->code)
        pcre2_pattern_info(pattern->code, PCRE2_INFO_FRAMESIZE, &pattern->frame_size);
    return pattern;
}

js_match js_pattern_search(const js_pattern *pattern, abp_span text, int64_t *budget)
{
    if (!pattern->code ||
        (pattern->translation.has_backreference && pattern->translation.repeats_inner_group))
        return JS_UNSUPPORTED;
    js_matcher *matcher = pattern->matcher;
    size_t compared = pattern->translation.has_backreference ? text.size : 0;
    search s = {.budget = *budget - 1 - (int64_t)text.size,
                .step_cost = 1 + pattern->frame_size / BYTES_PER_STEP,
                .failure_cost = pattern->translation.longest_count / REPEATS_PER_STEP +
                                compared / BYTES_PER_STEP,
                .weight = 1};
    matcher->search = &s;
    int found = pcre2_match(pattern->code, (PCRE2_SPTR)text.data, text.size, 0, 0, matcher->data,
                            matcher->matching);
    matcher->search = NULL;
    *budget = s.budget;
    return found >= 0 ? JS_MATCH : found == PCRE2_ERROR_NOMATCH ? JS_NO_MATCH : JS_OVER_BUDGET;
}
