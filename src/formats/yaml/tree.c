#include "formats/yaml/tree.h"

#include "base/utf8.h"
#include "formats/yaml/lines.h"

#include <libfyaml.h>

#define CORE_TAG "tag:yaml.org,2002:"

typedef struct level {
    yaml_node *node;
    yaml_node **tail; /* where its next child goes */
    size_t children;
    size_t column;
    bool flow;
} level;

typedef struct reader {
    abp_arena *arena;
    abp_span text;
    yaml_fault *fault;
    abp_index names;
    yaml_node *root;
    uint32_t count;
    size_t offset; /* of the latest event that had a place; an empty scalar has none */
    bool version_1_1;
    size_t depth;
    level levels[YAML_MAX_DEPTH + 1]; /* the first stands for the document */
} reader;

static const struct {
    const char *name;
    yaml_type type;
} scalar_tags[] = {
    {CORE_TAG "null", YAML_NULL},           {CORE_TAG "bool", YAML_BOOLEAN},
    {CORE_TAG "int", YAML_INTEGER},         {CORE_TAG "float", YAML_FLOAT},
    {CORE_TAG "timestamp", YAML_TIMESTAMP}, {CORE_TAG "merge", YAML_MERGE},
};

static const char *const tags_without_json[] = {CORE_TAG "binary", CORE_TAG "set", CORE_TAG "omap",
                                                CORE_TAG "pairs", NULL};

static abp_span text_of(reader *r, struct fy_token *token)
{
    size_t size = 0;
    const char *text = token ? fy_token_get_text(token, &size) : "";
    r->arena->exhausted |= !text;
    abp_span copy = size ? abp_arena_copy(r->arena, (abp_span){text, size}) : ABP_NO_SPAN;
    return copy.data ? copy : abp_span_of("");
}

static size_t offset_of(const reader *r, const struct fy_mark *mark)
{
    return mark && mark->input_pos <= r->text.size ? mark->input_pos : r->offset;
}

static abp_span source_between(const reader *r, size_t start, size_t end)
{
    return (abp_span){r->text.data + start, end > start ? end - start : 0};
}

/* Whether the latest child is a key in block style. */
static bool is_block_key(const level *parent)
{
    return parent->node && parent->node->value.type == YAML_MAPPING && !parent->flow &&
           parent->children % 2 == 1;
}

/* Checks the latest child, which is no block, from its `start` to its `end`. */
static bool is_indented(reader *r, size_t start, size_t end, bool is_collection)
{
    const level *parent = &r->levels[r->depth];
    if (r->depth == 0 || parent->flow || is_block_key(parent))
        return true;
    /* With the line break before it, a value's first line is checked like the others. */
    while (start > 0 && strchr(" \t", r->text.data[start - 1]))
        start--;
    start -= start > 0;
    const char *line =
        yaml_find_outdented(source_between(r, start, end), parent->column, is_collection);
    return !line || yaml_refuse(r->fault, (size_t)(line - r->text.data),
                                "this line is part of a value, so it must be indented further "
                                "than that value's key, with spaces");
}

/* A tag that is unknown, or does not fit the text, leaves a string. */
static yaml_scalar resolve_tagged(reader *r, abp_span text, abp_span tag)
{
    for (size_t i = 0; i < ABP_COUNT(scalar_tags); i++) {
        if (!abp_span_is(tag, scalar_tags[i].name))
            continue;
        yaml_type type = scalar_tags[i].type;
        yaml_scalar value = yaml_resolve(r->arena, text, r->version_1_1 || type >= YAML_TIMESTAMP);
        if (value.type == type)
            return value;
    }
    return (yaml_scalar){YAML_STRING, text, ABP_NO_SPAN};
}

static bool read_scalar(reader *r, struct fy_event *event, yaml_node *node, abp_span tag)
{
    struct fy_token *token = event->scalar.value;
    enum fy_scalar_style style = token ? fy_token_scalar_style(token) : FYSS_PLAIN;
    abp_span text = text_of(r, token);
    size_t end = offset_of(r, fy_event_end_mark(event));
    if (style == FYSS_LITERAL) /* libfyaml gives NUL for one that is empty and ends the text */
        text.size = strlen(text.data);
    if (style == FYSS_FOLDED && memchr(text.data, '\0', text.size))
        text = yaml_refold(r->arena, source_between(r, r->offset, end), text);
    node->value = style == FYSS_PLAIN && !tag.size ? yaml_resolve(r->arena, text, r->version_1_1)
                                                   : resolve_tagged(r, text, tag);
    if (abp_utf8_valid_size(text) < text.size)
        return yaml_give_up(r->fault, node->offset, "an escape here names no Unicode character");
    /* libfyaml would read "a: : b" as a nested mapping. */
    if (style == FYSS_PLAIN && !text.size && !tag.size && is_block_key(&r->levels[r->depth]))
        return yaml_refuse(r->fault, node->offset, "a colon here has no key before it");
    if (style == FYSS_LITERAL || style == FYSS_FOLDED || (style == FYSS_PLAIN && !text.size))
        return true;
    size_t quote = style != FYSS_PLAIN && node->offset > 0; /* the marks lie inside the quotes */
    node->offset -= (uint32_t)quote;
    return is_indented(r, node->offset, end + (end < r->text.size ? quote : 0), false);
}

/* Where a block collection's entries start: after its line's indentation and any indicators. */
static bool find_column(reader *r, size_t *column)
{
    size_t start = r->offset;
    while (start > 0 && r->text.data[start - 1] != '\n')
        start--;
    size_t at = start;
    while (at < r->offset && strchr(" -?:", r->text.data[at]))
        at++;
    *column = at - start;
    return at == r->offset || r->text.data[at] != '\t' ||
           yaml_refuse(r->fault, at, "a tab cannot indent; use spaces");
}

static bool open_collection(reader *r, struct fy_event *event, yaml_node *node)
{
    if (r->depth == YAML_MAX_DEPTH)
        return yaml_give_up(r->fault, node->offset, YAML_TOO_DEEP);
    node->value.type = event->type == FYET_MAPPING_START ? YAML_MAPPING : YAML_SEQUENCE;
    bool flow = r->levels[r->depth].flow || fy_event_get_node_style(event) == FYNS_FLOW;
    r->levels[++r->depth] = (level){node, &node->first, 0, 0, flow};
    return flow || find_column(r, &r->levels[r->depth].column);
}

/* Keys repeat when type and value do, so 1 and "1" differ. */
static bool keys_differ(reader *r, const yaml_node *mapping)
{
    abp_index keys = abp_index_new(r->arena, 0);
    for (const yaml_node *key = mapping->first; key && key->next; key = key->next->next) {
        if (key->value.type >= YAML_TIMESTAMP)
            continue;
        abp_buffer typed = {.arena = r->arena};
        abp_buffer_add_char(&typed, key->value.type == YAML_STRING ? 's' : 'o');
        abp_buffer_add_span(&typed, key->value.key);
        abp_index_add(&keys, abp_buffer_span(&typed), key);
    }
    if (!abp_index_sort(&keys))
        return false;
    const abp_entry *repeat = abp_index_repeat(&keys);
    return !repeat || yaml_refuse(r->fault, ((const yaml_node *)repeat->value)->offset,
                                  "the mapping already has this key");
}

static bool close_collection(reader *r, struct fy_event *event)
{
    const level *closed = &r->levels[r->depth--];
    yaml_node *node = closed->node;
    node->last = r->count - 1;
    return (!closed->flow ||
            is_indented(r, node->offset, offset_of(r, fy_event_end_mark(event)), true)) &&
           (node->value.type != YAML_MAPPING || keys_differ(r, node));
}

static bool add_node(reader *r, struct fy_event *event)
{
    if (r->count == YAML_MAX_VALUES)
        return yaml_give_up(r->fault, r->offset, YAML_TOO_MANY);
    yaml_node *node = abp_arena_array(r->arena, 1, sizeof *node);
    if (!node)
        return false;
    node->offset = (uint32_t)r->offset;
    node->number = node->last = r->count++;
    *r->levels[r->depth].tail = node;
    r->levels[r->depth].tail = &node->next;
    r->levels[r->depth].children++;
    if (event->type == FYET_ALIAS) {
        node->value.type = YAML_ALIAS;
        node->offset -= node->offset > 0;
        abp_index_add(&r->names, text_of(r, event->alias.anchor), node);
        return true;
    }
    if (fy_event_get_anchor_token(event))
        abp_index_add(&r->names, text_of(r, fy_event_get_anchor_token(event)), node);
    abp_span tag = text_of(r, fy_event_get_tag_token(event));
    if (abp_span_find(tag, tags_without_json) >= 0)
        return yaml_give_up(r->fault, r->offset, "a value with this tag has no JSON form");
    return event->type == FYET_SCALAR ? read_scalar(r, event, node, tag)
                                      : open_collection(r, event, node);
}

static bool start_document(reader *r, struct fy_event *event)
{
    struct fy_document_state *state = event->document_start.document_state;
    r->version_1_1 =
        fy_document_state_version_explicit(state) && fy_document_state_version(state)->minor == 1;
    if (r->root)
        return yaml_refuse(r->fault, r->offset,
                           "a second document starts here; the file may hold one");
    const char *stray = yaml_find_stray_directive(r->text, !event->document_start.implicit);
    return !stray ||
           yaml_refuse(r->fault, (size_t)(stray - r->text.data),
                       "a line that starts with % is a directive, and needs --- after it");
}

static bool take_event(reader *r, struct fy_event *event)
{
    r->offset = offset_of(r, fy_event_start_mark(event));
    switch (event->type) {
    case FYET_DOCUMENT_START:
        return start_document(r, event);
    case FYET_SCALAR:
    case FYET_ALIAS:
    case FYET_MAPPING_START:
    case FYET_SEQUENCE_START:
        return add_node(r, event);
    case FYET_MAPPING_END:
    case FYET_SEQUENCE_END:
        return r->depth > 0 && close_collection(r, event);
    default:
        return true;
    }
}

static bool refuse_syntax(reader *r, struct fy_diag *diag)
{
    void *cursor = NULL;
    const struct fy_diag_error *error = fy_diag_errors_iterate(diag, &cursor);
    return yaml_refuse(r->fault, offset_of(r, error ? fy_token_start_mark(error->fyt) : NULL),
                       abp_format(r->arena, "this is not YAML: %s",
                                  error ? error->msg : "the syntax is wrong after this point"));
}

static bool read_events(reader *r, struct fy_parser *parser, struct fy_diag *diag)
{
    for (bool ended = false; !ended;) {
        struct fy_event *event = fy_parser_parse(parser);
        if (!event)
            return refuse_syntax(r, diag);
        ended = event->type == FYET_STREAM_END;
        bool taken = take_event(r, event);
        fy_parser_event_free(parser, event);
        if (!taken || r->arena->exhausted)
            return false;
    }
    return !fy_parser_get_stream_error(parser) || refuse_syntax(r, diag);
}

static void discard_output(struct fy_diag *diag, void *user, const char *text, size_t size)
{
    (void)diag, (void)user, (void)text, (void)size;
}

yaml_node *yaml_read_tree(abp_arena *arena, abp_span text, yaml_fault *fault)
{
    reader r = {.arena = arena, .text = text, .fault = fault, .names = abp_index_new(arena, 0)};
    r.levels[0].tail = &r.root;
    struct fy_diag *diag = fy_diag_create(&(struct fy_diag_cfg){
        .output_fn = discard_output, .level = FYET_ERROR, .module_mask = UINT32_MAX});
    struct fy_parse_cfg settings = {.flags = FYPCF_QUIET | FYPCF_DEFAULT_VERSION_1_2 |
                                             FYPCF_JSON_NONE | FYPCF_SLOPPY_FLOW_INDENTATION,
                                    .diag = diag};
    struct fy_parser *parser = diag ? fy_parser_create(&settings) : NULL;
    bool read = parser && fy_parser_set_string(parser, text.data, text.size) == 0;
    if (read) {
        fy_diag_set_collect_errors(diag, true);
        read = read_events(&r, parser, diag);
    } else {
        arena->exhausted = true;
    }
    fy_parser_destroy(parser);
    fy_diag_destroy(diag);
    if (read && !r.root && (r.root = abp_arena_array(arena, 1, sizeof *r.root)) != NULL)
        r.root->value = yaml_resolve(arena, abp_span_of(""), false);
    return read && r.root && yaml_bind_aliases(r.root, &r.names, fault) ? r.root : NULL;
}
