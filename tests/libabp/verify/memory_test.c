/* What verifiers allocate, and what their copies share. */
#include "abp/check.h"
#include "libabp/verify/common.h"
#include "support/import.h"

#include <stdlib.h>

TestSuite(verifier, .init = api_start, .fini = api_stop);

static void *count_and_allocate(void *bytes, size_t size)
{
    *(size_t *)bytes += size;
    return malloc(size);
}

static void release(void *bytes, void *memory)
{
    (void)bytes;
    free(memory);
}

Test(verifier, once_warm_allocates_nothing_for_any_verdict)
{
    size_t bytes = 0;
    abp_allocator counting = {count_and_allocate, release, &bytes};
    abp_verifier *verifier = abp_verifier_new(&counting);
    abp_result *result = abp_result_new(&counting);
    const abp_span inputs[] = {api_example("/signatures"),
                               api_example("/signatures;/ceilings/max_dept=1"),
                               api_example("/signatures;/release_number=2")};
    cr_assert_eq(abp_verifier_expect_digest(verifier, api_example_digest()), ABP_OK);
    cr_assert_eq(abp_verify(verifier, ABP_BLUEPRINT, BYTES(inputs[0]), result), ABP_OK);
    bytes = 0;
    for (abp_status status = ABP_OK; status <= ABP_UNMET; status++)
        cr_expect_eq(abp_verify(verifier, ABP_BLUEPRINT, BYTES(inputs[status]), result), status);
    cr_expect_eq(bytes, 0);
    abp_result_free(result);
    abp_verifier_free(verifier);
}

Test(verifier, a_warm_check_allocates_nothing_for_any_verdict)
{
    size_t bytes = 0;
    abp_result *result = abp_result_new(&(abp_allocator){count_and_allocate, release, &bytes});
    abp_artifact *blueprint = api_open(test_blueprint(
        "/input_ports/0/schema", "{'items':{'$ref':'#/$defs/a'},'$defs':{'a':{'maximum':1}}}"));
    const abp_span values[] = {abp_span_of(test_list("[]", "1", 500)),
                               abp_span_of(test_list("[]", "@", 500)), abp_span_of("[1,]")};
    const abp_status statuses[] = {ABP_OK, ABP_UNMET, ABP_BAD_ARGUMENT};
    for (size_t round = 0; round < 2; round++) {
        bytes = 0;
        for (size_t i = 0; i < ABP_COUNT(values); i++)
            cr_expect_eq(
                abp_check_value(blueprint, ABP_FOR_INPUT, "request", BYTES(values[i]), result),
                statuses[i]);
        cr_expect_eq(bytes > 0, round == 0);
    }
    abp_result_free(result);
}

Test(verifier, a_copy_shares_its_trust_and_then_goes_its_own_way)
{
    size_t bytes = 0;
    abp_verifier *original =
        abp_verifier_new(&(abp_allocator){count_and_allocate, release, &bytes});
    abp_span trust =
        test_quoted(test_format("{'pins':%s}", test_list("{}", "'a/@':[" TEST_DIGEST_A "]", 5000)));
    abp_span pin = test_quoted(
        test_format("{'pins':{'com.example/refund-desk':['%s']}}", api_example_digest()));
    api_demand_publisher(original);
    cr_assert_eq(abp_verifier_load_trust(original, BYTES(trust)), ABP_OK);
    bytes = 0;
    abp_verifier *copies[] = {abp_verifier_copy(original), abp_verifier_copy(original)};
    cr_expect_lt(bytes, trust.size / 10);
    cr_assert_eq(abp_verifier_load_trust(original, BYTES(pin)), ABP_OK);
    cr_assert_eq(abp_verifier_load_trust(copies[1], BYTES(pin)), ABP_OK);
    abp_verifier_free(original);
    for (size_t i = 0; i < ABP_COUNT(copies); i++) {
        abp_verifier_free(api_verifier);
        api_verifier = copies[i];
        cr_expect_str_eq(api_verify(api_example("")), i ? "valid+" : "unmet");
    }
}
