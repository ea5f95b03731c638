/*
 * Any bytes: we and jansson agree on what is JSON; text is canonical just when it equals its
 * re-encoding; canonical form is idempotent; and the digest over spans is that of the re-encoding.
 */
#include "support/harness.h"
#include "support/oracle.h"
#include "json/canonical.h"

#include <jansson.h>
#include <stdlib.h>

/* Where jansson differs on purpose, or by a known fault: NUL, and our limits and integer rule. */
static void require_jansson_agrees(abp_span text, const abp_json *root, abp_code code)
{
    json_error_t error;
    json_t *theirs = json_loadb(text.data, text.size,
                                JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL |
                                    JSON_DECODE_INT_AS_REAL,
                                &error);
    if (root && theirs) {
        char *written = json_dumps(theirs, JSON_ENCODE_ANY | JSON_COMPACT);
        abp_pass pass;
        abp_arena arena;
        abp_document document;
        abp_arena_init(&arena, NULL);
        abp_pass_init(&pass, &arena);
        REQUIRE(written &&
                abp_json_parse(&pass, abp_span_of(written), &abp_open_limits, &document));
        REQUIRE(abp_json_equal(&arena, root, document.root));
        abp_arena_free(&arena);
    } else if (root) {
        REQUIRE(json_error_code(&error) == json_error_null_byte_in_key);
    } else if (theirs) {
        REQUIRE(abp_span_starts_with(abp_span_of(abp_code_name(code)), "ceiling:") ||
                code == ABP_NUMBER_NOT_DOUBLE_EXPRESSIBLE || memchr(text.data, '\0', text.size));
    }
}

static void require_canonical_form(abp_pass *pass, abp_span text, const abp_json *root)
{
    abp_document document;
    abp_span anew = fuzz_reencode(pass->arena, root);
    REQUIRE(abp_json_parse_canonical(pass, text, &abp_protocol_limits, &document) ==
            abp_span_equal(anew, text));
    REQUIRE(abp_span_equal(abp_json_canonical(pass->arena, root), anew));
    REQUIRE(abp_json_parse_canonical(pass, anew, &abp_protocol_limits, &document));
    if (root->type == ABP_JSON_OBJECT)
        REQUIRE(strcmp(abp_content_digest(&abp_blueprint, document.root).text,
                       fuzz_redigest(pass->arena, &abp_blueprint, root).text) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    abp_span text = {(const char *)data, size};
    const abp_json *root = fuzz_parse(pass, text);
    require_jansson_agrees(text, root, pass->denial.code);
    if (root)
        require_canonical_form(pass, text, root);
    else
        fuzz_require_denial(pass->arena, &pass->denial, (abp_text){.text = text});
    return 0;
}
