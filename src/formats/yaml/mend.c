#include "formats/yaml/mend.h"

#include "formats/yaml/block.h"
#include "formats/yaml/lines.h"

/* Takes the next word off a line of the copy. It is empty at the end, and at a comment. */
static abp_span take_word(abp_span *rest)
{
    *rest = abp_span_after(*rest, yaml_run_of(*rest, " "));
    size_t size = 0;
    while (size < rest->size && rest->data[size] != ' ' && rest->data[0] != '#')
        size++;
    *rest = abp_span_after(*rest, size);
    return (abp_span){rest->data - size, size};
}

/* YAML 1.2 §6.8: whether a directive can have an effect. */
static bool is_live_directive(yaml_layout *l, abp_span rest)
{
    abp_span name = take_word(&rest);
    abp_span first = take_word(&rest);
    if (abp_span_is(name, "%TAG") && (!take_word(&rest).size || take_word(&rest).size))
        yaml_layout_refuse_unsealed(l, l->source.data, "%TAG takes a handle and a prefix");
    if (abp_span_is(name, "%YAML") && !first.size)
        yaml_layout_refuse_unsealed(l, l->source.data, "%YAML takes a version");
    return abp_span_is(name, "%TAG") ? abp_span_ends_with(first, "!")
                                     : abp_span_is(name, "%YAML") && first.size;
}

/* `copy` is where the latest token lies in the copy. */
static void mend_token(yaml_layout *l, char *copy, abp_buffer *blocks)
{
    yaml_token_kind kind = l->token.kind;
    if (kind == YAML_TOKEN_DIRECTIVE && !is_live_directive(l, (abp_span){copy, l->source.size}))
        memset(copy, ' ', l->source.size);
    if (kind == YAML_TOKEN_BLOCK) {
        yaml_block block = {l->token.offset, yaml_read_block(blocks->arena, l)};
        abp_buffer_add(blocks, &block, sizeof block);
        memset(copy, ' ', l->source.size);
        copy[0] = '~';
    }
    /* The first seals took a - or ? between a tab and a line break for text. */
    if (l->is_sealed && l->tab && (kind == YAML_TOKEN_ENTRY || kind == YAML_TOKEN_KEY) &&
        copy[1] == '\n')
        copy[0] = '~';
}

yaml_mended yaml_mend(abp_arena *arena, abp_span text, bool is_sealed)
{
    char *copy = (char *)abp_arena_copy(arena, text).data;
    if (!copy)
        return (yaml_mended){0};
    for (size_t i = 0; i < text.size; i++)
        if (copy[i] == '\t')
            copy[i] = ' ';
    yaml_layout layout = {.scanner.text = text, .is_sealed = is_sealed};
    abp_buffer blocks = {.arena = arena};
    size_t reach = 0;
    while (yaml_layout_next(&layout)) {
        mend_token(&layout, copy + layout.token.offset, &blocks);
        reach = layout.fault.message ? reach : layout.token.offset;
    }
    return (yaml_mended){{copy, text.size},
                         (const yaml_block *)(void *)blocks.data,
                         blocks.size / sizeof(yaml_block),
                         layout.fault,
                         reach};
}
