#include "common.h"
#include "verify/verifier.h"

TestSuite(trust, .init = api_start, .fini = api_stop);

static abp_status load(const char *members)
{
    abp_span file = test_quoted(test_format("\xEF\xBB\xBF{%s}\r\n", members));
    return abp_verifier_load_trust(api_verifier, file.data, file.size);
}

static const char *producer(const char *name, const char *key_id)
{
    return test_format("'producers':{'%s':{'keys':[{%s,'kid':'%s'}]}}", name, api_example_key(),
                       key_id);
}

static const char *pin(const char *id, const char *digest)
{
    return test_format("'pins':{'%s':['%s']}", id,
                       digest ? digest : test_format("sha-256:%s", test_repeat("A", 43)));
}

/* The verdicts on the example when it is signed, unsigned, and signed by a stranger as well. */
static const char *verdicts(const char *members)
{
    api_start();
    cr_assert_eq(load(members), ABP_OK, "%s", abp_verifier_error(api_verifier));
    abp_verifier_allow_unsigned(api_verifier, true);
    return test_format(
        "%s %s %s", api_verify(api_example("")), api_verify(api_example("/signatures")),
        api_verify(api_example(test_format("/signatures/-=%s", api_stranger_entry()))));
}

Test(trust, needs_a_pin_or_else_a_signature_of_the_ids_own_producer)
{
    const char *id = "com.example/refund-desk";
    const char *own = producer("com.example", "publisher");
    const test_row rows[] = {
        {own, "valid+ unmet valid+-"},
        {producer("org.example", "publisher"), "unmet unmet unmet"},
        {producer("com.exampl", "publisher"), "unmet unmet unmet"},
        {producer("com.example", "retired"), "unmet unmet unmet"},
        {producer("com.example", "stranger"),
         "unmet unmet signatures signature_not_verified ['signatures',1]"},
        {pin(id, api_example_digest()), "valid- valid valid--"},
        {pin("com.example/other", api_example_digest()), "unmet unmet unmet"},
        {test_format("%s,%s", own, pin(id, NULL)), "unmet unmet unmet"},
        {test_format("%s,%s", own, pin("com.example/other", NULL)), "valid+ unmet valid+-"},
    };
    test_rows(verdicts, rows, ABP_COUNT(rows));
}

Test(trust, is_not_met_by_a_signature_lifted_from_another_release)
{
    cr_assert_eq(load(producer("com.example", "publisher")), ABP_OK);
    test_same(api_verify(api_example("/release_number=2")),
              "signatures digest_mismatch ['signatures',0]", "lifted");
}

Test(trust, is_not_met_by_a_key_given_beside_it)
{
    abp_span key = test_file("examples/publisher.jwk");
    cr_assert_eq(abp_verifier_load_keys(api_verifier, key.data, key.size, NULL), ABP_OK);
    cr_assert_eq(load(producer("org.example", "publisher")), ABP_OK);
    cr_expect_str_eq(api_verify(api_example("")), "unmet");
    cr_expect_eq(abp_verify(api_verifier, ABP_DEPLOYMENT, "{}", 2, api_result), ABP_BAD_ARGUMENT);
}

Test(trust, adds_up_over_several_files)
{
    const char *id = "com.example/refund-desk";
    const test_row steps[] = {
        {producer("com.example", "retired"), "unmet"},
        {producer("com.example", "publisher"), "valid+"},
        {producer("a", "publisher"), "valid+"},
        {pin(id, NULL), "unmet"},
        {pin(id, api_example_digest()), "valid+"},
    };
    for (size_t i = 0; i < ABP_COUNT(steps); i++) {
        cr_assert_eq(load(steps[i].input), ABP_OK);
        test_same(api_verify(api_example("")), steps[i].outcome, steps[i].input);
    }
}

Test(trust, takes_memory_in_proportion_to_the_files_loaded)
{
    abp_verifier_own_store(api_verifier)->budget = 16 << 20;
    for (int i = 0; i < 2000; i++)
        cr_assert_eq(load(pin(test_format("a/%d", i), NULL)), ABP_OK);
}

Test(trust, refuses_a_malformed_file_whole)
{
    const char *good = producer("com.example", "publisher");
    const char *const files[] = {
        "",
        "'producers':{},'pins':{}",
        "'producer':{}",
        "'pins':{'a/b':[]}",
        "'pins':{'a/b':['a']}",
        pin("a", NULL),
        producer("a/b", "k"),
        producer("a", ""),
        "'producers':{'a':{'keys':[]}}",
        "'producers':{'a':{'keys':[{'kty':'RSA'}]}}",
        test_format("%s,%s", good, good),
        test_format("%.*s,'z':{'keys':[{}]}}", (int)strlen(good) - 1, good),
    };
    for (size_t i = 0; i < ABP_COUNT(files); i++)
        cr_expect(strstr(api_setting(load(files[i])), "line 1, column "), "%s", files[i]);
    cr_expect_str_eq(api_verify(api_example("")), "valid-");
}
