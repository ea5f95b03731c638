#include "formats/yaml/pace.h"

#include "formats/yaml/token.h"
#include "formats/yaml/tree.h"

enum { TOKENS_PER_LINE = 4096, MOST_HELD = 50000 };

typedef struct pacer {
    size_t held;     /* tokens since libfyaml last had none that could be a key */
    size_t start;    /* of the first of them */
    size_t values;   /* that are written out; empty ones and blocks come on top */
    size_t pinned;   /* the depth of the outermost bracket that a line break does not release */
    size_t too_deep; /* the offset of the first bracket past the limit, or 0 */
    bool has_question_mark; /* after one, libfyaml may release no bracket at all */
    bool names_key;         /* the latest tokens are an anchor or a tag where a key may start */
    yaml_token_kind latest;
} pacer;

static void follow_brackets(pacer *p, const yaml_scanner *s, yaml_token token)
{
    if (token.kind == YAML_TOKEN_OPEN && !p->pinned && (p->names_key || p->has_question_mark))
        p->pinned = s->depth;
    if (s->depth < p->pinned)
        p->pinned = 0;
    if (s->depth > YAML_MAX_DEPTH && !p->too_deep)
        p->too_deep = token.offset;
    p->has_question_mark |= token.kind == YAML_TOKEN_KEY;
    p->names_key = token.kind == YAML_TOKEN_PROPERTY &&
                   (p->names_key || p->latest != YAML_TOKEN_VALUE || token.starts_line);
}

static bool is_within_limits(const pacer *p, yaml_token token, yaml_fault *fault)
{
    if (p->held <= MOST_HELD && p->values <= YAML_MAX_VALUES)
        return true;
    if (p->too_deep)
        return yaml_give_up(fault, p->too_deep, YAML_TOO_DEEP);
    if (p->held <= MOST_HELD)
        return yaml_give_up(fault, token.offset, YAML_TOO_MANY);
    return yaml_give_up(fault, p->start,
                        "what starts here could be one key, and is longer than the limit of 50000 "
                        "tokens; if it is a collection, write it in block style");
}

/* Adds the offset of each comma that needs a line break before it. */
static bool find_commas(abp_span text, abp_buffer *commas, yaml_fault *fault)
{
    yaml_scanner s = {.text = text};
    pacer p = {0};
    for (yaml_token token; (token = yaml_scan(&s)).kind != YAML_TOKEN_END; p.latest = token.kind) {
        follow_brackets(&p, &s, token);
        p.start = p.held++ ? p.start : token.offset;
        p.values += token.kind <= YAML_TOKEN_OPEN;
        bool ends_item = s.depth && token.kind == YAML_TOKEN_COMMA && p.latest != token.kind;
        bool breaks = ends_item && !p.pinned && p.held >= TOKENS_PER_LINE;
        if (breaks)
            abp_buffer_add(commas, &token.offset, sizeof token.offset);
        if (breaks || (!s.depth && token.kind >= YAML_TOKEN_ENTRY))
            p.held = 0;
        if (!is_within_limits(&p, token, fault))
            return false;
    }
    return true;
}

bool yaml_pace(abp_arena *arena, abp_span text, yaml_paced *paced, yaml_fault *fault)
{
    abp_buffer commas = {.arena = arena};
    if (!find_commas(text, &commas, fault))
        return false;
    size_t *offsets = (size_t *)(void *)commas.data;
    size_t count = commas.size / sizeof *offsets;
    char *copy = abp_arena_alloc(arena, text.size + count + 1);
    if (!copy)
        return false;
    for (size_t i = 0, from = 0; i <= count; i++) {
        size_t to = i < count ? offsets[i] : text.size;
        memcpy(copy + from + i, text.data + from, to - from);
        copy[to + i] = i < count ? '\n' : '\0';
        from = to;
    }
    for (size_t i = 0; i < count; i++)
        offsets[i] += i;
    *paced = (yaml_paced){{copy, text.size + count}, offsets, count};
    return !arena->exhausted;
}

size_t yaml_unpaced_offset(const yaml_paced *paced, size_t offset)
{
    size_t low = 0;
    for (size_t high = paced->break_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (paced->breaks[middle] < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return offset - low;
}
