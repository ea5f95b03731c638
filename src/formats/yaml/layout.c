#include "formats/yaml/layout.h"

#include "formats/yaml/advice.h"

void yaml_layout_refuse(yaml_layout *l, const char *at, const char *message)
{
    if (!l->fault.message)
        l->fault = (yaml_fault){(size_t)(at - l->scanner.text.data), message, false};
}

void yaml_layout_refuse_unsealed(yaml_layout *l, const char *at, const char *message)
{
    if (!l->is_sealed)
        yaml_layout_refuse(l, at, message);
}

/* YAML 1.2 §6.1: only spaces may place an entry, or bring a line within one. */
static void check_tabs(yaml_layout *l, yaml_token before)
{
    const char *start = l->source.data;
    for (; start > l->scanner.text.data && abp_is_among(start[-1], " \t"); start--)
        l->tab = start[-1] == '\t' ? start - 1 : l->tab;
    if (l->token.starts_line || before.kind >= YAML_TOKEN_ENTRY)
        l->key_tab = l->tab;
    /* To npm's yaml, only a bracket may follow a tab that starts the root's line. */
    size_t least = l->scanner.margin ? l->scanner.margin : l->token.kind != YAML_TOKEN_OPEN;
    bool is_short =
        l->tab && l->token.starts_line && l->source.size && (size_t)(l->tab - start) < least;
    if (l->key_tab && (l->token.kind >= YAML_TOKEN_ENTRY || is_short))
        yaml_layout_refuse_unsealed(l, l->key_tab, "a tab cannot indent; use spaces");
}

/*
 * What follows a block lies outside its parent. And libfyaml lets a value's anchor, tag or block
 * header stand as far left as that value's key.
 */
static void check_indentation(yaml_layout *l, yaml_token before)
{
    yaml_token token = l->token;
    if (l->outdented && token.starts_line)
        yaml_layout_refuse_unsealed(l, l->outdented, YAML_OUTDENTED);
    if (before.kind == YAML_TOKEN_BLOCK && !token.is_outdented && token.kind != YAML_TOKEN_END &&
        token.kind != YAML_TOKEN_MARKER)
        yaml_layout_refuse_unsealed(l, l->source.data, YAML_OUTDENTED);
    if (token.starts_line || token.kind == YAML_TOKEN_VALUE)
        l->outdented = NULL;
    if (token.is_outdented && (token.kind == YAML_TOKEN_PROPERTY || token.kind == YAML_TOKEN_BLOCK))
        l->outdented = l->source.data;
}

/* §7.4.2: in square brackets, a key with no ? shares one line with its colon. */
static void check_item(yaml_layout *l, yaml_token before, size_t depth)
{
    const char **key = &l->brackets[depth].key;
    if (before.kind == YAML_TOKEN_OPEN)
        l->brackets[depth].is_list = l->scanner.text.data[before.offset] == '[';
    if (before.kind == YAML_TOKEN_OPEN || before.kind == YAML_TOKEN_COMMA)
        *key = l->brackets[depth].is_list ? l->source.data : NULL;
    if (l->token.kind == YAML_TOKEN_VALUE && *key && *key < l->scanner.text.data + l->scanner.line)
        yaml_layout_refuse_unsealed(
            l, *key, "in square brackets, a key and its colon share a line; is a comma missing?");
    if (l->token.kind >= YAML_TOKEN_ENTRY)
        *key = NULL;
}

/* §9.2. To npm's yaml, each ... ends a document, even one with nothing in it. */
static void check_document(yaml_layout *l, yaml_token before)
{
    bool is_marker = l->token.kind == YAML_TOKEN_MARKER;
    bool ends = is_marker && abp_span_is(l->source, "...");
    if (before.kind == YAML_TOKEN_DIRECTIVE && l->token.kind != before.kind && (!is_marker || ends))
        yaml_layout_refuse_unsealed(
            l, l->scanner.text.data + before.offset,
            "a line that starts with % is a directive, and needs --- after it");
    if (l->has_ended && l->token.kind != YAML_TOKEN_END)
        yaml_layout_refuse_unsealed(l, l->source.data,
                                    "a second document starts here; the file may hold one, so "
                                    "remove the ... line above");
    l->has_ended |= ends;
}

bool yaml_layout_next(yaml_layout *l)
{
    yaml_token before = l->token;
    size_t depth = l->scanner.depth;
    l->token = yaml_scan(&l->scanner);
    l->source = (abp_span){l->scanner.text.data + l->token.offset, l->scanner.at - l->token.offset};
    l->tab = NULL;
    check_document(l, before);
    if (depth == 0) {
        check_tabs(l, before);
        check_indentation(l, before);
    } else if (depth <= YAML_MAX_DEPTH) {
        check_item(l, before, depth);
    }
    if (l->token.kind >= YAML_TOKEN_ENTRY)
        l->entry_line = l->scanner.line;
    return l->token.kind != YAML_TOKEN_END;
}
