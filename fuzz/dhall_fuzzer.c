/* Dhall source: any text ends in a value or a refusal, and a normal form is its own normal form. */
#include "formats/dhall/binary.h"
#include "formats/dhall/eval.h"
#include "formats/dhall/import.h"
#include "formats/dhall/infer.h"
#include "formats/dhall/parse.h"
#include "formats/seihou/record.h"
#include "formats/seihou/schema.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const dhall_budget small = {.bytes = 1 << 20, .steps = 200000, .memory = 8 << 20};

typedef struct trial {
    abp_span text;
    bool typed;
} trial;

static void check_normal_form(dhall *d, void *context)
{
    trial *t = context;
    const dhall_origin origin = {NULL, ABP_SPAN_INIT("./"), NULL};
    const term *known = dhall_load(d, &origin, dhall_parse(d, "", t->text));
    t->typed = true;
    const term *again = dhall_decode(d, dhall_encode(d, dhall_quote(d, NULL, known->a), true));
    if (!dhall_equal(d, dhall_infer(d, NULL, again), known->b) ||
        !dhall_equal(d, dhall_eval(d, NULL, again), known->a))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    trial t = {{(const char *)data, size}, false};
    dhall_budget budget = small;
    const dhall_options options = {.library = seihou_schema_source, .budget = &budget};
    dhall d;
    dhall_start(&d, &options);
    if (dhall_try(&d, check_normal_form, &t) == DHALL_INVALID && t.typed)
        abort();
    dhall_stop(&d);

    abp_arena arena;
    dhall_result result;
    abp_arena_init(&arena, NULL);
    budget = small;
    dhall_status status = dhall_evaluate_text(&arena, &options, t.text, &result);
    if (status == DHALL_INVALID && t.typed)
        abort();
    if (status == DHALL_OK) {
        seihou_check_record(&(seihou_report){.arena = &arena}, &result, "Blueprint");
        seihou_check_record(&(seihou_report){.arena = &arena}, &result, "Module");
    }
    abp_arena_free(&arena);
    return 0;
}
