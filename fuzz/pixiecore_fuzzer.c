/*
 * The input is read as a dataset, as a line of responses and as a blueprint, which is then run on
 * its own examples. Every refusal has a fault, what is written is JSON, and a blueprint needs no
 * bump to become itself.
 */
#include "formats/pixiecore/comparison.h"
#include "formats/pixiecore/evaluation.h"
#include "formats/pixiecore/policy.h"
#include "formats/pixiecore/run.h"
#include "formats/pixiecore/text.h"
#include "formats/pixiecore/unit.h"
#include "support/harness.h"
#include "json/write.h"

static void run_example(abp_arena *arena, const pixiecore_blueprint *blueprint,
                        const abp_json *example)
{
    pixiecore_job job = {.arena = arena};
    const pixiecore_source *source = &blueprint->source;
    pixiecore_source bound;
    abp_buffer messages = {.arena = arena};
    abp_put_open(&messages, '{');
    bool passed =
        pixiecore_bind(&job, blueprint, source, abp_json_get(example, "input"), false, &bound) &&
        pixiecore_admit(&job, blueprint, &bound) &&
        pixiecore_put_messages(&job, blueprint, &bound, &messages) &&
        pixiecore_check_output(&job, blueprint, source, abp_json_get(example, "output"));
    abp_put_close(&messages, '}');
    REQUIRE(passed == (job.count == 0) && (!passed || abp_put_finish(&messages)));
}

static void use(pixiecore_job *job, const pixiecore_blueprint *blueprint)
{
    abp_span field;
    abp_buffer inspection = {.arena = job->arena};
    pixiecore_put_inspection(&inspection, blueprint);
    REQUIRE(abp_put_finish(&inspection) &&
            pixiecore_bump_needed(job->arena, blueprint->root, blueprint->root, &field) ==
                PIXIECORE_NO_BUMP);
    pixiecore_check_response(job, blueprint, "response", blueprint->prompt);
    ABP_JSON_EACH (example, abp_json_get(blueprint->root, "examples"))
        run_example(job->arena, blueprint, example);
}

/* A case's inputs stand in for a response. */
static void compare_cases(abp_arena *arena, const pixiecore_source *dataset)
{
    ABP_JSON_EACH (item, abp_json_get(dataset->document.root, "cases")) {
        pixiecore_job job = {.arena = arena};
        pixiecore_source response;
        abp_span text = pixiecore_json(arena, abp_json_get(item, "inputs"));
        bool passed = pixiecore_parse_response(&job, "response", text, &response) &&
                      pixiecore_compare(&job, dataset, item, &response);
        REQUIRE(passed == (job.count == 0));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_span bytes = {(const char *)data, size};
    abp_arena *arena = fuzz_begin()->arena;
    pixiecore_job job = {.arena = arena};
    pixiecore_blueprint blueprint;
    bool loaded = pixiecore_load(&job, "blueprint", bytes, &blueprint);
    REQUIRE(loaded == (job.count == 0));
    if (loaded) {
        use(&job, &blueprint);
    } else if (abp_span_starts_with(bytes, "schema")) {
        pixiecore_source dataset;
        job.count = 0;
        loaded = pixiecore_load_dataset(&job, "dataset", bytes, &dataset);
        REQUIRE(loaded == (job.count == 0));
        if (loaded)
            compare_cases(arena, &dataset);
    } else if (abp_span_starts_with(bytes, "{")) {
        job.count = 0;
        loaded = pixiecore_read_answer(&job, bytes, &(pixiecore_answer){.path = "responses"});
        REQUIRE(loaded == (job.count == 0));
    }
    pixiecore_check_change(&job, &(pixiecore_change){"old", bytes, "new", bytes, false, NULL});
    return 0;
}
