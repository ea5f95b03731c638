#include "author/sign.h"
#include "base/base64url.h"
#include "support/sample.h"

/* The key pair of RFC 8037 §A.1. */
static const unsigned char *rfc_key(void)
{
    static unsigned char key[ABP_PRIVATE_KEY_SIZE];
    cr_assert(abp_base64url_decode_exactly(
        abp_span_of("nWGxne_9WmC6hEr0kuwsxERJxWl7MmkZcDusAxyuf2A"), key, sizeof key));
    return key;
}

Test(sign, derives_the_public_key_of_rfc_8037)
{
    unsigned char key[ABP_KEY_SIZE];
    char text[ABP_BASE64URL_SIZE(ABP_KEY_SIZE) + 1] = "";
    cr_assert_eq(abp_public_key(rfc_key(), key), ABP_OK);
    abp_base64url_encode(key, sizeof key, text);
    cr_expect_str_eq(text, "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo");
}

Test(sign, makes_the_signature_that_node_makes)
{
    abp_digest digest = abp_digest_of(ABP_NO_DOMAIN, abp_span_of(""));
    abp_signing signing = {abp_span_of("release"), rfc_key(), abp_span_of("2026-01-31T12:00:00Z"),
                           NULL};
    const abp_json *entry = abp_signature_make(test_pass(), &signing, "blueprint", &digest);
    cr_expect_str_eq(
        test_text(abp_json_text(abp_json_get(entry, "signature"))),
        "jo_kG6-6_lX3eItNXrFxApjTjzgUt0QiPRqzlTAMgc5q2FNwlirfISWAJGi3aPiHRAdMCgwWwrlf4EtKZjuMBw");

    signing.key_id = abp_span_of("\xff");
    entry = abp_signature_make(test_pass(), &signing, "blueprint", &digest);
    cr_expect_str_eq(test_outcome(entry != NULL), "invalid_encoding");
}
