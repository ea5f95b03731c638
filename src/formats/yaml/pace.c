#include "formats/yaml/pace.h"

#include "formats/yaml/lines.h"
#include "formats/yaml/token.h"
#include "formats/yaml/tree.h"

enum { TOKENS_PER_LINE = 4096, MOST_HELD = 50000 };

typedef struct pacer {
    size_t held;     /* tokens since libfyaml last had none that could be a key */
    size_t start;    /* of the first of them */
    size_t written;  /* values with a token of their own */
    size_t implied;  /* values, perhaps the same ones, that dashes and colons call for */
    size_t pinned;   /* the depth of the outermost bracket that a line break does not release */
    size_t too_deep; /* the offset of the first bracket past the limit, or 0 */
    bool has_question_mark; /* after one, libfyaml may release no bracket at all */
    bool names_key;         /* the latest tokens are an anchor or a tag where a key may start */
    bool is_sealed;
    yaml_token latest;
    abp_buffer out;
    size_t copied; /* how much of the text is in `out` */
    abp_buffer added;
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
                   (p->names_key || p->latest.kind != YAML_TOKEN_VALUE || token.starts_line);
}

static bool is_within_limits(const pacer *p, yaml_token token, yaml_fault *fault)
{
    bool holds_few = p->held <= MOST_HELD || (p->is_sealed && !p->too_deep);
    if (holds_few && p->written <= YAML_MAX_VALUES && p->implied <= YAML_MAX_VALUES)
        return true;
    if (p->too_deep)
        return yaml_give_up(fault, p->too_deep, YAML_TOO_DEEP);
    if (holds_few)
        return yaml_give_up(fault, token.offset, YAML_TOO_MANY);
    return yaml_give_up(fault, p->start,
                        "what starts here could be one key, and is longer than the limit of 50000 "
                        "tokens; if it is a collection, write it in block style");
}

/* Copies `text` up to `offset`, and then adds `bytes`. */
static void add_at(pacer *p, abp_span text, size_t offset, const char *bytes)
{
    abp_buffer_add(&p->out, text.data + p->copied, offset - p->copied);
    p->copied = offset;
    for (; *bytes; bytes++) {
        abp_buffer_add(&p->added, &(uint32_t){(uint32_t)p->out.size}, sizeof(uint32_t));
        abp_buffer_add_char(&p->out, *bytes);
    }
}

/* What libfyaml needs to be told, between the latest token and this one. */
static void spell_out(pacer *p, abp_span text, yaml_token token)
{
    yaml_token_kind before = p->latest.kind;
    size_t end = p->latest.offset + 1;
    /* To the first seals, an outdented anchor, tag or block could be the item. */
    if (before == YAML_TOKEN_ENTRY && token.is_outdented && !p->is_sealed)
        add_at(p, text, end, " ~");
    if (before == YAML_TOKEN_VALUE && token.offset == end &&
        (token.kind == YAML_TOKEN_CLOSE || token.kind == YAML_TOKEN_COMMA))
        add_at(p, text, end, " ");
    if (before == YAML_TOKEN_DIRECTIVE && token.kind != before && token.kind != YAML_TOKEN_MARKER)
        add_at(p, text, yaml_line_start(text, token.offset), "---\n");
}

static bool take_token(pacer *p, const yaml_scanner *s, yaml_token token, yaml_fault *fault)
{
    spell_out(p, s->text, token);
    follow_brackets(p, s, token);
    p->start = p->held++ ? p->start : token.offset;
    p->written += token.kind != YAML_TOKEN_END && token.kind <= YAML_TOKEN_OPEN;
    p->implied +=
        token.kind == YAML_TOKEN_VALUE ? 2 : token.kind == YAML_TOKEN_ENTRY && token.starts_line;
    bool ends_item = s->depth && token.kind == YAML_TOKEN_COMMA && p->latest.kind != token.kind;
    bool breaks = ends_item && !p->pinned && !p->is_sealed && p->held >= TOKENS_PER_LINE;
    if (breaks)
        add_at(p, s->text, token.offset, "\n");
    if (breaks || (!s->depth && token.kind >= YAML_TOKEN_ENTRY))
        p->held = 0;
    p->latest = token;
    return is_within_limits(p, token, fault);
}

bool yaml_pace(abp_arena *arena, abp_span text, bool is_sealed, yaml_paced *paced,
               yaml_fault *fault)
{
    yaml_scanner scanner = {.text = text};
    pacer p = {.is_sealed = is_sealed, .out.arena = arena, .added.arena = arena};
    do {
        if (!take_token(&p, &scanner, yaml_scan(&scanner), fault))
            return false;
    } while (p.latest.kind != YAML_TOKEN_END);
    if (p.copied)
        add_at(&p, text, text.size, "");
    *paced = (yaml_paced){p.copied ? abp_buffer_span(&p.out) : text,
                          (const uint32_t *)(void *)p.added.data, p.added.size / sizeof(uint32_t)};
    return !arena->exhausted;
}

size_t yaml_unpaced_offset(const yaml_paced *paced, size_t offset)
{
    size_t low = 0;
    for (size_t high = paced->added_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (paced->added[middle] < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return offset - low;
}
