/* Revoked and expired keys, thresholds, withdrawn digests, and one producer posing as another. */
#include "abp/author.h"
#include "abp/federation.h"
#include "abp/reconcile.h"
#include "abp/report.h"
#include "libabp/verify/common.h"
#include "support/import.h"

TestSuite(vouchers, .init = api_start, .fini = api_stop);

enum { NOW = 1000 };

static const char *producer(const char *more, const char *keys)
{
    return test_format("'producers':{'com.example':{%s'keys':[%s]}}", more, keys);
}

static const char *two(const char *first, const char *second)
{
    return test_format("%s,%s", first, second);
}

static const char *revoking(char key)
{
    return test_format("'revoked':{'keys':['%s']}", api_x(key));
}

static const char *load(const char *members)
{
    return api_load(abp_verifier_load_trust, test_format("{%s}", members));
}

static void trust(const char *members)
{
    test_same(load(members), "ok", members);
    abp_verifier_set_time(api_verifier, NOW);
}

static void give(const char *jwk)
{
    abp_span text = test_quoted(jwk);
    cr_assert_eq(abp_verifier_load_keys(api_verifier, BYTES(text), NULL), ABP_OK);
}

static const char *signed_by(const char *signers)
{
    return api_rules(api_release("", signers));
}

/* The outcome for the signers a; b; both; and key a under the ids a and alias. */
static const char *outcomes(const char *members)
{
    static const char *const signers[] = {"a", "b", "a,b", "a,alias=a"};
    const char *all = "";
    api_start();
    trust(members);
    for (size_t i = 0; i < ABP_COUNT(signers); i++)
        all = test_format("%s%s%s", all, i ? " " : "", signed_by(signers[i]));
    return all;
}

Test(vouchers, too_few_good_signatures_give_one_reason)
{
    const char *a = api_jwk('a', "a", "");
    const char *b = api_jwk('b', "b", "");
    const char *all = two(two(a, b), api_jwk('a', "alias", ""));
    const char *expired = api_jwk('b', "b", ",'exp':1");
    const test_row rows[] = {
        {producer("", a), "valid untrusted valid valid"},
        {producer("'threshold':2,", all), "threshold threshold valid threshold"},
        {two(producer("", all), revoking('a')), "key_revoked valid valid key_revoked"},
        {two(producer("'threshold':2,", all), revoking('a')),
         "key_revoked threshold key_revoked key_revoked"},
        {two(producer("", two(a, expired)), revoking('a')),
         "key_revoked key_expired key_revoked key_revoked"},
        {two(producer("", b), revoking('a')), "untrusted valid valid untrusted"},
    };
    test_rows(outcomes, rows, ABP_COUNT(rows));
}

static const char *with_members(const char *more)
{
    api_start();
    const char *loaded = load(producer("", api_jwk('a', "a", more)));
    abp_verifier_set_time(api_verifier, NOW);
    return strcmp(loaded, "ok") == 0 ? signed_by("a") : "refused";
}

/* RFC 7519 §4.1.4 and §4.1.5: "on or after" exp is too late, and "equal to" nbf is in time. */
Test(vouchers, a_key_counts_within_its_time_and_until_it_is_marked)
{
    const test_row rows[] = {
        {",'exp':1001", "valid"},
        {",'exp':1000", "key_expired"},
        {",'exp':1000.5", "valid"},
        {",'exp':0", "key_expired"},
        {",'nbf':1000", "valid"},
        {",'nbf':1000.5", "key_expired"},
        {",'exp':null,'nbf':null", "valid"},
        {",'nbf':2000,'exp':2000", "refused"},
        {",'exp':1830297600000", "refused"},
        {",'exp':'2027-01-01'", "refused"},
        {",'exp':-1", "refused"},
        {",'revoke':true", "refused"},
        {",'Revoked':true", "refused"},
        {",'EXP':1", "refused"},
        {",'expires':1", "refused"},
        {",'threshold':2", "refused"},
        {",'ext':true,'expires':null,'':1", "valid"},
        {",'revoked':false", "valid"},
        {",'revoked':null", "valid"},
        {",'revoked':true", "key_revoked"},
        {",'revoked':'false'", "key_revoked"},
        {",'revoked':0", "key_revoked"},
        {",'revoked':{},'key_ops':[]", "key_revoked"},
    };
    test_rows(with_members, rows, ABP_COUNT(rows));
}

Test(vouchers, the_right_key_under_another_id_is_told_by_both_ids)
{
    trust(producer("", api_jwk('a', "Release", "")));
    cr_expect_str_eq(signed_by("release=a"), "untrusted");
    cr_expect(strstr(abp_result_finding(api_result, 0)->help,
                     "signed as \"release\", and the ids there include \"Release\""));
}

Test(vouchers, a_limit_holds_under_every_id_of_the_key)
{
    trust(producer("", two(api_jwk('a', "a", ",'exp':86400"), api_jwk('a', "alias", ""))));
    abp_verifier_set_time(api_verifier, 86400);
    cr_expect_str_eq(signed_by("alias=a"), "key_expired");
    cr_expect_str_eq(abp_result_finding(api_result, 0)->message,
                     "it is signed by \"alias\", whose key expired at 1970-01-02T00:00:00Z");
}

Test(vouchers, a_key_is_revoked_under_every_producer_and_among_given_keys)
{
    trust(producer("", api_jwk('a', "a", "")));
    trust(test_format("'producers':{'other':{'keys':[%s]}}", api_jwk('a', "z", ",'revoked':true")));
    cr_expect_str_eq(signed_by("a"), "key_revoked");
    give(api_jwk('a', "a", ""));
    cr_expect_str_eq(signed_by("a"), "key_revoked", "it is told once");

    api_start();
    give(api_jwk('a', "a", ""));
    give(api_jwk('b', "b", ""));
    trust(revoking('a'));
    abp_verifier_allow_unsigned(api_verifier, true);
    cr_expect_str_eq(signed_by("a"), "key_revoked");
    cr_expect_str_eq(signed_by("a,b"), "valid");
    cr_expect_str_eq(api_findings(), "key_revoked at '/signatures/0'");
    cr_expect_null(abp_result_signer_key(api_result, 0));
    cr_expect_str_eq(abp_result_not_verified(api_result, 11), "signatures");
    cr_expect(strstr(abp_result_report(api_result, ABP_AS_JSON, NULL, 0),
                     "{\"key_id\":\"a\",\"status\":\"revoked\"}"));
}

Test(vouchers, the_highest_threshold_applies_to_the_keys_of_all_files)
{
    trust(producer("'threshold':1,", api_jwk('a', "a", "")));
    trust(producer("'threshold':2,", api_jwk('a', "alias", "")));
    test_same(
        api_setting(abp_verifier_check_settings(api_verifier, ABP_BLUEPRINT)),
        "line 1, column 42: the trust files give this producer fewer distinct keys than that, "
        "so nothing of theirs could pass",
        "one key");
    cr_expect_eq(abp_verifier_finding(api_verifier)->file, 1);
    trust(producer("", api_jwk('b', "b", "")));
    cr_expect_eq(abp_verifier_check_settings(api_verifier, ABP_BLUEPRINT), ABP_OK);
    cr_expect_str_eq(signed_by("b"), "threshold");
    cr_expect_str_eq(signed_by("a,b"), "valid");
}

Test(vouchers, settings_that_cannot_judge_give_no_verdict)
{
    trust(revoking('a'));
    cr_expect_str_eq(signed_by(""), "error");
    cr_expect_eq(abp_verifier_check_settings(api_verifier, ABP_BLUEPRINT), ABP_BAD_ARGUMENT);
    api_start();
    give(api_jwk('a', "a", ",'exp':2000"));
    cr_expect_str_eq(signed_by("a"), "error");
    cr_expect(strstr(abp_result_message(api_result), "abp_verifier_set_time()"));
    cr_expect_eq(abp_verifier_check_settings(NULL, ABP_BLUEPRINT), ABP_BAD_ARGUMENT);
    const char *const refused[] = {
        "'revoked':{}",
        "'revoked':{'keys':[]}",
        "'revoked':{'keys':['a']}",
        "'revoked':{'key':[]}",
        producer("",
                 two(api_jwk('a', "a", ""), test_format("{'x':'%s','revoked':true}", api_x('b')))),
        producer("'threshold':0,", api_jwk('a', "a", ""))};
    for (size_t i = 0; i < ABP_COUNT(refused); i++)
        cr_expect(strstr(load(refused[i]), "line 1, column "), "%s", refused[i]);
}

Test(vouchers, a_withdrawn_digest_fails_whoever_signed_pinned_or_locked_it)
{
    const char *digest = api_example_digest();
    trust(two(producer("", api_jwk('a', "a", "")),
              test_format("'pins':{'com.example/refund-desk':['%s']}", digest)));
    api_load(abp_verifier_load_lock,
             test_format("{'lock_version':1,'releases':{'com.example/refund-desk':"
                         "[{'release_number':1,'content_digest':'%s'}]}}",
                         digest));
    cr_expect_str_eq(signed_by("a"), "valid");
    abp_verifier *copy = abp_verifier_copy(api_verifier);
    trust(test_format("'revoked':{'digests':['%s']}", digest));
    cr_expect_str_eq(signed_by("a"), "withdrawn");
    cr_expect_eq(abp_verify(copy, ABP_BLUEPRINT, BYTES(api_example("")), api_result), ABP_OK);
    abp_verifier_free(copy);
}

Test(vouchers, a_producer_that_is_named_must_have_signed)
{
    const char *posing = "/producer/identity='com.bank'";
    trust(producer("", two(api_jwk('a', "a", ""), api_jwk('a', "b", ""))));
    cr_expect_str_eq(api_rules(api_release(posing, "a")), "valid", "nobody knows that name");
    trust(test_format("'producers':{'com.bank':{'keys':[%s]}}", api_jwk('b', "b", "")));
    cr_expect_str_eq(api_rules(api_release(posing, "a")), "untrusted");
    cr_expect_str_eq(abp_result_finding(api_result, 0)->pointer, "/producer/identity");
    cr_expect_str_eq(api_rules(api_release(posing, "b=a")), "untrusted", "under its key's id");
    cr_expect_str_eq(api_rules(api_release(posing, "b")), "untrusted", "the id is another's");
    cr_expect_str_eq(api_rules(api_release(posing, "a,b")), "valid");
    trust(revoking('b'));
    cr_expect_str_eq(api_rules(api_release(posing, "a,b")), "key_revoked");
}

static const char *import(const char *signers, abp_span deployment)
{
    abp_span blueprint = api_release("", signers);
    abp_span host = test_bytes(test_host("/keys"));
    abp_verifier_set_clock(api_verifier, NOW);
    abp_status status =
        abp_reconcile(api_verifier, BYTES(blueprint), BYTES(deployment), BYTES(host), api_result);
    return status == ABP_OK ? "valid" : api_findings();
}

Test(vouchers, an_import_judges_the_blueprint_as_verifying_does)
{
    abp_span deployment = test_file("examples/deployment.json");
    size_t size;
    trust(producer("", two(api_jwk('a', "a", ""), api_jwk('b', "b", ",'exp':2000"))));
    cr_expect_str_eq(import("c,a", deployment), "valid");
    cr_expect(strstr(abp_result_evidence(api_result, "", &size), "\"key_ids\":[\"a\"]"));
    cr_expect_str_eq(import("c", deployment), "untrusted in blueprint");
    cr_expect_str_eq(import("b", deployment), "valid", "the host file's `now` is years later");
    trust(revoking('a'));
    cr_expect_str_eq(import("a", deployment), "key_revoked in blueprint");
    api_load(abp_verifier_load_policy,
             "{'rules':[{'name':'r','require':{'triggers':['manual']}}]}");
    cr_expect(strstr(import("b", deployment), "policy in blueprint at '/triggers/1'"));
}

Test(vouchers, an_import_fails_if_only_a_revoked_key_has_signed_the_deployment)
{
    static const unsigned char key[ABP_PRIVATE_KEY_SIZE] = {'b'};
    abp_artifact *made;
    cr_assert_eq(abp_sign(api_verifier, ABP_DEPLOYMENT,
                          BYTES(test_file("examples/deployment.json")), "b", key,
                          "2026-01-01T00:00:00Z", api_result, &made),
                 ABP_OK);
    abp_span deployment;
    deployment.data = abp_artifact_get(made, "", &deployment.size);
    const char *digest = test_format("%s", abp_result_digest(api_result));
    give(api_jwk('a', "a", ""));
    give(api_jwk('b', "b", ""));
    cr_expect_str_eq(import("a", deployment), "valid");
    trust(revoking('b'));
    cr_expect_str_eq(import("a", deployment), "key_revoked in deployment");
    trust(test_format("'revoked':{'digests':['%s']}", digest));
    cr_expect_str_eq(import("a", deployment), "withdrawn in deployment; key_revoked in deployment");
    abp_artifact_free(made);
}

Test(vouchers, a_receipt_from_a_revoked_key_is_unmet)
{
    abp_span receipt = test_file("examples/receipt.json");
    const abp_json *jwk = test_json(test_file("examples/worker.jwk").data);
    give(test_text(test_bytes(jwk)));
    cr_expect_eq(abp_verify_receipt(api_verifier, BYTES(receipt), NULL, 0, api_result), ABP_OK);
    give(test_text(test_bytes(test_edits(jwk, "/revoked=true"))));
    cr_expect_eq(abp_verify_receipt(api_verifier, BYTES(receipt), NULL, 0, api_result), ABP_UNMET);
    cr_expect_null(abp_result_receipt(api_result));
    cr_expect_eq(abp_verify(api_verifier, ABP_ENVELOPE, BYTES(receipt), api_result), ABP_UNMET);
}
