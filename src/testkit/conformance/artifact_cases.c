#include "testkit/conformance/artifact_cases.h"

#include "artifact/negotiation.h"
#include "base/utf8.h"

bool surface_decode(const surface_call *call, const abp_sealed_kind *kind, abp_sealed *sealed)
{
    abp_span bytes;
    abp_limits limits;
    if (!surface_bytes(call, &bytes) || !surface_limits(call, &limits) ||
        !abp_sealed_decode(call->pass, kind, bytes, &limits, sealed))
        return false;
    abp_put_text(abp_put_name(call->out, "digest"), sealed->digest.text);
    return true;
}

bool surface_blueprint_decode(const surface_call *call)
{
    abp_sealed blueprint;
    return surface_decode(call, &abp_blueprint, &blueprint);
}

static void put_sorted(abp_buffer *out, abp_index *words)
{
    abp_index_sort_by(words, abp_utf16_compare);
    abp_put_open(out, '[');
    for (size_t i = 0; i < words->count; i++)
        abp_put_string(out, words->entries[i].key);
    abp_put_close(out, ']');
}

static void put_negotiation(const surface_call *call, const abp_negotiation *outcome)
{
    abp_index critical = abp_index_new(call->pass->arena, 0);
    abp_index quarantined = abp_index_new(call->pass->arena, 0);
    abp_index notices = abp_index_new(call->pass->arena, 0);
    for (size_t i = 0; i < outcome->count; i++) {
        const abp_extension *extension = &outcome->extensions[i];
        if (extension->critical || extension->quarantined)
            abp_index_add(extension->critical ? &critical : &quarantined,
                          abp_json_name(extension->body), NULL);
        if (extension->notice)
            abp_index_add(&notices, abp_span_of(extension->notice), NULL);
    }
    put_sorted(abp_put_name(call->out, "critical"), &critical);
    put_sorted(abp_put_name(call->out, "quarantined"), &quarantined);
    put_sorted(abp_put_name(call->out, "notices"), &notices);
}

bool surface_negotiate(const surface_call *call)
{
    const abp_json *artifact = abp_json_get(call->input, "artifact");
    const abp_json *support;
    abp_negotiation outcome;
    if (!artifact)
        return surface_deny_shape(call->pass);
    if (!surface_support(call->pass, abp_json_get(call->input, "support"), &support) ||
        !abp_negotiate(call->pass, artifact, support, &outcome))
        return false;
    abp_put_value(abp_put_name(call->out, "revision"),
                  abp_json_get(artifact, ABP_M_PROTOCOL_REVISION));
    put_negotiation(call, &outcome);
    return true;
}
