/* libfyaml's events, one by one, as a tree. */
#include "formats/yaml/advice.h"
#include "formats/yaml/lines.h"
#include "formats/yaml/reader.h"

#include <libfyaml.h>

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
    bool is_placed = mark && mark->input_pos <= r->paced.text.size;
    return is_placed ? yaml_unpaced_offset(&r->paced, mark->input_pos) : r->offset;
}

/* Where a block collection's entries start: after its line's indentation and any indicators. */
static size_t find_column(const reader *r)
{
    size_t start = yaml_line_start(r->text, r->offset);
    return yaml_run_of((abp_span){r->mended.text.data + start, r->offset - start}, " -?:");
}

static bool open_collection(reader *r, struct fy_event *event, yaml_node *node)
{
    if (r->depth == YAML_MAX_DEPTH)
        return yaml_give_up(r->fault, node->offset, YAML_TOO_DEEP);
    node->value.type = event->type == FYET_MAPPING_START ? YAML_MAPPING : YAML_SEQUENCE;
    bool flow = r->levels[r->depth].flow || fy_event_get_node_style(event) == FYNS_FLOW;
    r->levels[++r->depth] = (level){node, &node->first, 0, flow ? 0 : find_column(r), flow};
    return true;
}

/* Keys repeat when type and value do, so 1 and "1" differ. */
static bool keys_differ(reader *r, const yaml_node *mapping)
{
    abp_index keys[] = {abp_index_new(r->arena, 0), abp_index_new(r->arena, 0)};
    for (const yaml_node *key = mapping->first; key && key->next; key = key->next->next) {
        if (key->value.type >= YAML_TIMESTAMP)
            continue;
        abp_index_add(&keys[key->value.type == YAML_STRING], key->value.key, key);
    }
    if (!abp_index_sort(&keys[0]) || !abp_index_sort(&keys[1]))
        return false;
    const abp_entry *repeat = abp_index_repeat(&keys[abp_index_repeat(&keys[1]) != NULL]);
    return !repeat || yaml_refuse(r->fault, ((const yaml_node *)repeat->value)->offset,
                                  "the mapping already has this key; remove one of the two");
}

static bool close_collection(reader *r, struct fy_event *event)
{
    const level *closed = &r->levels[r->depth--];
    yaml_node *node = closed->node;
    node->last = r->count - 1;
    return (!closed->flow ||
            yaml_is_indented(r, node->offset, offset_of(r, fy_event_end_mark(event)), true)) &&
           (node->value.type != YAML_MAPPING || closed->children <= 2 || keys_differ(r, node));
}

static char quote_of(struct fy_token *scalar)
{
    switch (scalar ? fy_token_scalar_style(scalar) : FYSS_PLAIN) {
    case FYSS_SINGLE_QUOTED:
        return '\'';
    case FYSS_DOUBLE_QUOTED:
        return '"';
    case FYSS_LITERAL:
    case FYSS_FOLDED:
        return '|';
    default:
        return '\0';
    }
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
    if (event->type != FYET_SCALAR)
        return open_collection(r, event, node);
    return yaml_read_scalar(r, node, quote_of(event->scalar.value),
                            offset_of(r, fy_event_end_mark(event)), tag);
}

static bool start_document(reader *r, struct fy_event *event)
{
    struct fy_document_state *state = event->document_start.document_state;
    r->version_1_1 =
        fy_document_state_version_explicit(state) && fy_document_state_version(state)->minor == 1;
    return !r->root ||
           yaml_refuse(r->fault, r->offset, "a second document starts here; the file may hold one");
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
    const char *problem = error ? error->msg : "the syntax is wrong after this point";
    size_t offset = offset_of(r, error ? fy_token_start_mark(error->fyt) : NULL);
    abp_span rest = abp_span_after(r->text, yaml_line_start(r->text, offset));
    const char *advice = yaml_advice(problem, abp_span_split(&rest, '\n'));
    return yaml_refuse(r->fault, offset,
                       abp_format(r->arena, "this is not YAML: %s; %s", problem, advice));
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

static bool parse(reader *r)
{
    struct fy_diag *diag = fy_diag_create(&(struct fy_diag_cfg){
        .output_fn = discard_output, .level = FYET_ERROR, .module_mask = UINT32_MAX});
    struct fy_parse_cfg settings = {.flags = FYPCF_QUIET | FYPCF_DEFAULT_VERSION_1_2 |
                                             FYPCF_JSON_NONE | FYPCF_SLOPPY_FLOW_INDENTATION,
                                    .diag = diag};
    struct fy_parser *parser = diag ? fy_parser_create(&settings) : NULL;
    bool read = parser && fy_parser_set_string(parser, r->paced.text.data, r->paced.text.size) == 0;
    if (read) {
        fy_diag_set_collect_errors(diag, true);
        read = read_events(r, parser, diag);
    } else {
        r->arena->exhausted = true;
    }
    fy_parser_destroy(parser);
    fy_diag_destroy(diag);
    return read;
}

yaml_node *yaml_read_tree(abp_arena *arena, abp_span text, bool is_sealed, yaml_fault *fault)
{
    reader r = {.arena = arena,
                .text = text,
                .is_sealed = is_sealed,
                .mended = yaml_mend(arena, text, is_sealed),
                .fault = fault,
                .names = abp_index_new(arena, 0)};
    r.levels[0].tail = &r.root;
    if (arena->exhausted)
        return NULL;
    bool read = yaml_pace(arena, r.mended.text, is_sealed, &r.paced, fault) && parse(&r);
    /* Past a syntax error, yaml_mend() may have judged other tokens than were meant. */
    if (r.mended.fault.message && (read || fault->offset >= r.mended.fault_reach)) {
        *fault = r.mended.fault;
        return NULL;
    }
    if (read && !r.root && (r.root = abp_arena_array(arena, 1, sizeof *r.root)) != NULL)
        r.root->value = yaml_resolve(arena, abp_span_of(""), false);
    return read && r.root && yaml_bind_aliases(r.root, &r.names, fault) ? r.root : NULL;
}
