/*
 * The input is read as each of Seihou's small languages, and as the Dhall of a module and of a
 * blueprint, which is then checked and rendered. Every refusal has a fault that says why.
 */
#include "formats/seihou/pattern.h"
#include "formats/seihou/record.h"
#include "formats/seihou/schema.h"
#include "formats/seihou/text.h"
#include "support/harness.h"

#include <stdlib.h>

/* A value, once coerced, is its own value. */
static void read_as_text(abp_arena *arena, abp_span text)
{
    for (seihou_type type = SEIHOU_TEXT; type <= SEIHOU_OTHER_LIST; type++) {
        abp_span value = seihou_coerce(arena, type, text);
        REQUIRE(!value.data || abp_span_equal(value, seihou_coerce(arena, type, value)));
    }
    REQUIRE(seihou_is_condition(text) == seihou_is_condition(seihou_trim(text)));
    abp_span pattern = seihou_translate_pattern(arena, text);
    REQUIRE(!pattern.data || arena->exhausted || abp_span_ends_with(pattern, ")$"));
    REQUIRE(!seihou_is_version(text) || seihou_compare_versions(text, text) == 0);
}

/* Takes the outcome of a step and the report of that step alone, which it then clears. */
static bool explained(bool passed, seihou_report *report)
{
    REQUIRE(passed == (report->worst <= ABP_WARNING));
    ABP_EACH (abp_finding, problem, &report->findings)
        REQUIRE(problem->message[0] && (problem->input || !problem->place.line));
    *report = (seihou_report){.arena = report->arena};
    return passed;
}

static void read_as_records(abp_arena *arena, const dhall_result *result)
{
    seihou_report report = {.arena = arena};
    explained(seihou_check_record(&report, result, "Module"), &report);
    explained(seihou_check_record(&report, result, "Recipe"), &report);

    /* No directory has this name, so no file that the input names is looked for. */
    seihou_blueprint blueprint = {
        .directory = "", .options = {.modules_only = true}, .budget = FUZZ_DHALL_BUDGET};
    if (!explained(seihou_read(&report, result, &blueprint), &report))
        return;
    explained(seihou_validate(&report, &blueprint), &report);
    abp_span prompt = seihou_field(blueprint.record, "prompt");
    const seihou_inputs inputs = {.assignments = abp_index_new(arena, 0)};
    explained(seihou_render(&report, &blueprint, &inputs, prompt, &prompt), &report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unsetenv("HOME");
    unsetenv("XDG_CONFIG_HOME");
    abp_arena *arena = fuzz_begin()->arena;
    abp_span text = {(const char *)data, size};
    read_as_text(arena, text);

    dhall_budget budget = FUZZ_DHALL_BUDGET;
    const dhall_options options = {
        .library = seihou_schema_source, .budget = &budget, .portable = true};
    dhall_result result;
    if (dhall_evaluate_text(arena, &options, text, &result) == DHALL_OK)
        read_as_records(arena, &result);
    return 0;
}
