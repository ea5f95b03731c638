#include "support/envelope.h"

#include "artifact/envelope.h"
#include "author/sign.h"
#include "result/result.h"

static const abp_json *edited(const char *edits)
{
    return test_edits(test_json(test_text(test_file("examples/receipt.json"))), edits);
}

abp_span test_envelope(const char *edits)
{
    return test_bytes(edited(edits));
}

abp_span test_resigned_envelope(const char *edits, const char *purpose)
{
    static const unsigned char private_key[] =
        "\x9d\x61\xb1\x9d\xef\xfd\x5a\x60\xba\x84\x4a\xf4\x92\xec\x2c\xc4"
        "\x44\x49\xc5\x69\x7b\x32\x69\x19\x70\x3b\xac\x03\x1c\xae\x7f\x60";
    abp_signing signing = {abp_span_of("rfc"), private_key, abp_span_of("2026-11-03T14:05:00Z"),
                           NULL};
    const abp_json *root = edited(edits);
    abp_digest digest = abp_envelope_digest(root);
    const abp_json *entry = abp_signature_make(test_pass(), &signing, purpose, &digest);
    cr_assert_not_null(entry);
    return test_bytes(test_edit(root, "/evidence_receipt/signature", test_text(test_bytes(entry))));
}

const char *test_receipt_member(const char *name)
{
    const abp_json *root = edited("");
    abp_span own = abp_json_text(abp_json_get(abp_json_get(root, ABP_M_EVIDENCE_RECEIPT), name));
    return test_text(own.data ? own : abp_signature_attribute(abp_envelope_signature(root), name));
}

abp_verifier *test_envelope_verifier(bool keyed)
{
    abp_allocator allocator = abp_arena_allocator(test_arena());
    abp_verifier *verifier = abp_verifier_new(&allocator);
    abp_span key = test_file("examples/worker.jwk");
    if (keyed)
        cr_assert_eq(abp_verifier_load_keys(verifier, key.data, key.size, NULL), ABP_OK);
    return verifier;
}

abp_result *test_envelope_result(void)
{
    abp_allocator allocator = abp_arena_allocator(test_arena());
    return abp_result_new(&allocator);
}

const char *test_envelope_outcome(abp_status status, const abp_result *result)
{
    if (status != ABP_INVALID)
        return abp_status_text(status);
    const char *subject = abp_result_subject(result);
    return strcmp(subject, "[]") == 0 ? abp_result_code(result)
                                      : test_format("%s %s", abp_result_code(result), subject);
}

const char *test_envelope_gaps(const abp_result *result)
{
    abp_buffer out = {.arena = test_arena()};
    const char *gap;
    for (size_t i = ABP_HOST_FACT_COUNT; (gap = abp_result_not_verified(result, i)) != NULL; i++)
        abp_buffer_printf(&out, "%s%s", out.size ? " " : "", gap);
    return abp_buffer_text(&out);
}
