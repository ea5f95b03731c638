/*
 * Keeping libfyaml's memory small. It gives no event while something that it has read could still
 * turn out to be a key, and holds 200 to 350 bytes for each token until then. An open bracket can
 * be such a key up to the end of its line, so long lines in brackets are broken before it sees
 * them. What no line break would release is refused past a limit.
 *
 * The same copy spells out what some version of libfyaml would refuse: an empty item of a list as
 * ~, the space between a colon and a bracket or comma, and the --- after a directive.
 */
#ifndef ABP_FORMATS_YAML_PACE_H
#define ABP_FORMATS_YAML_PACE_H

#include "formats/yaml/yaml.h"

typedef struct yaml_paced {
    abp_span text;
    const uint32_t *added; /* the offsets in `text` of the bytes that were added, ascending */
    size_t added_count;
} yaml_paced;

/* `text` is what yaml_mend() gave. If it `is_sealed`, no line is broken and no key is too long. */
bool yaml_pace(abp_arena *arena, abp_span text, bool is_sealed, yaml_paced *paced,
               yaml_fault *fault);

/* From an offset in the paced text to the one that it had before. */
size_t yaml_unpaced_offset(const yaml_paced *paced, size_t offset);

#endif
