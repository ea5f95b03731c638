#include "support/release.h"

#include "abp/report.h"
#include "author/seal.h"
#include "json/canonical.h"

static abp_span support(abp_arena *arena)
{
    abp_buffer fields = {.arena = arena};
    for (const char *const *name = abp_rules[ABP_RULE_BLUEPRINT].words; *name; name++)
        abp_buffer_printf(&fields, "%s\"%s\"", fields.size ? "," : "", *name);
    abp_digest pin = abp_digest_of(ABP_DOMAIN_EXTENSION_SCHEMA, abp_span_of("{}"));
    return abp_span_of(abp_format(
        arena,
        "{\"revisions\":[1,2],\"core_fields\":[%s],\"schemas\":{\"com.example/limits\":{}},"
        "\"registry\":{\"com.example/limits\":{\"criticality\":\"critical\","
        "\"state\":\"active\",\"schema_digest\":\"%s\"}}}",
        abp_buffer_text(&fields), pin.text));
}

abp_artifact *test_release(abp_arena *arena, const abp_json *draft)
{
    abp_allocator allocator = abp_arena_allocator(arena);
    abp_verifier *verifier = abp_verifier_new(&allocator);
    abp_result *result = abp_result_new(&allocator);
    abp_span host = support(arena);
    if (abp_verifier_load_support(verifier, host.data, host.size) != ABP_OK)
        cr_assert_fail("%s", abp_verifier_error(verifier));
    abp_span json = abp_json_canonical(arena, abp_with_digest(arena, &abp_blueprint, draft));
    abp_artifact *release;
    abp_artifact_open(verifier, ABP_BLUEPRINT, json.data, json.size, result, &release);
    abp_artifact_set_name(release, "release.json");
    return release;
}

const char *test_claim(const char *key_id, const char *digest)
{
    return abp_format(test_arena(),
                      "{'protected':{'alg':'Ed25519','b64':false,'crit':['b64'],'kid':'%s'},"
                      "'signature':'%085dA','signed_attributes':{'algorithm':'Ed25519',"
                      "'content_digest':'%s','created_at':'2026-11-02T09:30:00Z','key_id':'%s',"
                      "'purpose':'blueprint'}}",
                      key_id, 0, digest, key_id);
}
