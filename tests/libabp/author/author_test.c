/* The public calls, as a program that embeds the library makes them. */
#include "abp/author.h"
#include "base/base64url.h"
#include "base/buffer.h"
#include "support/sample.h"

#include <stdlib.h>

#define TIME "2026-01-31T12:00:00Z"

static const unsigned char private_key[ABP_PRIVATE_KEY_SIZE] = {1};
static abp_verifier *verifier;
static abp_result *result;
static abp_artifact *artifact;

static void set_up(void)
{
    verifier = abp_verifier_new(NULL);
    result = abp_result_new(NULL);
}

static void tear_down(void)
{
    abp_verifier_free(verifier);
    abp_result_free(result);
}

TestSuite(author, .init = set_up, .fini = tear_down);

/* The bytes that a call made, which must have succeeded. */
static abp_span taken(abp_status status)
{
    cr_assert_eq(status, ABP_OK, "%s", abp_result_message(result));
    abp_span bytes;
    bytes.data = abp_artifact_get(artifact, "", &bytes.size);
    bytes = abp_arena_copy(test_arena(), bytes);
    abp_artifact_free(artifact);
    return bytes;
}

static abp_status seal(abp_span draft)
{
    return abp_seal(verifier, ABP_BLUEPRINT, draft.data, draft.size, result, &artifact);
}

static abp_status sign(abp_span bytes, const char *key_id, const char *created_at)
{
    return abp_sign(verifier, ABP_BLUEPRINT, bytes.data, bytes.size, key_id, private_key,
                    created_at, result, &artifact);
}

static abp_span base(void)
{
    return test_sealed(&abp_blueprint, test_draft());
}

Test(author, a_sealed_draft_has_the_digest_that_the_protocol_defines)
{
    static const char domain[] = "agent-blueprint-protocol/blueprint-content";
    abp_buffer covered = {.arena = test_arena()};
    abp_buffer_add(&covered, domain, sizeof domain);
    abp_buffer_add_span(&covered, test_bytes(test_draft()));
    unsigned char hash[SHA256_DIGEST_LENGTH];
    char want[ABP_DIGEST_LENGTH + 1] = "sha-256:";
    SHA256((const unsigned char *)covered.data, covered.size, hash);
    abp_base64url_encode(hash, sizeof hash, want + strlen(want));

    abp_span sealed = taken(seal(test_file("examples/blueprint.draft.json")));
    cr_expect_str_eq(abp_result_digest(result), want);
    cr_expect_str_eq(taken(seal(sealed)).data, sealed.data);
}

Test(author, a_fault_is_placed_in_the_draft_as_it_was_typed)
{
    static const char *const faults[][3] = {
        {"\"max_depth\": ", "-", "invalid_constraint"},
        {"\"protocol_revision\": ", "7", "protocol_revision_unsupported"},
        {"\"triggers\": ", "?", "invalid_syntax"},
    };
    const char *base_text = test_file("examples/blueprint.draft.json").data;
    for (size_t i = 0; i < ABP_COUNT(faults); i++) {
        const char *rest = strstr(base_text, faults[i][0]) + strlen(faults[i][0]);
        const char *typed = abp_format(test_arena(), "\xef\xbb\xbf%.*s%s%s",
                                       (int)(rest - base_text), base_text, faults[i][1], rest);
        cr_expect_eq(seal(abp_span_of(typed)), ABP_INVALID);
        cr_expect_null(artifact);
        cr_expect_str_eq(abp_result_code(result), faults[i][2]);
        cr_expect_eq(abp_result_offset(result), 3 + (size_t)(rest - base_text), "%s", faults[i][2]);
    }
    cr_expect_eq(seal(abp_span_of("[]")), ABP_INVALID);
    cr_expect_str_eq(abp_result_code(result), "invalid_type");
}

Test(author, a_signature_verifies_under_the_public_key_and_leaves_the_digest_alone)
{
    unsigned char public_key[ABP_KEY_SIZE];
    cr_assert_eq(abp_public_key(private_key, public_key), ABP_OK);
    cr_assert_eq(abp_verifier_add_key(verifier, "release", public_key), ABP_OK);
    taken(sign(base(), "release", TIME));
    cr_expect_not_null(abp_result_signer_key(result, 0));
    cr_expect_not_null(strstr(test_text(base()), abp_result_digest(result)));
}

Test(author, signing_again_replaces_only_that_signers_entry)
{
    abp_span both = taken(sign(taken(sign(base(), "a", TIME)), "b", TIME));
    abp_span again = taken(sign(both, "a", "2027-01-01T00:00:00Z"));
    cr_expect_eq(abp_result_signer_count(result), 2);
    cr_expect_str_neq(again.data, both.data);
    cr_expect_str_eq(taken(sign(again, "a", TIME)).data, both.data);
}

Test(author, sealing_keeps_signatures_only_while_the_content_is_the_same)
{
    abp_span both = taken(sign(taken(sign(base(), "a", TIME)), "b", TIME));
    cr_expect_str_eq(taken(seal(both)).data, both.data);

    const abp_json *root = test_json(both.data);
    cr_expect_str_eq(taken(seal(test_bytes(test_edit(root, "/release_number", "2")))).data,
                     test_text(test_blueprint("/release_number", "2")));

    taken(seal(test_bytes(test_edit(root, "/signatures/0/signed_attributes/content_digest",
                                    "'sha-256:47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU'"))));
    cr_expect_eq(abp_result_signer_count(result), 1);
    cr_expect_str_eq(abp_result_signer_id(result, 0, NULL), "b");
}

Test(author, a_seventeenth_signature_and_a_wrong_digest_are_denied)
{
    abp_span bytes = base();
    for (int i = 0; i < 16; i++)
        bytes = taken(sign(bytes, abp_format(test_arena(), "key-%d", i), TIME));
    cr_expect_eq(sign(bytes, "one-more", TIME), ABP_INVALID);
    cr_expect_str_eq(abp_result_code(result), "invalid_cardinality");
    cr_expect_eq(
        sign(test_bytes(test_edit(test_json(bytes.data), "/release_number", "2")), "key-0", TIME),
        ABP_INVALID);
    cr_expect_str_eq(abp_result_code(result), "digest_mismatch");
}

Test(author, bad_arguments_are_no_verdict)
{
    static const char *const signers[][2] = {
        {NULL, TIME},
        {"\xff", TIME},
        {"https://example.com/key", TIME},
        {"a", NULL},
        {"a", "2026-02-30T00:00:00Z"},
    };
    for (size_t i = 0; i < ABP_COUNT(signers); i++)
        cr_expect_eq(sign(base(), signers[i][0], signers[i][1]), ABP_BAD_ARGUMENT, "%zu", i);
    cr_expect_eq(abp_sign(verifier, ABP_BLUEPRINT, "{}", 2, "a", NULL, TIME, result, &artifact),
                 ABP_BAD_ARGUMENT);
    cr_expect_eq(seal((abp_span){NULL, 1}), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_seal(verifier, ABP_ENVELOPE, "{}", 2, result, &artifact), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_seal(NULL, ABP_BLUEPRINT, "{}", 2, result, &artifact), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_seal(verifier, ABP_BLUEPRINT, "{}", 2, NULL, &artifact), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_seal(verifier, ABP_BLUEPRINT, "{}", 2, result, NULL), ABP_BAD_ARGUMENT);
    cr_expect_str_eq(abp_result_message(result), "the place for the artifact is NULL");
    cr_expect_eq(abp_public_key(NULL, NULL), ABP_BAD_ARGUMENT);
}

static void *allocate_some(void *left, size_t size)
{
    return (*(int *)left)-- == 0 ? NULL : malloc(size);
}

static void release(void *left, void *memory)
{
    (void)left;
    free(memory);
}

Test(author, any_failed_allocation_is_a_status_and_never_a_verdict)
{
    abp_span want = taken(sign(base(), "a", TIME));
    for (int signing = 0; signing < 2; signing++) {
        abp_status status = ABP_NO_MEMORY;
        int failing = 0;
        for (; status == ABP_NO_MEMORY; failing++) {
            int left = failing + 1;
            abp_verifier_free(verifier);
            verifier = abp_verifier_new(&(abp_allocator){allocate_some, release, &left});
            status = signing ? sign(base(), "a", TIME) : seal(want);
            if (status != ABP_NO_MEMORY)
                cr_expect_str_eq(taken(status).data, want.data);
        }
        cr_expect_gt(failing, 2);
    }
}
