/*
 * The copy of a text in which libfyaml finds the structure. Its versions disagree, with npm's yaml
 * and with each other, on block scalars, tabs and idle directives. So those are judged from the
 * source and left out of the copy, which keeps every offset.
 */
#ifndef ABP_FORMATS_YAML_MEND_H
#define ABP_FORMATS_YAML_MEND_H

#include "formats/yaml/yaml.h"

/* A | or > scalar, for which the copy has a ~ and then white space. */
typedef struct yaml_block {
    size_t offset;
    abp_span text;
} yaml_block;

typedef struct yaml_mended {
    abp_span text;
    const yaml_block *blocks; /* in source order */
    size_t block_count;
    yaml_fault fault;   /* the first, if it has a message; libfyaml may find an earlier one */
    size_t fault_reach; /* the token before it, where libfyaml may stumble over the same fault */
} yaml_mended;

/* `is_sealed` is as in layout.h. Check the arena afterwards. */
yaml_mended yaml_mend(abp_arena *arena, abp_span text, bool is_sealed);

#endif
