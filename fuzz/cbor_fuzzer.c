/* Whatever is accepted as the CBOR form is canonical JSON within the limits, and its only form. */
#include "cbor/form.h"
#include "support/harness.h"
#include "json/canonical.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const abp_limits *limits = &abp_protocol_limits;
    abp_pass *pass = fuzz_begin();
    abp_span input = {(const char *)data, size};
    abp_span json;
    if (!abp_cbor_to_json(pass, input, limits, &json)) {
        fuzz_require_code(&pass->denial, input);
        return 0;
    }
    abp_span again;
    abp_document document;
    REQUIRE(abp_json_parse_canonical(pass, json, limits, &document));
    REQUIRE(abp_cbor_from_json(pass, document.root, limits, &again) &&
            abp_span_equal(again, input));
    return 0;
}
