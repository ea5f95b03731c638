#include "formats/jsonschema/pattern.h"

#include "base/utf8.h"
#include "formats/jsonschema/jsonschema.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { HEAP_LIMIT_KIB = 32 * 1024, AUTOMATIC_CALLOUT = 255 };

/* About one step's time: characters repeated, bytes copied or compared, class text, hops. */
enum { REPEATS_PER_STEP = 8, BYTES_PER_STEP = 512, CLASS_TEXT_PER_STEP = 256, HOPS_PER_STEP = 4 };

struct js_matcher {
    abp_arena *arena;
    pcre2_general_context *memory;
    pcre2_compile_context *compiling;
    pcre2_match_context *matching;
    struct search *search; /* the one under way */
};

struct js_pattern {
    js_matcher *matcher;
    abp_span source;
    js_form next_form;
    const char *text; /* of the form that `code` was compiled from */
    pcre2_code *code; /* NULL until PCRE2 has taken some form of it */
    js_translation translation;
    size_t frame_size; /* what PCRE2 copies to be able to backtrack; it grows with the groups */
};

typedef struct search {
    const js_pattern *pattern;
    int64_t budget;
    size_t step_cost;
    size_t failure_cost; /* the most that an item can read before it fails */
    size_t position;     /* in the text, before the latest item */
    size_t weight;       /* of that item, for each character: a long class is a long list */
    size_t place;        /* of that item, in the pattern */
    size_t items;        /* since the search moved to this start */
    size_t leftmost;     /* of their positions */
} search;

static void *allocate(size_t size, void *arena)
{
    return abp_arena_alloc(arena, size);
}

static void keep(void *memory, void *arena)
{
    (void)memory, (void)arena;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The most rounds that PCRE2 can have left. Each took an item, and as a rule a character. */
static size_t count_rounds(search *s, const pcre2_callout_block *step)
{
    bool starts = step->callout_flags & PCRE2_CALLOUT_STARTMATCH;
    s->items = starts ? 0 : s->items + 1;
    s->leftmost = smaller(starts ? SIZE_MAX : s->leftmost, step->current_position);
    if (step->callout_number == AUTOMATIC_CALLOUT)
        return 0;
    bool may_be_empty = s->pattern->translation.repeats_empty;
    size_t begun = may_be_empty ? s->items : step->current_position - s->leftmost;
    return smaller(begun, (size_t)step->callout_number * JS_ROUNDS_PER_CALLOUT);
}

/* PCRE2 hops along all the alternatives of a group when one has matched, or to skip the group. */
static size_t count_alternatives(search *s, const pcre2_callout_block *step)
{
    size_t from = s->place;
    size_t to = s->place = step->pattern_position;
    size_t most = s->pattern->translation.most_bars;
    if (abp_is_among(s->pattern->text[from], "|)"))
        return most;
    return to > from ? smaller(to - from, most) : 0;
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
    s->budget -= (int64_t)(s->step_cost + s->weight - 1 + (uint64_t)read * s->weight);
    s->budget -= (int64_t)((count_alternatives(s, step) + count_rounds(s, step)) / HOPS_PER_STEP);
    s->position = now;
    s->weight = 1 + step->next_item_length / CLASS_TEXT_PER_STEP;
    /* One repeat of a long class cannot be stopped, so the budget must cover all the rest. */
    return s->budget < (int64_t)((uint64_t)(s->weight - 1) * (step->subject_length - now))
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
                            .memory = memory,
                            .compiling = pcre2_compile_context_create(memory),
                            .matching = pcre2_match_context_create(memory)};
    if (arena->exhausted)
        return NULL;
    /* A callout keeps the place and length of its item in 16 bits, and charging needs both. */
    pcre2_set_max_pattern_length(matcher->compiling, UINT16_MAX);
    pcre2_set_match_limit(matcher->matching, JSONSCHEMA_MAX_WORK);
    pcre2_set_heap_limit(matcher->matching, HEAP_LIMIT_KIB);
    pcre2_set_callout(matcher->matching, charge_step, matcher);
    return matcher;
}

js_pattern *js_pattern_read(js_matcher *matcher, abp_span source, js_translation *translation)
{
    abp_arena *arena = matcher->arena;
    abp_arena before = *arena;
    *translation = js_pattern_translate(&(abp_buffer){.arena = arena}, source, JS_AS_WRITTEN);
    abp_arena_rewind(arena, &before);
    js_pattern *pattern = translation->fault ? NULL : abp_arena_alloc(arena, sizeof *pattern);
    if (!pattern)
        return NULL;
    *pattern = (js_pattern){.matcher = matcher, .source = source, .translation = *translation};
    return pattern;
}

static bool has_form_left(const js_pattern *pattern)
{
    const js_translation *found = &pattern->translation;
    return found->has_backreference ? pattern->next_form == JS_AS_WRITTEN && !found->captures_differ
                                    : pattern->next_form < JS_FORMS;
}

/* Returns its cost: a step for each byte that it takes, which bounds both time and memory. */
static int64_t compile_next_form(js_pattern *pattern)
{
    abp_arena *arena = pattern->matcher->arena;
    abp_arena before = *arena;
    abp_buffer text = {.arena = arena};
    pattern->translation = js_pattern_translate(&text, pattern->source, pattern->next_form++);
    pattern->text = abp_buffer_text(&text);
    if (arena->exhausted)
        return 0;
    int error = 0;
    PCRE2_SIZE offset = 0;
    uint32_t options = PCRE2_UTF | PCRE2_MATCH_UNSET_BACKREF | PCRE2_AUTO_CALLOUT;
    pattern->code = pcre2_compile((PCRE2_SPTR)pattern->text, text.size, options, &error, &offset,
                                  pattern->matcher->compiling);
    size_t taken = arena->used - before.used;
    if (pattern->code)
        pcre2_pattern_info(pattern->code, PCRE2_INFO_FRAMESIZE, &pattern->frame_size);
    else
        abp_arena_rewind(arena, &before);
    return (int64_t)taken;
}

static bool can_judge(const js_pattern *pattern, abp_span text)
{
    const js_translation *found = &pattern->translation;
    if (!pattern->code || (!found->needs_ascii && text.size <= found->longest_text))
        return pattern->code != NULL;
    size_t characters = abp_utf8_count(text);
    return characters <= found->longest_text && (!found->needs_ascii || characters == text.size);
}

/* The arena is rewound, since PCRE2 10.40 takes new memory for backtracking in every search. */
static js_match run(const js_pattern *pattern, abp_span text, search *s)
{
    js_matcher *matcher = pattern->matcher;
    abp_arena before = *matcher->arena;
    pcre2_match_data *data = pcre2_match_data_create(1, matcher->memory);
    matcher->search = s;
    int found = data ? pcre2_match(pattern->code, (PCRE2_SPTR)text.data, text.size, 0, 0, data,
                                   matcher->matching)
                     : PCRE2_ERROR_NOMEMORY;
    matcher->search = NULL;
    abp_arena_rewind(matcher->arena, &before);
    return found >= 0 ? JS_MATCH : found == PCRE2_ERROR_NOMATCH ? JS_NO_MATCH : JS_OVER_BUDGET;
}

js_match js_pattern_search(js_pattern *pattern, abp_span text, int64_t *budget)
{
    *budget -= 1 + (int64_t)text.size;
    while (*budget >= 0 && !pattern->code && has_form_left(pattern))
        *budget -= compile_next_form(pattern);
    if (*budget < 0)
        return JS_OVER_BUDGET;
    if (!can_judge(pattern, text))
        return JS_UNSUPPORTED;
    size_t compared = pattern->translation.has_backreference ? text.size : 0;
    search s = {.pattern = pattern,
                .budget = *budget,
                .step_cost = 1 + pattern->frame_size / BYTES_PER_STEP,
                .failure_cost = pattern->translation.longest_count / REPEATS_PER_STEP +
                                compared / BYTES_PER_STEP,
                .weight = 1};
    js_match match = run(pattern, text, &s);
    *budget = s.budget;
    return match;
}
