#include "common.h"

#include <stdlib.h>

TestSuite(api, .init = api_start, .fini = api_stop);

static const char *after_edits(const char *edits)
{
    return api_verify(api_example(edits));
}

static abp_status load_support(const char *text)
{
    abp_span file = test_quoted(text);
    return abp_verifier_load_support(api_verifier, file.data, file.size);
}

static void expect_nothing_in(const abp_result *result)
{
    size_t size = 1;
    cr_expect(!abp_result_digest(result) && !abp_result_blueprint_id(result) &&
              !abp_result_release_number(result) && !abp_result_card(result));
    cr_expect(!abp_result_signer_count(result) && !abp_result_signer_id(result, 0, &size) &&
              !size && !abp_result_signer_key(result, 0) && !abp_result_not_verified(result, 0));
    cr_expect(!abp_result_code(result) && !abp_result_stage(result) &&
              !abp_result_subject(result) && !abp_result_offset(result));
}

Test(api, names_the_stage_that_denied)
{
    const test_row rows[] = {
        {"", "valid-"},
        {"/triggers=[1]", "structure invalid_type ['triggers',0]"},
        {"/producer/toolchain='//x'", "portability forbidden_portable_value []"},
        {"/extensions/critical={'a/b':1}", "negotiation extension_unknown_critical []"},
    };
    test_rows(after_edits, rows, ABP_COUNT(rows));
    cr_expect_not_null(abp_result_digest(api_result));
    test_same(api_verify(test_bytes(
                  test_edits(test_json(test_text(api_example(""))), "/release_number=2"))),
              "digest digest_mismatch []", "edited");
    cr_expect(!abp_result_digest(api_result) && !abp_result_blueprint_id(api_result));
    cr_expect_str_eq(api_verify(abp_span_of("{} ")), "bytes non_canonical_bytes []");
    cr_expect_eq(abp_result_offset(api_result), 2);
    cr_expect_str_eq(api_verify(ABP_NO_SPAN), "bytes invalid_syntax []");
}

static const char *gaps(const char *edits)
{
    after_edits(edits);
    cr_expect_str_eq(abp_result_not_verified(api_result, 0), "tenancy");
    const char *text = "";
    for (size_t i = 10; abp_result_not_verified(api_result, i); i++)
        text = test_format("%s %s", text, abp_result_not_verified(api_result, i));
    return text;
}

Test(api, lists_what_it_did_not_verify)
{
    const test_row rows[] = {
        {"", " extensions signatures"},
        {"/signatures", " extensions signatures"},
        {"/extensions/optional={}", " signatures"},
    };
    test_rows(gaps, rows, ABP_COUNT(rows));
    abp_span key = test_file("examples/publisher.jwk");
    cr_assert_eq(abp_verifier_load_keys(api_verifier, key.data, key.size, NULL), ABP_OK);
    cr_expect_str_eq(gaps(""), " extensions");
}

Test(api, gives_results_and_artifacts_that_outlive_the_input_and_the_verifier)
{
    abp_span bytes = api_example("/signatures/0/protected/kid='a\\u0000b';/signatures/0/"
                                 "signed_attributes/key_id='a\\u0000b'");
    char *input = memcpy(malloc(bytes.size), bytes.data, bytes.size);
    abp_artifact *artifact;
    cr_assert_eq(
        abp_artifact_open(api_verifier, ABP_BLUEPRINT, input, bytes.size, api_result, &artifact),
        ABP_OK);
    cr_assert_eq(abp_verify(api_verifier, ABP_BLUEPRINT, input, bytes.size, api_result), ABP_OK);
    free(memset(input, 0, bytes.size));
    abp_verifier_free(api_verifier);
    api_verifier = NULL;

    size_t size;
    cr_expect_str_eq(abp_result_digest(api_result), api_example_digest());
    cr_expect_str_eq(abp_result_blueprint_id(api_result), "com.example/refund-desk");
    cr_expect_eq(abp_result_release_number(api_result), 1);
    cr_expect_arr_eq(abp_result_signer_id(api_result, 0, &size), "a\0b", 4);
    cr_expect(size == 3 && !abp_result_signer_id(api_result, 1, NULL));
    test_same(abp_result_card(api_result),
              test_format("{'blueprint_id':'com.example/refund-desk','content_digest':'%s'}",
                          api_example_digest()),
              "card");
    const char *json = abp_artifact_get(artifact, "/triggers/1", &size);
    test_same(test_text((abp_span){json, size}), "'delegated'", "trigger");
    json = abp_artifact_get(artifact, "", &size);
    cr_expect(abp_span_equal((abp_span){json, size}, bytes));
    cr_expect(!abp_artifact_get(artifact, "triggers", &size) && !size &&
              !abp_artifact_get(artifact, NULL, NULL));
    abp_artifact_free(artifact);
}

Test(api, takes_a_null_handle_anywhere)
{
    unsigned char key[ABP_KEY_SIZE] = {0};
    abp_artifact *artifact;
    const abp_status statuses[] = {
        abp_verify(NULL, ABP_BLUEPRINT, "{}", 2, NULL),
        abp_verify(api_verifier, ABP_BLUEPRINT, "{}", 2, NULL),
        abp_artifact_open(NULL, ABP_BLUEPRINT, "{}", 2, api_result, &artifact),
        abp_artifact_open(api_verifier, ABP_BLUEPRINT, "{}", 2, NULL, &artifact),
        abp_artifact_open(NULL, ABP_BLUEPRINT, "{}", 2, NULL, NULL),
        abp_verifier_set_limit(NULL, "depth", 1),
        abp_verifier_set_engine(NULL, ABP_ENGINE_SODIUM),
        abp_verifier_add_key(NULL, "a", key),
        abp_verifier_load_keys(NULL, "{}", 2, NULL),
        abp_verifier_allow_unsigned(NULL, true),
        abp_verifier_load_trust(NULL, "{}", 2),
        abp_verifier_load_support(NULL, "{}", 2),
    };
    for (size_t i = 0; i < ABP_COUNT(statuses); i++)
        cr_expect_eq(statuses[i], ABP_BAD_ARGUMENT, "call %zu", i);
    expect_nothing_in(NULL);
    cr_expect(!artifact && !abp_result_message(NULL) && !abp_artifact_get(NULL, "", NULL));
    cr_expect_str_not_empty(abp_verifier_error(NULL));
    cr_expect_str_eq(abp_status_text((abp_status)99), "unknown status");
    cr_expect_str_eq(abp_version(), ABP_VERSION);
    abp_artifact_free(NULL);
}

Test(api, leaves_only_a_message_in_the_result_after_a_bad_argument)
{
    abp_span bytes = api_example("");
    abp_artifact *artifact;
    const struct {
        abp_verifier *verifier;
        abp_kind kind;
        const char *bytes;
        abp_artifact **artifact;
    } calls[] = {
        {NULL, ABP_BLUEPRINT, bytes.data, &artifact},
        {api_verifier, (abp_kind)99, bytes.data, &artifact},
        {api_verifier, ABP_BLUEPRINT, NULL, &artifact},
        {api_verifier, ABP_BLUEPRINT, bytes.data, NULL},
    };
    for (size_t i = 0; i < ABP_COUNT(calls); i++) {
        cr_assert_str_eq(api_verify(bytes), "valid-");
        cr_expect_eq(abp_artifact_open(calls[i].verifier, calls[i].kind, calls[i].bytes, bytes.size,
                                       api_result, calls[i].artifact),
                     ABP_BAD_ARGUMENT);
        cr_expect(abp_result_message(api_result), "call %zu", i);
        expect_nothing_in(api_result);
    }
}

Test(api, forgets_an_error_at_the_next_setting)
{
    cr_assert_eq(abp_verifier_set_limit(api_verifier, "width", 1), ABP_BAD_ARGUMENT);
    cr_assert_eq(abp_verifier_allow_unsigned(api_verifier, true), ABP_OK);
    cr_expect_str_empty(abp_verifier_error(api_verifier));
}

Test(api, refuses_a_bad_setting_with_its_cause_and_changes_nothing)
{
    unsigned char key[ABP_KEY_SIZE] = {0};
    cr_assert_eq(load_support("{'revisions':[1,2],'core_fields':['lifecycle','triggers'],"
                              "'registry':{'a/b':{'schema_digest':null,'a2a_uri':null}}}"),
                 ABP_OK);
    const test_row rows[] = {
        {api_setting(abp_verifier_set_limit(api_verifier, NULL, 1)), "this name"},
        {api_setting(abp_verifier_set_limit(api_verifier, "depth", 65)), "from 1 to 64"},
        {api_setting(abp_verifier_set_limit(api_verifier, "depth", SIZE_MAX)), "from 1 to 64"},
        {api_setting(abp_verifier_set_engine(api_verifier, (abp_engine)2)), "engine"},
        {api_setting(abp_verifier_add_key(api_verifier, NULL, key)), "an id"},
        {api_setting(abp_verifier_add_key(api_verifier, "", key)), "an id"},
        {api_setting(abp_verifier_add_key(api_verifier, "a", NULL)), "bytes"},
        {api_setting(abp_verifier_load_keys(api_verifier, NULL, 1, NULL)), "NULL"},
        {api_setting(abp_verifier_load_trust(api_verifier, NULL, 0)), "empty"},
        {api_setting(abp_verifier_load_support(api_verifier, NULL, 1)), "NULL"},
        {api_setting(load_support("{'revision':[1]}")), "no member"},
        {api_setting(load_support("{\n'revisions':['1']}")), "line 2, column 14"},
        {api_setting(load_support("{'core_fields':['trigger']}")), "root member"},
        {api_setting(load_support("{'registry':{'a':{}}}")), "form"},
        {api_setting(load_support("{'registry':{'a/b':{'state':'retird'}}}")), "words"},
        {api_setting(load_support("{'registry':{'a/b':{'schema_digest':''}}}")), "sha-256"},
        {api_setting(load_support("{'schemas':{'a/b':{'title':''}}}")), "keyword"},
    };
    for (size_t i = 0; i < ABP_COUNT(rows); i++)
        cr_expect(strstr(rows[i].input, rows[i].outcome), "call %zu: %s", i, rows[i].input);
    cr_expect_str_eq(after_edits("/protocol_revision=2;/required_core_fields=['triggers']"),
                     "valid-");
    test_same(after_edits("/required_core_fields=['ceilings']"),
              "negotiation required_core_field_unsupported ['required_core_fields']", "unlisted");
}

Test(api, applies_a_tightened_limit_and_keeps_no_denied_artifact)
{
    abp_span bytes = api_example("");
    abp_artifact *artifact;
    cr_assert_eq(abp_verifier_set_limit(api_verifier, "bytes", bytes.size), ABP_OK);
    cr_expect_str_eq(api_verify(bytes), "valid-");
    cr_assert_eq(abp_verifier_set_limit(api_verifier, "bytes", bytes.size - 1), ABP_OK);
    for (size_t cut = 0; cut <= 1; cut++) {
        cr_expect_eq(abp_artifact_open(api_verifier, ABP_BLUEPRINT, bytes.data, bytes.size - cut,
                                       api_result, &artifact),
                     ABP_INVALID);
        cr_expect_str_eq(abp_result_code(api_result), cut ? "invalid_syntax" : "ceiling:bytes");
        cr_expect_null(artifact);
    }
}

typedef struct ledger {
    size_t allocated;
    size_t released;
} ledger;

static void *count_allocation(void *context, size_t size)
{
    ((ledger *)context)->allocated++;
    return malloc(size);
}

static void count_release(void *context, void *memory)
{
    ((ledger *)context)->released++;
    free(memory);
}

Test(api, allocates_nothing_once_warm_and_gives_all_memory_back)
{
    ledger counts = {0, 0};
    abp_allocator allocator = {count_allocation, count_release, &counts};
    const abp_span inputs[] = {
        api_example(""),
        api_example(test_format("/extensions/optional={'a/b':%s}", test_list("[]", "'\\n'", 9000))),
        api_example("/input_ports/0/schema={'$defs':{'a':true},'$ref':'#/$defs/a'}"),
        abp_span_of("[1.0]"),
    };
    abp_verifier *verifier = abp_verifier_new(&allocator);
    abp_result *result = abp_result_new(&allocator);
    size_t warm = 0;
    for (size_t i = 0; i < 10 * ABP_COUNT(inputs); i++) {
        abp_span bytes = inputs[i % ABP_COUNT(inputs)];
        cr_assert_eq(abp_verify(verifier, ABP_BLUEPRINT, bytes.data, bytes.size, result),
                     bytes.data[0] == '{' ? ABP_OK : ABP_INVALID);
        warm = i < ABP_COUNT(inputs) ? counts.allocated : warm;
    }
    cr_expect_eq(counts.allocated, warm);
    abp_verifier_free(verifier);
    abp_result_free(result);
    cr_expect(warm > 2 && counts.released == warm);
    allocator.release = NULL;
    cr_expect(!abp_verifier_new(&allocator) && !abp_result_new(&allocator));
}
