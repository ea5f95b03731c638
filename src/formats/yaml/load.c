/* From the tree to JSON text: aliases are expanded, merges applied and keys turned into names. */
#include "base/typed.h"
#include "formats/yaml/lines.h"
#include "formats/yaml/text.h"
#include "formats/yaml/tree.h"
#include "json/write.h"

/* libfyaml searches them all for each tag. */
enum { MOST_TAG_DIRECTIVES = 16 };

typedef struct writer {
    abp_buffer json;
    abp_buffer origins;
    yaml_fault *fault;
    size_t *values; /* shared with the writers of keys, as is the limit */
    size_t *key_bytes;
} writer;

typedef struct pair {
    abp_span name;
    const yaml_node *key; /* NULL once an earlier pair has taken its place */
    const yaml_node *value;
    bool merged;
} pair;

static bool write_node(writer *w, const yaml_node *node, uint32_t key_offset, size_t depth);

static const yaml_node *followed(const yaml_node *node)
{
    return node->target ? node->target : node;
}

static bool is_within_limits(writer *w, const yaml_node *node, size_t depth)
{
    if (depth > YAML_MAX_DEPTH)
        return yaml_give_up(w->fault, node->offset, YAML_TOO_DEEP);
    if (++*w->values > YAML_MAX_VALUES || w->json.size + *w->key_bytes > YAML_MAX_JSON_BYTES)
        return yaml_give_up(w->fault, node->offset, YAML_TOO_MANY);
    return !w->json.arena->exhausted;
}

/* A collection used as a key is named by its JSON text. */
static bool name_key(writer *w, const yaml_node *key, size_t depth, abp_span *name)
{
    abp_arena *arena = w->json.arena;
    *name = followed(key)->value.key;
    if (!name->data) {
        writer inner = {{.arena = arena}, {.arena = arena}, w->fault, w->values, w->key_bytes};
        if (!write_node(&inner, key, key->offset, depth + 1))
            return false;
        *name = abp_buffer_span(&inner.json);
    }
    *w->key_bytes += name->size;
    return is_within_limits(w, key, depth);
}

static bool gather(writer *w, const yaml_node *mapping, bool merged, size_t depth, abp_buffer *out);

static bool merge(writer *w, const yaml_node *value, size_t depth, abp_buffer *out)
{
    bool is_list = followed(value)->value.type == YAML_SEQUENCE;
    for (const yaml_node *source = is_list ? followed(value)->first : value; source;
         source = is_list ? source->next : NULL) {
        if (followed(source)->value.type != YAML_MAPPING)
            return yaml_refuse(w->fault, source->offset, "only mappings can be merged with <<");
        if (!is_within_limits(w, source, depth) ||
            !gather(w, followed(source), true, depth + 1, out))
            return false;
    }
    return true;
}

/* Leaves one pair for each name, in the first one's place. A merged value never replaces one. */
static bool settle(abp_arena *arena, pair *pairs, size_t count)
{
    abp_index names = abp_index_new(arena, count);
    for (size_t i = 0; i < count; i++)
        if (pairs[i].key)
            abp_index_add(&names, pairs[i].name, &pairs[i]);
    if (!abp_index_sort(&names))
        return false;
    pair *kept = NULL;
    for (size_t i = 0; i < names.count; i++) {
        pair *next = (pair *)names.entries[i].value;
        if (!kept || !abp_span_equal(kept->name, next->name)) {
            kept = next;
            continue;
        }
        if (!next->merged)
            *kept = *next;
        next->key = NULL;
    }
    return true;
}

/* Appends the settled pairs of `mapping` to `out`. */
static bool gather(writer *w, const yaml_node *mapping, bool merged, size_t depth, abp_buffer *out)
{
    size_t start = out->size / sizeof(pair);
    for (const yaml_node *key = mapping->first; key && key->next; key = key->next->next) {
        pair next = {.key = key, .value = key->next};
        bool is_merge = key->value.type == YAML_MERGE;
        if (is_merge ? !merge(w, key->next, depth, out) : !name_key(w, key, depth, &next.name))
            return false;
        if (!is_merge)
            abp_buffer_add(out, &next, sizeof next);
    }
    pair *pairs = (pair *)(void *)out->data;
    size_t end = out->size / sizeof(pair);
    if (end > start && !settle(out->arena, pairs + start, end - start))
        return false;
    for (size_t i = start; i < end; i++)
        pairs[i].merged = merged;
    return true;
}

static bool write_mapping(writer *w, const yaml_node *mapping, size_t depth)
{
    abp_buffer list = {.arena = w->json.arena};
    if (!gather(w, mapping, false, depth, &list))
        return false;
    const pair *pairs = (const pair *)(void *)list.data;
    abp_put_open(&w->json, '{');
    for (size_t i = 0; i < list.size / sizeof *pairs; i++) {
        if (!pairs[i].key)
            continue;
        abp_put_name_span(&w->json, pairs[i].name);
        if (!write_node(w, pairs[i].value, pairs[i].key->offset, depth + 1))
            return false;
    }
    abp_put_close(&w->json, '}');
    return true;
}

static bool write_sequence(writer *w, const yaml_node *sequence, size_t depth)
{
    abp_put_open(&w->json, '[');
    for (const yaml_node *item = sequence->first; item; item = item->next)
        if (!write_node(w, item, item->offset, depth + 1))
            return false;
    abp_put_close(&w->json, ']');
    return true;
}

static bool write_node(writer *w, const yaml_node *node, uint32_t key_offset, size_t depth)
{
    const yaml_node *meant = followed(node);
    yaml_origin origin = {node->offset, key_offset, meant->number};
    if (!is_within_limits(w, node, depth))
        return false;
    abp_buffer_add(&w->origins, &origin, sizeof origin);
    if (meant->value.type == YAML_MAPPING)
        return write_mapping(w, meant, depth);
    if (meant->value.type == YAML_SEQUENCE)
        return write_sequence(w, meant, depth);
    if (meant->value.type == YAML_TIMESTAMP) /* its stand-in is two nodes */
        abp_buffer_add(&w->origins, &origin, sizeof origin);
    if (meant->value.json.data)
        abp_put_raw(&w->json, meant->value.json);
    else
        abp_put_string(&w->json, meant->value.key);
    return true;
}

/* To libfyaml, but not to npm's yaml, NUL ends the input and a lone CR ends a line. */
static bool check_bytes(abp_typed typed, yaml_fault *fault)
{
    abp_span text = typed.text;
    if (typed.fault)
        return yaml_refuse(fault, typed.offset, typed.fault);
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] == '\r' && !abp_span_starts_with(abp_span_after(text, i), "\r\n"))
            return yaml_refuse(fault, i, "a line ends with CR alone; save with LF or CRLF");
    return true;
}

/* Every line, the last included, ends with LF alone, so that no editor changes a value. */
static abp_span with_plain_breaks(abp_arena *arena, abp_span text)
{
    abp_buffer copy = {.arena = arena};
    for (abp_span rest = text; rest.data;)
        abp_buffer_add_span(&copy, abp_span_split(&rest, '\r'));
    abp_buffer_add_text(&copy, abp_span_ends_with(text, "\n") ? "" : "\n");
    return abp_buffer_span(&copy);
}

static bool load(abp_arena *arena, abp_span source, bool is_sealed, yaml_document *document,
                 yaml_fault *fault)
{
    abp_typed typed = abp_typed_text(source);
    *document = (yaml_document){.text = typed.text};
    yaml_give_up(fault, 0, "out of memory");
    if (source.size > YAML_MAX_BYTES)
        return yaml_give_up(fault, 0, "the file is larger than the limit of 2 MiB");
    if (!check_bytes(typed, fault))
        return false;
    document->text = with_plain_breaks(arena, document->text);
    if (yaml_count_lines(document->text, "%TAG") > MOST_TAG_DIRECTIVES)
        return yaml_give_up(fault, 0, "the file has more than the limit of 16 %TAG directives");
    const yaml_node *root = yaml_read_tree(arena, document->text, is_sealed, fault);
    size_t values = 0;
    size_t key_bytes = 0;
    writer w = {{.arena = arena}, {.arena = arena}, fault, &values, &key_bytes};
    if (!root || !write_node(&w, root, root->offset, 0))
        return false;
    document->root = abp_put_finish(&w.json);
    document->origins = (const yaml_origin *)(void *)w.origins.data;
    return document->root != NULL;
}

bool yaml_load(abp_arena *arena, abp_span source, yaml_document *document, yaml_fault *fault)
{
    return load(arena, source, false, document, fault);
}

bool yaml_load_sealed(abp_arena *arena, abp_span source, yaml_document *document)
{
    yaml_fault fault;
    return load(arena, source, true, document, &fault);
}

size_t yaml_offset_within(const yaml_document *document, const abp_json *string, size_t at)
{
    abp_span source = abp_span_after(document->text, yaml_origin_of(document, string).offset);
    abp_span lines = source;
    abp_span_split(&lines, '\n');
    if (lines.data && abp_is_among(source.data[0], "|>")) /* a block's text follows its header */
        source = lines;
    return (size_t)(source.data - document->text.data) +
           yaml_trace_text(source, abp_json_text(string), at);
}

abp_span yaml_comment_after(const yaml_document *document, const abp_json *value)
{
    abp_span text = document->text;
    abp_span string = abp_json_text(value);
    yaml_origin origin = yaml_origin_of(document, value);
    if (!string.size || string.data[string.size - 1] == '\n' ||
        abp_is_among(text.data[origin.offset], "\"'*"))
        return ABP_NO_SPAN;
    size_t last = yaml_offset_within(document, value, string.size - 1);
    abp_span rest = abp_span_after(text, last + 1);
    rest = abp_span_after(rest, yaml_run_of(rest, " \t"));
    if (abp_span_starts_with(rest, "\n")) {
        size_t indent = yaml_run_of(abp_span_after(rest, 1), " ");
        abp_span next = abp_span_after(rest, 1 + indent);
        if (abp_span_starts_with(next, "#") &&
            indent > origin.key_offset - yaml_line_start(text, origin.key_offset))
            rest = next;
    }
    bool follows =
        text.data[last] == string.data[string.size - 1] && abp_span_starts_with(rest, "#");
    return follows ? abp_span_split(&rest, '\n') : ABP_NO_SPAN;
}
