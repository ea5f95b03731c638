/*
 * The input is a JSON array: a schema, then instances. Text that is not JSON is tried as a pattern.
 * A verdict agrees with its report, and every error is at a part of the value that was given.
 */
#include "base/utf8.h"
#include "formats/jsonschema/jsonschema.h"
#include "support/harness.h"
#include "json/write.h"

static void require_within(const jsonschema_error *error, const abp_json *whole)
{
    REQUIRE(error->value >= whole && error->value < abp_json_next(whole) && error->message[0]);
}

static const abp_json *read_input(abp_arena *arena, abp_span text)
{
    abp_buffer json = {.arena = arena};
    abp_buffer_add_span(&json, text);
    const abp_json *root = abp_put_finish(&json);
    if (root || abp_utf8_valid_size(text) < text.size)
        return root;
    json.size = 0;
    abp_buffer_add_text(&json, "[{\"pattern\":");
    abp_put_string(&json, text);
    abp_put_close(&json, '}');
    abp_put_string(&json, text);
    abp_put_close(&json, ']');
    return abp_put_finish(&json);
}

static void check_all(abp_arena *arena, const abp_json *list)
{
    jsonschema_error error;
    jsonschema *schema = jsonschema_compile(arena, abp_json_first(list), &error);
    if (!schema) {
        require_within(&error, abp_json_first(list));
        return;
    }
    ABP_JSON_EACH (instance, list) {
        jsonschema_report report;
        jsonschema_verdict verdict = jsonschema_check(schema, instance, &report);
        REQUIRE((verdict == JSONSCHEMA_VALID) == (report.count == 0));
        for (size_t i = 0; i < report.count; i++)
            require_within(&report.errors[i], instance);
        if (verdict == JSONSCHEMA_UNDECIDED)
            return;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_arena *arena = fuzz_begin()->arena;
    const abp_json *list = read_input(arena, (abp_span){(const char *)data, size});
    if (abp_json_count(list))
        check_all(arena, list);
    return 0;
}
