/*
 * YAML either loads, with a place in the text for every value, or has a fault within the text.
 * Saving it with CRLF changes neither the verdict nor the value.
 */
#include "formats/yaml/yaml.h"
#include "support/harness.h"
#include "json/canonical.h"

static const abp_json *load(abp_arena *arena, abp_span text)
{
    yaml_document document;
    yaml_fault fault;
    if (!yaml_load(arena, text, &document, &fault)) {
        REQUIRE(fault.offset <= document.text.size);
        /* This fault is what remains if the JSON that was written does not parse. */
        REQUIRE(strcmp(fault.message, "out of memory") != 0);
        return NULL;
    }
    for (const abp_json *value = document.root; value < abp_json_next(document.root); value++) {
        REQUIRE(yaml_origin_of(&document, value).key_offset <= document.text.size);
        REQUIRE(yaml_offset_within(&document, value, value->size / 2) <= document.text.size);
    }
    return document.root;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_arena *arena = fuzz_begin()->arena;
    abp_buffer crlf = {.arena = arena};
    for (size_t i = 0; i < size; i++) {
        if (data[i] == '\n' && (i == 0 || data[i - 1] != '\r'))
            abp_buffer_add_char(&crlf, '\r');
        abp_buffer_add(&crlf, &data[i], 1);
    }
    REQUIRE(abp_json_equal(arena, load(arena, (abp_span){(const char *)data, size}),
                           load(arena, abp_buffer_span(&crlf))));
    return 0;
}
