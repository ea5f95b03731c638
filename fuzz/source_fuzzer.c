/*
 * The input is a JSON array: a schema, then instances. The port's schema passes a verifier, accepts
 * what the source's does, and no more unless it is called widened. Other text is tried as a name.
 */
#include "formats/source/name.h"
#include "formats/source/widen.h"
#include "rules/instance.h"
#include "support/harness.h"

static void check_name(abp_arena *arena, abp_span text)
{
    abp_span key = source_path_key(arena, text);
    abp_span name = source_escape(arena, text, "seihou.", ABP_STRICT);
    REQUIRE(abp_utf8_valid_size(key) == key.size && !abp_portability_name_fault(key));
    REQUIRE(abp_utf8_valid_size(name) == name.size && !abp_span_starts_with(name, "seihou."));
    REQUIRE(!abp_portability_value_fault(name, ABP_STRICT));
}

static void check_schema(abp_pass *pass, const abp_json *list)
{
    jsonschema_error error;
    jsonschema *own = jsonschema_compile(pass->arena, abp_json_first(list), &error);
    if (!own)
        return;
    source_widened port =
        source_widen(pass->arena, (source_schema){.compiled = own, .value = abp_json_first(list)});
    abp_schema bounded;
    REQUIRE(port.schema && abp_schema_parse(pass, port.schema, &bounded));
    REQUIRE(abp_portability_check(pass, port.schema, ABP_LENIENT));
    ABP_JSON_EACH (instance, list) {
        jsonschema_report report;
        jsonschema_verdict verdict = jsonschema_check(own, instance, &report);
        if (verdict == JSONSCHEMA_UNDECIDED)
            return;
        bool accepted = abp_instance_check(pass, &bounded, instance);
        REQUIRE(verdict == JSONSCHEMA_VALID ? accepted : !accepted || port.lost);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    abp_span text = {(const char *)data, size};
    const abp_json *list = fuzz_parse(pass, text);
    if (abp_json_count(list))
        check_schema(pass, list);
    else
        check_name(pass->arena, text);
    return 0;
}
