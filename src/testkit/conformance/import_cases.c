#include "testkit/conformance/import_cases.h"

#include "base/timestamp.h"
#include "reconcile/compatibility.h"
#include "reconcile/evidence.h"
#include "rules/predicate.h"
#include "testkit/conformance/artifact_cases.h"
#include "json/edit.h"

/* ---- The reference's leniency: inputs are rewritten before the library sees them ---- */

static void put_known_members(abp_buffer *out, abp_rule_id id, const abp_json *object);

/* Drops the members that a closed object does not have, and supplies omitted markers. */
static void put_trimmed(abp_buffer *out, abp_rule_id id, const abp_json *value)
{
    if (abp_rules[id].form != ABP_FORM_MAP || !abp_json_is(value, ABP_JSON_OBJECT)) {
        abp_put_value(out, value);
        return;
    }
    abp_put_open(out, '{');
    put_known_members(out, id, value);
    if (id == ABP_RULE_CLASSIFICATION_BOUND && !abp_json_get(value, ABP_M_MARKERS))
        abp_put_raw(abp_put_name(out, ABP_M_MARKERS), abp_span_of("[]"));
    abp_put_close(out, '}');
}

static void put_known_members(abp_buffer *out, abp_rule_id id, const abp_json *object)
{
    ABP_JSON_EACH (member, object) {
        int rank = abp_rule_rank(id, abp_json_name(member));
        if (rank >= 0)
            put_trimmed(abp_put_name_span(out, abp_json_name(member)),
                        abp_rules[id].fields[rank].rule, member);
        else if (id == ABP_RULE_BOUND_SET) /* the one place where an unknown name is denied */
            abp_put_null(abp_put_name_span(out, abp_json_name(member)));
    }
}

/* Rewriting also spells each number canonically, so that 3.0 is an integer. */
static const abp_json *trimmed(abp_pass *pass, abp_rule_id id, const abp_json *value)
{
    abp_buffer out = {.arena = pass->arena};
    put_trimmed(&out, id, value);
    return abp_put_finish(&out);
}

static bool read_bounds(abp_pass *pass, const abp_json *value, abp_bound_set *set)
{
    return abp_bound_set_read(pass, trimmed(pass, ABP_RULE_BOUND_SET, value), set);
}

static bool acknowledges(const abp_json *inputs)
{
    return abp_json_text_is(abp_json_get(inputs, ABP_M_PROTECTED_CLAMP), "acknowledge");
}

static const abp_json *unless_null(const abp_json *value)
{
    return abp_json_is(value, ABP_JSON_NULL) ? NULL : value;
}

/* A timestamp, or one that has ±HH:MM in place of its Z. */
static bool parse_with_offset(abp_arena *arena, abp_span text, int64_t *seconds)
{
    enum { LOCAL_SIZE = sizeof "0000-00-00T00:00:00" - 1, OFFSET_SIZE = sizeof "+00:00" - 1 };
    if (text.size != LOCAL_SIZE + OFFSET_SIZE)
        return abp_timestamp_parse(text, seconds);
    const char *sign = text.data + LOCAL_SIZE;
    const char *local = abp_format(arena, "%.*sZ", LOCAL_SIZE, text.data);
    const char *shift = abp_format(arena, "1970-01-01T%.*s:00Z", OFFSET_SIZE - 1, sign + 1);
    int64_t offset;
    if ((*sign != '+' && *sign != '-') || !abp_timestamp_parse(abp_span_of(local), seconds) ||
        !abp_timestamp_parse(abp_span_of(shift), &offset))
        return false;
    *seconds -= *sign == '+' ? offset : -offset;
    return true;
}

/* ---- Surfaces ---- */

static bool bind_blueprint(const surface_call *call, const abp_sealed *deployment)
{
    const abp_json *binding = abp_json_get(call->input, "binding");
    abp_span text = abp_json_text(abp_json_get(binding, "blueprint"));
    if (!binding)
        return true;
    if (!text.data)
        return surface_deny_shape(call->pass);
    /* A `now` of false is denied where a bad limit is. Any other bad one skips the age checks. */
    const abp_json *now = abp_json_get(binding, ABP_M_NOW);
    abp_observations seen = {0};
    seen.has_now = parse_with_offset(call->pass->arena, abp_json_text(now), &seen.now);
    if (seen.has_now)
        seen.max_age_ms = abp_json_get(binding, ABP_M_MAX_ATTESTATION_AGE_MS);
    else if (abp_json_is(now, ABP_JSON_BOOLEAN) && !abp_json_is_true(now))
        seen.max_age_ms = now;
    abp_sealed blueprint;
    abp_coverage coverage;
    return abp_sealed_decode(call->pass, &abp_blueprint, text, &abp_protocol_limits, &blueprint) &&
           abp_bind(call->pass, &blueprint, deployment, &seen, &coverage);
}

bool surface_deployment_decode(const surface_call *call)
{
    abp_sealed deployment;
    return surface_decode(call, &abp_deployment, &deployment) && bind_blueprint(call, &deployment);
}

bool surface_intersect(const surface_call *call)
{
    abp_intersection meet = {.acknowledge = acknowledges(call->input)};
    for (size_t i = 0; i < ABP_SOURCE_COUNT; i++)
        if (!read_bounds(call->pass, abp_json_get(call->input, abp_source_names[i]),
                         &meet.sources[i]))
            return false;
    if (!abp_intersect(call->pass, &meet))
        return false;
    int64_t clamps = 0;
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++)
        clamps += abp_is_clamped(&meet, i);
    abp_put_bound_set(abp_put_name(call->out, "effective"), &meet.effective);
    abp_put_integer(abp_put_name(call->out, "clamp_count"), clamps);
    return true;
}

static bool decode_deployment(const surface_call *call, abp_sealed *deployment)
{
    abp_span bytes;
    return surface_bytes(call, &bytes) &&
           abp_sealed_decode(call->pass, &abp_deployment, bytes, &abp_protocol_limits, deployment);
}

bool surface_compatibility(const surface_call *call)
{
    const abp_json *given = abp_json_get(abp_json_get(call->input, "observed"), "identities");
    abp_sealed deployment;
    if (!decode_deployment(call, &deployment))
        return false;
    bool shaped = abp_json_is(given, ABP_JSON_ARRAY);
    abp_buffer observed = {.arena = call->pass->arena};
    abp_put_open(&observed, '[');
    ABP_JSON_EACH (build, given) {
        for (const char *const *name = abp_rules[ABP_RULE_BUILD_IDENTITY].words; *name; name++)
            shaped &= abp_json_get(build, *name) != NULL;
        put_trimmed(&observed, ABP_RULE_BUILD_IDENTITY, build);
    }
    abp_put_close(&observed, ']');
    return (shaped || surface_deny_shape(call->pass)) &&
           abp_compatibility_check(call->pass, deployment.document.root,
                                   abp_put_finish(&observed)) &&
           surface_affirm(call, "verified");
}

bool surface_predicate(const surface_call *call)
{
    const abp_json *predicate = abp_json_get(call->input, "predicate");
    const abp_json *names = abp_json_get(call->input, "port_names");
    const abp_json *mode = abp_json_get(call->input, "mode");
    const abp_json *values = abp_json_get(call->input, "ports");
    if (!predicate || !abp_json_is(names, ABP_JSON_ARRAY))
        return surface_deny_shape(call->pass);
    abp_index ports = abp_index_new(call->pass->arena, abp_json_count(names));
    ABP_JSON_EACH (name, names) {
        if (name->type != ABP_JSON_STRING)
            return surface_deny_shape(call->pass);
        abp_index_add(&ports, abp_json_text(name), name);
    }
    if (!abp_index_sort(&ports) || !abp_predicate_check(call->pass, predicate, &ports))
        return false;
    if (abp_json_text_is(mode, "validate"))
        return surface_affirm(call, "valid");
    if (!abp_json_text_is(mode, "evaluate") || !abp_json_is(values, ABP_JSON_OBJECT))
        return surface_deny_shape(call->pass);
    /* A value in another spelling would be written anew for each comparison. */
    values = abp_json_normalize(call->pass->arena, values);
    bool holds;
    if (!values || !abp_predicate_evaluate(call->pass, predicate, values, &holds))
        return false;
    abp_put_bool(abp_put_name(call->out, "value"), holds);
    return true;
}

bool surface_procedure(const surface_call *call)
{
    const abp_json *given = abp_json_get(call->input, "inputs");
    abp_sealed deployment;
    abp_procedure procedure;
    if (!decode_deployment(call, &deployment))
        return false;
    if (!given || given->type < ABP_JSON_ARRAY)
        return surface_deny_shape(call->pass);
    const abp_json *inputs = trimmed(call->pass, ABP_RULE_PROCEDURE_INPUTS, given);
    if (!inputs || !abp_procedure_verify(call->pass, &deployment, inputs, &procedure))
        return false;
    abp_put_procedure_evidence(abp_put_name(call->out, "evidence"), &procedure);
    return surface_affirm(call, "verified");
}

static bool read_observations(abp_pass *pass, const abp_json *given, abp_observations *seen)
{
    const abp_json *now = unless_null(abp_json_get(given, ABP_M_NOW));
    *seen = (abp_observations){
        .has_now = now != NULL,
        .max_age_ms = now ? abp_json_get(given, ABP_M_MAX_ATTESTATION_AGE_MS) : NULL,
        .descriptors = abp_json_get(given, ABP_M_OBSERVED),
    };
    return !now || abp_timestamp_parse(abp_json_text(now), &seen->now) ||
           surface_deny_shape(pass) || abp_within(pass, ABP_M_NOW);
}

static bool read_host(abp_pass *pass, const abp_json *inputs, abp_host *host)
{
    const abp_json *observations = abp_json_get(inputs, ABP_M_OBSERVATIONS);
    const abp_json *procedure = unless_null(abp_json_get(inputs, ABP_M_PROCEDURE));
    host->acknowledge = acknowledges(inputs);
    host->procedure = procedure ? trimmed(pass, ABP_RULE_PROCEDURE_INPUTS, procedure) : NULL;
    return (abp_json_is(inputs, ABP_JSON_OBJECT) || surface_deny_shape(pass)) &&
           surface_support(pass, abp_json_get(inputs, ABP_M_SUPPORT), &host->support) &&
           (surface_is_absent_or(observations, ABP_JSON_OBJECT) || surface_deny_shape(pass)) &&
           read_bounds(pass, abp_json_get(inputs, ABP_M_HOST_BOUNDS), &host->bounds) &&
           surface_keys(pass, abp_json_get(inputs, ABP_M_KEYS), &host->vouchers.given) &&
           read_observations(pass, observations, &host->observations);
}

bool surface_reconcile(const surface_call *call)
{
    abp_span texts[ABP_SIDE_COUNT];
    abp_import import;
    abp_host host = {.acknowledge = false};
    for (size_t i = 0; i < ABP_SIDE_COUNT; i++)
        if (!surface_text(call, abp_source_names[i], &texts[i]))
            return false;
    if (!abp_import_parse(call->pass, texts, &abp_protocol_limits, &import) ||
        !read_host(call->pass, abp_json_get(call->input, "inputs"), &host) ||
        !abp_import_check(call->pass, &host, &import))
        return false;
    abp_put_import_evidence(abp_put_name(call->out, "evidence"), &import);
    return true;
}
