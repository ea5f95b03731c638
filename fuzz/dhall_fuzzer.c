/* Dhall source: any text ends in a value or a refusal, and a normal form is its own normal form. */
#include "formats/dhall/binary.h"
#include "formats/dhall/eval.h"
#include "formats/dhall/import.h"
#include "formats/dhall/infer.h"
#include "formats/dhall/parse.h"
#include "formats/seihou/schema.h"
#include "support/harness.h"

typedef struct trial {
    abp_span text;
    bool typed;
} trial;

static void check_normal_form(dhall *d, void *context)
{
    trial *t = context;
    const term *known = dhall_load(d, &dhall_nowhere, dhall_parse(d, "", t->text));
    t->typed = true;
    const term *again = dhall_decode(d, dhall_encode(d, dhall_quote(d, NULL, known->a), true));
    REQUIRE(dhall_equal(d, dhall_infer(d, NULL, again), known->b));
    REQUIRE(dhall_equal(d, dhall_eval(d, NULL, again), known->a));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    trial t = {{(const char *)data, size}, false};
    dhall_budget budget = FUZZ_DHALL_BUDGET;
    const dhall_options options = {
        .library = seihou_schema_source, .budget = &budget, .portable = size % 2};
    dhall d;
    dhall_start(&d, &options);
    dhall_status status = dhall_try(&d, check_normal_form, &t);
    REQUIRE(status != DHALL_INVALID || !t.typed);
    dhall_stop(&d);

    dhall_result result;
    abp_place place;
    budget = FUZZ_DHALL_BUDGET;
    status = dhall_evaluate_text(fuzz_begin()->arena, &options, t.text, &result);
    REQUIRE(status != DHALL_INVALID || !t.typed);
    REQUIRE((status == DHALL_OK) == !result.message[0]);
    if (status == DHALL_OK)
        REQUIRE(dhall_locate(&result, abp_json_end(result.value) - 1, 0, &place));
    return 0;
}
