/* YAML either loads, with a place in the text for every value, or has a fault within the text. */
#include "formats/yaml/yaml.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_arena arena;
    abp_arena_init(&arena, NULL);
    yaml_document document;
    yaml_fault fault;
    if (yaml_load(&arena, (abp_span){(const char *)data, size}, &document, &fault)) {
        for (const abp_json *value = document.root; value < abp_json_next(document.root); value++) {
            yaml_origin origin = yaml_origin_of(&document, value);
            if (origin.offset > document.text.size || origin.key_offset > document.text.size)
                abort();
        }
    } else if (fault.offset > document.text.size || strcmp(fault.message, "out of memory") == 0) {
        abort(); /* that fault is what remains if the JSON that was written does not parse */
    }
    abp_arena_free(&arena);
    return 0;
}
