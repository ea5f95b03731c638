/* Whatever is accepted as the CBOR form is canonical JSON within the limits, and its only form. */
#include "cbor/form.h"
#include "json/canonical.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const abp_limits *limits = &abp_protocol_limits;
    abp_span input = {(const char *)data, size};
    abp_arena arena;
    abp_pass pass;
    abp_arena_init(&arena, NULL);
    abp_pass_init(&pass, &arena);
    abp_span json;
    abp_span again;
    abp_document document;
    if (!abp_cbor_to_json(&pass, input, limits, &json)) {
        if (pass.denial.code == ABP_NO_CODE || pass.denial.offset > size)
            abort();
    } else if (!abp_json_parse_canonical(&pass, json, limits, &document) ||
               !abp_cbor_from_json(&pass, document.root, limits, &again) ||
               !abp_span_equal(again, input)) {
        abort();
    }
    abp_arena_free(&arena);
    return 0;
}
