/* Reading a | or > scalar (YAML 1.2 §8.1), which libfyaml is never shown. */
#ifndef ABP_FORMATS_YAML_BLOCK_H
#define ABP_FORMATS_YAML_BLOCK_H

#include "formats/yaml/layout.h"

/* The text of the block that `layout` has just scanned, which is of no use after a fault. */
abp_span yaml_read_block(abp_arena *arena, yaml_layout *layout);

/*
 * The first seals took lines that a tab indents, below an empty block, for more of its header. This
 * gives the value that they had, for such a `header` and the `rest` of the text.
 */
abp_span yaml_read_overrun_block(abp_arena *arena, abp_span header, abp_span rest);

#endif
