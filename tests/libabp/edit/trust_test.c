/* Edits of a trust file. */
#include "abp/edit.h"
#include "libabp/verify/common.h"
#include "json/canonical.h"

static abp_span file;

TestSuite(trust_edit, .init = api_start, .fini = api_stop);

static abp_verifier *keys(const char *jwks)
{
    abp_span text = test_quoted(test_format("{'keys':[%s]}", jwks));
    api_start();
    cr_assert_eq(abp_verifier_load_keys(api_verifier, BYTES(text), NULL), ABP_OK);
    return api_verifier;
}

/* Keeps the output. Gives n for each note, and w for each warning. */
static const char *kept(abp_status status)
{
    cr_assert_eq(status, ABP_OK, "%s", abp_result_message(api_result));
    file = abp_span_of(test_format("%s", abp_result_output(api_result, NULL)));
    const char *told = "";
    for (size_t i = 0; abp_result_finding(api_result, i); i++)
        told = test_format("%s%c", told, "nw"[abp_result_finding(api_result, i)->severity]);
    return told;
}

static const char *add(const char *producer, const char *jwks)
{
    keys(jwks);
    return kept(abp_trust_add_keys(BYTES(file), producer, api_verifier, api_result));
}

static const char *revoke(const char *jwks)
{
    keys(jwks);
    return kept(abp_trust_revoke_keys(BYTES(file), api_verifier, api_result));
}

static void expect_file(const char *json)
{
    cr_expect(abp_json_equal(test_arena(), test_json(file.data), test_json(json)), "%s", file.data);
}

Test(trust_edit, keeps_every_other_value_and_does_nothing_twice)
{
    const char *a = api_jwk('a', "a", ",'note':[0.1,1e21,'\\u0000'],'exp':5");
    const char *b = api_jwk('b', "b", ",'nbf':7");
    const char *digest = api_example_digest();
    const char *rest = test_format("'$schema':'s','pins':{'a/b':['%s']}", digest);
    file = test_quoted(
        test_format("{%s,'producers':{'p':{'threshold':2,'keys':[{'kty':'RSA'},%s]}}}", rest, a));
    for (int round = 0; round < 2; round++) {
        abp_span before = file;
        cr_expect_str_eq(add("p", test_format("%s,%s", b, b)), round ? "" : "n");
        cr_expect_str_eq(add("q", b), round ? "" : "n");
        cr_expect_str_eq(revoke(test_format("%s,%s", a, api_jwk('a', "z", ""))), round ? "" : "n");
        cr_expect_str_eq(kept(abp_trust_withdraw(BYTES(file), digest, api_result)),
                         round ? "" : "n");
        cr_expect_eq(abp_span_equal(before, file), round);
    }
    expect_file(test_format(
        "{%s,'producers':{'p':{'threshold':2,'keys':[{'kty':'RSA'},%s,%s]},'q':{'keys':[%s]}},"
        "'revoked':{'keys':['%s'],'digests':['%s']}}",
        rest, a, b, b, api_x('a'), digest));
}

Test(trust_edit, adding_a_key_again_takes_no_limit_away)
{
    cr_expect_str_eq(add("p", api_jwk('a', "a", ",'exp':5")), "n");
    cr_expect_str_eq(add("p", api_jwk('a', "a", "")), "");
    cr_expect_str_eq(add("p", api_jwk('a', "a", ",'revoked':{'at':1}")), "wn");
    cr_expect_str_eq(add("p", api_jwk('a', "a", ",'revoked':false,'exp':9")), "wn");
    expect_file(test_format("{'producers':{'p':{'keys':[%s]}}}",
                            api_jwk('a', "a", ",'revoked':true,'exp':9")));
}

Test(trust_edit, warns_of_a_key_that_is_left_out_or_is_nobodys)
{
    cr_expect_str_eq(add("p", test_format("%s,{'kty':'RSA','kid':'r'}", api_jwk('a', "a", ""))),
                     "wn");
    cr_expect_str_eq(revoke(api_jwk('b', "a", "")), "nw");
}

Test(trust_edit, is_not_misled_by_a_key_that_is_marked_for_another_use)
{
    const char *unusable = api_jwk('a', "a", ",'key_ops':['sign']");
    const char *b = api_jwk('b', "b", "");
    file = test_quoted(test_format("{'producers':{'p':{'keys':[%s,%s]}}}", unusable, b));
    cr_expect_str_eq(add("p", api_jwk('a', "a", "")), "n");
    cr_expect_str_eq(add("p", api_jwk('a', "a", "")), "");
    cr_expect_str_eq(revoke(test_format("%s,%s,{'kty':'RSA','kid':'r'}", unusable, b)), "wnn");
}

Test(trust_edit, refuses_what_is_no_trust_file_and_arguments_that_would_spoil_one)
{
    static const unsigned char key[ABP_KEY_SIZE] = {9};
    abp_span blueprint = api_example("");
    cr_expect_eq(abp_trust_revoke_keys("", 0, api_verifier, api_result), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_trust_withdraw(BYTES(blueprint), api_example_digest(), api_result),
                 ABP_BAD_ARGUMENT);
    cr_expect_str_eq(abp_result_finding(api_result, 0)->message,
                     "this is a blueprint, not a trust file");
    cr_expect_eq(abp_trust_withdraw("", 0, "sha-256:", api_result), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_trust_withdraw("", 0, NULL, api_result), ABP_BAD_ARGUMENT);
    keys(api_jwk('a', "a", ""));
    cr_expect_eq(abp_trust_add_keys("", 0, "a/b", api_verifier, api_result), ABP_BAD_ARGUMENT);
    abp_verifier_add_key(api_verifier, "\xFF", key);
    cr_expect_eq(abp_trust_add_keys("", 0, "a", api_verifier, api_result), ABP_BAD_ARGUMENT);
    cr_expect_null(abp_result_output(api_result, NULL));
}
