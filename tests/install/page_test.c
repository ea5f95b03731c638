/* The code of docs/library.md does what the page says, on the files in examples/. */
#include "page.h"

#include <abp/author.h>
#include <abp/edit.h>
#include <abp/federation.h>
#include <abp/reconcile.h>
#include <abp/tools.h>
#include <criterion/criterion.h>

#include <stdlib.h>
#include <string.h>

static abp_verifier *verifier;
static abp_result *result;
static char logged[8192];
static FILE *out;
static char *blueprint;

/* The text lasts as long as the test's process. */
static char *example(const char *name)
{
    static char texts[4][1 << 14];
    static size_t used;
    cr_assert_lt(used, sizeof texts / sizeof *texts);
    FILE *file = fopen(name, "rb");
    cr_assert_not_null(file);
    cr_assert(fread(texts[used], 1, sizeof *texts - 1, file) > 0 && feof(file));
    fclose(file);
    return texts[used++];
}

static void set_up(void)
{
    verifier = abp_verifier_new(NULL);
    result = abp_result_new(NULL);
    out = fmemopen(logged, sizeof logged, "w");
    blueprint = example("blueprint.json");
}

static void tear_down(void)
{
    fclose(out);
    abp_result_free(result);
    abp_verifier_free(verifier);
}

static void use(abp_verifier *other)
{
    cr_assert_not_null(other);
    abp_verifier_free(verifier);
    verifier = other;
}

static bool admits(const char *text)
{
    return admit(verifier, text, strlen(text), result, out);
}

static void expect_logged(const char *text)
{
    fflush(out);
    cr_expect(strstr(logged, text), "no \"%s\" in: %s", text, logged);
}

/* The tasks for which the page only names the calls. */

static const char *lock_with(const char *lock, const abp_artifact *reviewed)
{
    if (abp_lock_releases(lock, strlen(lock), &reviewed, 1, 0, result) != ABP_OK)
        return NULL;
    return abp_result_output(result, NULL);
}

static bool log_token_budget(const char *sealed, const char *deployment, const char *host)
{
    if (abp_reconcile(verifier, sealed, strlen(sealed), deployment, strlen(deployment), host,
                      strlen(host), result) != ABP_OK)
        return false;
    size_t length;
    const char *json = abp_result_evidence(result, "/effective_bounds/max_tokens", &length);
    return json && fwrite(json, 1, length, out) == length;
}

static bool still_as_reviewed(const char *list, const char *sealed, const char *deployment,
                              const char *host)
{
    abp_tools *tools = abp_tools_new(NULL);
    abp_status status = abp_tools_add(tools, "mail", list, strlen(list), result);
    if (status == ABP_OK)
        status = abp_reconcile_tools(verifier, tools, sealed, strlen(sealed), deployment,
                                     strlen(deployment), host, strlen(host), result);
    abp_tools_free(tools);
    return status == ABP_OK;
}

static const char *accept_receipt(const char *envelope, size_t size, const char *context)
{
    if (abp_verify_receipt(verifier, envelope, size, context, strlen(context), result) != ABP_OK)
        return NULL;
    return abp_result_receipt(result);
}

static void *allocate(void *context, size_t size)
{
    size_t *left = context;
    if (size > *left)
        return NULL;
    *left -= size;
    return malloc(size);
}

static void give_back(void *context, void *memory)
{
    (void)context;
    free(memory);
}

/* A verifier that allocates at most `*budget` bytes in its life. */
static abp_verifier *verifier_on_a_budget(size_t *budget)
{
    abp_allocator allocator = {.allocate = allocate, .release = give_back};
    allocator.context = budget;
    return abp_verifier_new(&allocator);
}

TestSuite(page, .init = set_up, .fini = tear_down);

Test(page, admits_the_signed_example_and_no_edit_of_it)
{
    use(verifier_with_keys(example("publisher.jwk")));
    cr_expect(admits(blueprint));
    log_evidence(result, out);
    expect_logged("com.example/refund-desk is sha-256:");
    expect_logged("signature 0: verified\nnot verified: tenancy\n");
    *strstr(blueprint, "40000") = '9';
    cr_expect_not(admits(blueprint));
    expect_logged("digest_mismatch at byte ");
}

Test(page, says_which_name_was_meant)
{
    strstr(blueprint, "max_depth")[strlen("max_dept")] = 's';
    log_findings(verifier, blueprint, strlen(blueprint), result, out);
    expect_logged(
        "ceilings.max_depts: the object has no member with this name; did you mean max_depth?");
}

Test(page, lets_no_unreviewed_widening_through)
{
    char *draft = example("blueprint.draft.json");
    abp_artifact *releases[2];
    cr_assert_eq(abp_seal(verifier, ABP_BLUEPRINT, draft, strlen(draft), result, &releases[0]),
                 ABP_OK);
    *strstr(draft, "40000") = '9';
    *strchr(strstr(draft, "release_number"), '1') = '2';
    cr_assert_eq(abp_seal(verifier, ABP_BLUEPRINT, draft, strlen(draft), result, &releases[1]),
                 ABP_OK);
    cr_expect_not(may_replace(verifier, releases[0], releases[1], result, out));
    expect_logged("### At a glance");
    expect_logged("a higher ceiling");
    abp_artifact_free(releases[0]);
    abp_artifact_free(releases[1]);
}

Test(page, makes_only_the_calls_that_are_declared_and_need_nobody)
{
    static const char call[] = "{\"order\": \"A-1\", \"cents\": 900}";
    abp_artifact *open;
    cr_assert_eq(
        abp_artifact_open(verifier, ABP_BLUEPRINT, blueprint, strlen(blueprint), result, &open),
        ABP_OK);
    cr_expect_not(may_call_unasked(open, "payments.refund", "{}", 2, result, out));
    expect_logged("the required member \"cents\" is missing");
    cr_expect_not(may_call_unasked(open, "payments.refund", call, strlen(call), result, out));
    cr_expect(may_call_unasked(open, "orders.read", call, strlen(call), result, out));
    abp_artifact_free(open);
}

Test(page, gives_no_verifier_without_a_usable_key)
{
    cr_expect_null(verifier_with_keys("{}"));
}

Test(page, checks_no_signature_without_keys)
{
    cr_expect(admits(blueprint));
    log_evidence(result, out);
    expect_logged("signature 0: not checked\n");
}

Test(page, admits_only_once_the_producer_is_trusted)
{
    static const char form[] = "{\"producers\": {\"%s\": {\"keys\": [%s]}}}";
    const char *key = example("publisher.jwk");
    const char *policy = example("policy.json");
    char trust[512];
    snprintf(trust, sizeof trust, form, "org.other", key);
    cr_assert(set_up_gateway(verifier, trust, policy));
    cr_expect_not(admits(blueprint));
    snprintf(trust, sizeof trust, form, "com.example", key);
    cr_assert(set_up_gateway(verifier, trust, policy));
    cr_expect(admits(blueprint));
}

Test(page, admits_only_what_it_has_locked)
{
    char *draft = example("blueprint.draft.json");
    abp_artifact *release;
    *strchr(strstr(draft, "release_number"), '1') = '2';
    cr_assert_eq(abp_seal(verifier, ABP_BLUEPRINT, draft, strlen(draft), result, &release), ABP_OK);
    const char *lock = lock_with("", release);
    cr_assert_eq(abp_verifier_load_lock(verifier, lock, strlen(lock)), ABP_OK);
    cr_expect_not(admits(blueprint));
    expect_logged("the lock has moved on to a later release");
    abp_artifact_free(release);
}

Test(page, reads_the_ceilings)
{
    log_ceilings(verifier, blueprint, strlen(blueprint), result, out);
    expect_logged("\"max_tokens\":40000}");
}

Test(page, publishes_what_the_public_key_verifies)
{
    const unsigned char private_key[ABP_PRIVATE_KEY_SIZE] = {7};
    unsigned char public_key[ABP_KEY_SIZE];
    const char *draft = example("blueprint.draft.json");
    cr_expect_null(publish(verifier, draft, private_key, "today", result));
    abp_artifact *release = publish(verifier, draft, private_key, "2026-11-02T09:30:00Z", result);
    cr_assert_not_null(release);
    cr_assert_eq(abp_public_key(private_key, public_key), ABP_OK);
    cr_assert_eq(abp_verifier_add_key(verifier, "publisher", public_key), ABP_OK);
    size_t size;
    const char *bytes = abp_artifact_get(release, "", &size);
    cr_expect(admit(verifier, bytes, size, result, out));
    abp_artifact_free(release);
}

Test(page, finds_the_lowest_token_budget)
{
    cr_expect(log_token_budget(blueprint, example("deployment.json"), example("host.json")));
    expect_logged("30000");
}

static abp_artifact *seal_output(abp_kind kind, char *copy, size_t room)
{
    abp_artifact *sealed;
    size_t size;
    snprintf(copy, room, "%s", abp_result_output(result, NULL));
    cr_assert_eq(abp_seal(verifier, kind, copy, strlen(copy), result, &sealed), ABP_OK);
    const char *bytes = abp_artifact_get(sealed, "", &size);
    snprintf(copy, room, "%.*s", (int)size, bytes);
    return sealed;
}

Test(page, notices_a_changed_description)
{
    static char release[8192], site[8192], host[8192];
    const char *now = "2026-11-02T09:30:00Z";
    char *list = example("tools.json");
    abp_tools *tools = abp_tools_new(NULL);
    abp_tools_add(tools, "mail", list, strlen(list), result);
    abp_starter_from_tools(tools, false, now, result);
    abp_artifact *sealed = seal_output(ABP_BLUEPRINT, release, sizeof release);
    abp_starter_deployment(sealed, tools, now, result);
    abp_artifact_free(seal_output(ABP_DEPLOYMENT, site, sizeof site));
    abp_starter_host(verifier, sealed, result);
    snprintf(host, sizeof host, "%s", abp_result_output(result, NULL));
    cr_expect(still_as_reviewed(list, release, site, host));
    *strstr(list, "five") = 'l';
    cr_expect_not(still_as_reviewed(list, release, site, host));
    cr_expect_str_eq(abp_result_code(result), "binding_descriptor_mismatch");
    abp_artifact_free(sealed);
    abp_tools_free(tools);
}

Test(page, accepts_a_receipt_only_for_its_audience)
{
    const char *envelope = example("receipt.json");
    char *context = example("receipt.context.json");
    const char *receipt = accept_receipt(envelope, strlen(envelope), context);
    cr_expect(receipt && strstr(receipt, "\"terminal_state\":"));
    *strstr(context, "desk.example") = 't';
    cr_expect_null(accept_receipt(envelope, strlen(envelope), context));
}

Test(page, allocates_nothing_once_warm)
{
    static size_t budget;
    cr_expect_null(verifier_on_a_budget(&budget));
    budget = 1 << 20;
    use(verifier_on_a_budget(&budget));
    cr_expect(admits(blueprint));
    budget = 0;
    cr_expect(admits(blueprint));
}
