/*
 * Any file, as `canon`, `convert` and `-o` meet it. Every spelling of a value leads back to one
 * canonical form, a tighter limit never lets more through, and a private key is never replaced.
 */
#include "abp/author.h"
#include "support/artifact.h"

FUZZ_MUTATOR(.rule = FUZZ_ANY)

static abp_span output_of(abp_result *result)
{
    abp_span output;
    fuzz_require_findings(result);
    output.data = abp_result_output(result, &output.size);
    return output;
}

static abp_span spelt(abp_pass *pass, abp_encoding from, bool indents, abp_span text)
{
    abp_result *result = fuzz_result(pass);
    abp_canonicalize(fuzz_verifier(pass), from, indents, text.data, text.size, result);
    return output_of(result);
}

static abp_span as_cbor(abp_pass *pass, abp_verifier *verifier, abp_span json)
{
    abp_result *result = fuzz_result(pass);
    abp_convert(verifier, ABP_IN_JSON, ABP_IN_CBOR, json.data, json.size, result);
    return output_of(result);
}

static void require_one_form(abp_pass *pass, abp_span text, abp_span canonical)
{
    static const char *const limits[] = {"bytes", "depth", "members", "items", "nodes", "string"};
    abp_span laid_out = spelt(pass, ABP_IN_JSON, true, text);
    REQUIRE(abp_span_equal(spelt(pass, ABP_IN_JSON, false, laid_out), canonical));
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_span cbor = as_cbor(pass, verifier, text);
    REQUIRE(!cbor.data || abp_span_equal(spelt(pass, ABP_IN_CBOR, false, cbor), canonical));
    abp_verifier_set_limit(verifier, limits[text.size % ABP_COUNT(limits)], text.size % 23);
    abp_span limited = as_cbor(pass, verifier, text);
    REQUIRE(!limited.data || abp_span_equal(limited, cbor));
}

static bool may_replace(abp_pass *pass, abp_span old, abp_span made)
{
    abp_result *result = fuzz_result(pass);
    abp_status status = abp_check_replacement(old.data, old.size, made.data, made.size, result);
    fuzz_require_findings(result);
    return status == ABP_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const unsigned char private_key[ABP_PRIVATE_KEY_SIZE] = {1};
    abp_pass *pass = fuzz_begin();
    abp_span text = {(const char *)data, size};
    abp_span canonical = spelt(pass, ABP_IN_JSON, false, text);
    if (canonical.data)
        require_one_form(pass, text, canonical);
    else if ((canonical = spelt(pass, ABP_IN_CBOR, false, text)).data)
        REQUIRE(abp_span_equal(spelt(pass, ABP_IN_JSON, false, canonical), canonical));
    abp_result *result = fuzz_result(pass);
    abp_schema_pin(fuzz_verifier(pass), data, size, result);
    fuzz_require_findings(result);
    char pem[ABP_PRIVATE_KEY_PEM_SIZE];
    REQUIRE(abp_write_private_key(private_key, pem) == ABP_OK);
    REQUIRE(abp_span_is(text, pem) || !may_replace(pass, abp_span_of(pem), text));
    may_replace(pass, text, canonical.data ? canonical : abp_span_of(pem));
    return 0;
}
