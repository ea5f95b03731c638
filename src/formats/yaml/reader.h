/* The state of reading one document, shared by its two halves: collections and scalars. */
#ifndef ABP_FORMATS_YAML_READER_H
#define ABP_FORMATS_YAML_READER_H

#include "formats/yaml/mend.h"
#include "formats/yaml/pace.h"
#include "formats/yaml/tree.h"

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
    bool is_sealed;
    yaml_mended mended;
    size_t blocks_read;
    yaml_paced paced; /* what libfyaml reads */
    yaml_fault *fault;
    abp_index names;
    yaml_node *root;
    uint32_t count;
    size_t offset; /* of the latest event that had a place; an empty scalar has none */
    bool version_1_1;
    size_t depth;
    level levels[YAML_MAX_DEPTH + 1]; /* the first stands for the document */
} reader;

/*
 * Gives `node` the value of the scalar from the latest event's offset to `end`. Its `quote` is NUL
 * if it has none, and | for a block that yaml_mend() did not hide.
 */
bool yaml_read_scalar(reader *r, yaml_node *node, char quote, size_t end, abp_span tag);

/* Checks the latest child, which is no block, from its `start` to its `end`. */
bool yaml_is_indented(reader *r, size_t start, size_t end, bool is_collection);

#endif
