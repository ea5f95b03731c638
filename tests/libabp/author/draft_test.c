/* Drafts, their steps and their faults, and the other public calls of an author. */
#include "abp/author.h"
#include "libabp/verify/common.h"
#include "support/import.h"

#define NOW "2026-12-01T00:00:00Z"

static abp_draft *draft;
static abp_artifact *made;
static const unsigned char private_key[ABP_PRIVATE_KEY_SIZE] = {7};

static void stop(void)
{
    abp_draft_free(draft);
    abp_artifact_free(made);
    api_stop();
}

TestSuite(draft, .init = api_start, .fini = stop);

static void open_draft(abp_kind kind, abp_span text)
{
    abp_draft_free(draft);
    cr_assert_eq(abp_draft_open(api_verifier, kind, BYTES(text), api_result, &draft), ABP_OK);
}

static abp_status seal(void)
{
    abp_artifact_free(made);
    return abp_draft_seal(api_verifier, draft, api_result, &made);
}

static const char *made_at(const char *pointer)
{
    abp_span json;
    json.data = abp_artifact_get(made, pointer, &json.size);
    return json.data ? test_text(json) : "absent";
}

/* The example draft as it is laid out, with the first `old` replaced. */
static abp_span retyped(abp_span text, const char *old, const char *replacement)
{
    abp_span rest = abp_span_from(text, old);
    cr_assert_not_null(rest.data);
    return abp_span_of(test_format("%.*s%s%s", (int)(text.size - rest.size), text.data, replacement,
                                   test_text(abp_span_after(rest, strlen(old)))));
}

Test(draft, has_every_fault_told_where_it_was_typed)
{
    abp_span text = test_file("examples/blueprint.draft.json");
    text = retyped(retyped(text, "\"release_number\": 1", "\"release_number\": \"1\""),
                   "\"manual\"", "\"manuel\"");
    cr_assert_eq(abp_seal(api_verifier, ABP_BLUEPRINT, BYTES(text), api_result, &made),
                 ABP_INVALID);
    const char *const marks[] = {"\"1\"", "\"manuel\""};
    const char *const pointers[] = {"/release_number", "/triggers/0"};
    for (size_t i = 0; i < ABP_COUNT(marks); i++) {
        const abp_finding *fault = abp_result_finding(api_result, i);
        abp_span line = text;
        for (size_t number = 1; number < fault->place.line; number++)
            abp_span_split(&line, '\n');
        cr_expect(abp_span_starts_with(abp_span_after(line, fault->place.column - 1), marks[i]));
        cr_expect_str_eq(fault->pointer, pointers[i]);
    }
    cr_expect_str_eq(abp_result_finding(api_result, 2)->message, "2 faults; nothing was sealed");
}

Test(draft, is_sealed_whatever_the_verifier_demands)
{
    abp_span trust = test_quoted("{'pins':{'a/b':[" TEST_DIGEST_A "]}}");
    api_demand_publisher(api_verifier);
    cr_assert_eq(abp_verifier_load_trust(api_verifier, BYTES(trust)), ABP_OK);
    cr_assert_eq(abp_verifier_expect_digest(api_verifier, api_example_digest()), ABP_OK);
    open_draft(ABP_BLUEPRINT, api_example("/release_number=2"));
    cr_expect(abp_draft_is_whole(draft));
    cr_expect_eq(seal(), ABP_OK);
    cr_expect_str_eq(api_findings(), "signature_dropped");
    cr_expect_not(abp_draft_is_whole(draft));
}

Test(draft, follows_a_release_and_loses_its_annotations)
{
    open_draft(ABP_BLUEPRINT,
               test_bytes(test_edits(test_draft(), "/input_ports/0/schema/title='x'")));
    cr_expect_eq(seal(), ABP_INVALID);
    cr_expect_eq(abp_draft_strip_annotations(draft, api_result), ABP_OK);
    cr_expect_str_eq(abp_result_finding(api_result, 0)->message, "left out of its schemas: title");
    cr_expect_eq(
        abp_draft_follow(draft, api_open(api_example("/blueprint_id='a/b'")), NOW, api_result),
        ABP_BAD_ARGUMENT);
    cr_expect_str_eq(abp_result_input(api_result), "previous");
    cr_expect_eq(
        abp_draft_follow(draft, api_open(api_example("/release_number=6")), NOW, api_result),
        ABP_OK);
    cr_assert_eq(seal(), ABP_OK);
    cr_expect_str_eq(made_at("/release_number"), "7");
    cr_expect_str_eq(made_at("/producer/created_at"), "\"" NOW "\"");
}

Test(draft, from_the_starter_binds_a_release)
{
    cr_assert_eq(abp_starter(ABP_DEPLOYMENT, NOW, api_result), ABP_OK);
    open_draft(ABP_DEPLOYMENT, abp_span_of(test_format("%s", abp_result_output(api_result, NULL))));
    cr_assert_eq(abp_draft_bind(draft, api_open(api_example("")), api_result), ABP_OK);
    cr_assert_eq(seal(), ABP_OK);
    cr_expect_str_eq(made_at("/blueprint_release/content_digest"),
                     test_format("\"%s\"", api_example_digest()));
}

Test(draft, that_belongs_to_a_source_is_sealed_again_only_if_unchanged)
{
    abp_span sealed = api_example("/signatures;/extensions/optional={'local.abp/source':{}}");
    open_draft(ABP_BLUEPRINT, sealed);
    cr_expect_eq(seal(), ABP_OK);
    open_draft(ABP_BLUEPRINT, retyped(sealed, "40000", "40001"));
    cr_expect_eq(seal(), ABP_BAD_ARGUMENT);
    cr_expect_str_eq(api_findings(), "error to give_source");
}

Test(draft, a_second_signer_need_not_be_among_the_keys_but_cannot_take_anothers_id)
{
    abp_span bytes = api_example("");
    api_demand_publisher(api_verifier);
    cr_expect_eq(abp_sign(api_verifier, ABP_BLUEPRINT, BYTES(bytes), "publisher", private_key, NOW,
                          api_result, &made),
                 ABP_INVALID);
    cr_expect_str_eq(api_findings(), "signature_not_verified to rename_key");
    cr_assert_eq(abp_sign(api_verifier, ABP_BLUEPRINT, BYTES(bytes), "second", private_key, NOW,
                          api_result, &made),
                 ABP_OK);
    cr_expect(abp_result_signer_key(api_result, 0) && !abp_result_signer_key(api_result, 1));
    abp_span twice = abp_span_of(made_at(""));
    abp_artifact_free(made);
    cr_expect_eq(abp_unsign(api_verifier, ABP_BLUEPRINT, BYTES(twice), "third", api_result, &made),
                 ABP_UNMET);
    cr_assert_eq(abp_unsign(api_verifier, ABP_BLUEPRINT, BYTES(twice), "second", api_result, &made),
                 ABP_OK);
    cr_expect_str_eq(made_at(""), test_text(bytes));
}

/* The key of RFC 8410 §10.3. */
Test(draft, a_private_key_is_written_as_it_is_read)
{
    static const char pem[] = "-----BEGIN PRIVATE "
                              "KEY-----\nMC4CAQAwBQYDK2VwBCIEINTuctv5E1hK1bbY8fdp+K06/nwoy/"
                              "HU++CXqI9EdVhC\n-----END PRIVATE KEY-----\n";
    unsigned char key[ABP_PRIVATE_KEY_SIZE];
    char text[ABP_PRIVATE_KEY_PEM_SIZE];
    cr_assert_eq(abp_read_private_key(NULL, pem, strlen(pem), NULL, 0, key, api_result), ABP_OK);
    cr_expect_arr_eq(key, "\xD4\xEE\x72\xDB", 4);
    cr_assert_eq(abp_write_private_key(key, text), ABP_OK);
    cr_expect_str_eq(text, pem);
    cr_expect_eq(abp_check_replacement(pem, strlen(pem), "{}", 2, api_result), ABP_UNMET);
    cr_expect_str_eq(abp_result_finding(api_result, 0)->message,
                     "it holds a private key, which would be lost");
}
