/* From a scalar's place to its value, and the indentation that libfyaml does not check. */
#include "formats/yaml/advice.h"
#include "formats/yaml/lines.h"
#include "formats/yaml/reader.h"
#include "formats/yaml/text.h"

static const struct {
    const char *name;
    yaml_type type;
} scalar_tags[] = {
    {CORE_TAG "null", YAML_NULL},           {CORE_TAG "bool", YAML_BOOLEAN},
    {CORE_TAG "int", YAML_INTEGER},         {CORE_TAG "float", YAML_FLOAT},
    {CORE_TAG "timestamp", YAML_TIMESTAMP}, {CORE_TAG "merge", YAML_MERGE},
};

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

bool yaml_is_indented(reader *r, size_t start, size_t end, bool is_collection)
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
    return !line || yaml_refuse(r->fault, (size_t)(line - r->text.data), YAML_OUTDENTED);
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

/* The marks of a block lie around its lines, so its header is on the line before them. */
static bool read_block(reader *r, size_t end, abp_span *text)
{
    size_t header_end = r->offset - (r->offset > 0);
    size_t from = yaml_line_start(r->text, header_end);
    abp_span header = yaml_find_block_header(
        source_between(r, from > r->scalar_end ? from : r->scalar_end, header_end));
    if (!header.data)
        return yaml_refuse(r->fault, header_end, "only a comment may follow the | or > of a block");
    abp_span lines = source_between(r, r->offset, yaml_line_start(r->text, end));
    size_t margin = r->depth > 0 ? r->levels[r->depth].column + 1 : 0;
    *text = yaml_block_text(r->arena, header, margin, &lines);
    size_t next = (size_t)(lines.data - r->text.data);
    next += yaml_run_of(abp_span_after(r->text, next), " ");
    return (!lines.size && !abp_span_starts_with(abp_span_after(r->text, next), "\t")) ||
           yaml_refuse(r->fault, next, YAML_OUTDENTED);
}

/* What libfyaml took for a plain scalar is the header, since yaml_mend() hid it. */
static bool read_empty_block(reader *r, size_t end, abp_span *text)
{
    abp_span lines = abp_span_after(r->text, end);
    abp_span_split(&lines, '\n');
    if (r->levels[r->depth].flow)
        return yaml_refuse(r->fault, r->offset, "a | or > block cannot be within brackets");
    *text = yaml_block_text(r->arena, source_between(r, r->offset, end), SIZE_MAX, &lines);
    return true;
}

static bool read_flow(reader *r, yaml_node *node, char quote, size_t end, abp_span *text)
{
    *text = yaml_flow_text(r->arena, source_between(r, r->offset, end), quote);
    if (!text->data)
        return yaml_give_up(r->fault, node->offset, "an escape here names no Unicode character");
    size_t width = quote && node->offset > 0 && end < r->text.size; /* the marks lie inside */
    node->offset -= (uint32_t)width;
    return (!quote && !text->size) || yaml_is_indented(r, node->offset, end + width, false);
}

bool yaml_read_scalar(reader *r, yaml_node *node, char style, size_t end, abp_span tag)
{
    abp_span text = source_between(r, r->offset, end);
    bool is_hidden_block = !style && text.size && strchr("|>", text.data[0]);
    bool is_untyped = !style && !is_hidden_block && !tag.size;
    /* libfyaml would read "a: : b" as a nested mapping. */
    if (is_untyped && !text.size && is_block_key(&r->levels[r->depth]))
        return yaml_refuse(r->fault, node->offset, "a colon here has no key before it");
    bool read = is_hidden_block ? read_empty_block(r, end, &text)
                : style == '|'  ? read_block(r, end, &text)
                                : read_flow(r, node, style, end, &text);
    if (!read)
        return false;
    r->scalar_end = end;
    node->value =
        is_untyped ? yaml_resolve(r->arena, text, r->version_1_1) : resolve_tagged(r, text, tag);
    return true;
}
