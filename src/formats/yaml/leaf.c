/* From a scalar's place to its value, and the indentation that libfyaml does not check. */
#include "formats/yaml/advice.h"
#include "formats/yaml/block.h"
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

/* libfyaml saw a ~ in its place, and takes for more of that any line that the block left over. */
static bool read_block(reader *r, size_t end, abp_span *text)
{
    *text = r->mended.blocks[r->blocks_read++].text;
    size_t next = r->offset + 1;
    if (end == next)
        return true;
    next += yaml_run_of(abp_span_after(r->mended.text, next), " \n");
    if (!r->is_sealed || yaml_run_of(*text, "\n") < text->size)
        return yaml_refuse(r->fault, next, YAML_OUTDENTED);
    *text = yaml_read_overrun_block(r->arena, source_between(r, r->offset, end),
                                    abp_span_after(r->text, end));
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

bool yaml_read_scalar(reader *r, yaml_node *node, char quote, size_t end, abp_span tag)
{
    abp_span text = source_between(r, r->offset, end);
    const yaml_mended *mended = &r->mended;
    size_t block =
        r->blocks_read < mended->block_count ? mended->blocks[r->blocks_read].offset : SIZE_MAX;
    bool is_block = text.size && block == r->offset;
    /* Where libfyaml and the scanner part ways, no value can be trusted. */
    if (quote == '|' || (text.size && !is_block && block < end))
        return yaml_refuse(r->fault, quote == '|' ? r->offset : block,
                           "a | or > block cannot start here");
    bool is_untyped = !quote && !is_block && !tag.size;
    /* libfyaml would read "a: : b" as a nested mapping. */
    if (is_untyped && !text.size && is_block_key(&r->levels[r->depth]))
        return yaml_refuse(r->fault, node->offset, "a colon here has no key before it");
    if (is_block ? !read_block(r, end, &text) : !read_flow(r, node, quote, end, &text))
        return false;
    node->value =
        is_untyped ? yaml_resolve(r->arena, text, r->version_1_1) : resolve_tagged(r, text, tag);
    return true;
}
