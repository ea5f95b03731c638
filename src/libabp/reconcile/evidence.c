#include "reconcile/evidence.h"

#include "artifact/extensions.h"
#include "reconcile/record.h"
#include "json/write.h"

/* What no procedure verification can establish (protocol §8). */
static const char *const procedure_facts[] = {
    "identity_validity",      "observer_trust",         "measurement_freshness",
    "evidence_authenticity",  "holder_assertion_truth", "configuration_execution",
    "service_implementation",
};

static const char *const staleness = "binding_staleness";
static const char *const descriptors = "binding_descriptors";

static void put_words(abp_buffer *out, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (words[i])
            abp_put_text(out, words[i]);
}

static abp_buffer *open_check(abp_buffer *out, const char *surface, bool verified, abp_span subject)
{
    abp_put_check(out, surface, verified);
    abp_put_string(out, subject);
    return abp_put_detail(out);
}

static void put_plain_check(abp_buffer *out, const char *surface, bool verified, abp_span subject,
                            const char *detail)
{
    abp_put_text(open_check(out, surface, verified, subject), detail);
    abp_put_close(out, '}');
}

/* ---- The artifacts ---- */

static abp_span name_of(const abp_side *side)
{
    return abp_span_of(side->sealed.kind->name);
}

static void put_stage(abp_buffer *out, const abp_import *import, const char *surface, bool digests)
{
    for (const abp_side *side = import->sides; side < import->sides + ABP_SIDE_COUNT; side++)
        put_plain_check(out, surface, true, name_of(side),
                        digests ? side->sealed.digest.text : NULL);
}

static void put_optional(abp_buffer *out, const abp_negotiation *negotiation, bool quarantined)
{
    for (size_t i = 0; i < negotiation->count; i++) {
        const abp_extension *extension = &negotiation->extensions[i];
        if (!extension->critical && extension->quarantined == quarantined)
            put_plain_check(out, "extensions", false, abp_json_name(extension->body),
                            quarantined ? "quarantined" : "retained");
    }
}

/* The record names only the signatures that count. */
static void put_signatures(abp_buffer *out, const abp_side *side)
{
    const abp_signers *signers = &side->signers;
    bool has_verified = false;
    for (size_t i = 0; i < signers->count; i++)
        has_verified |= signers->at[i].verified;
    if (!has_verified) {
        put_plain_check(out, "signatures", false, name_of(side),
                        signers->count ? "no_signature_counts" : "no_signatures_present");
        return;
    }
    abp_put_open(open_check(out, "signatures", true, name_of(side)), '{');
    abp_put_open(abp_put_name(out, "key_ids"), '[');
    for (size_t i = 0; i < signers->count; i++)
        if (signers->at[i].verified)
            abp_put_string(out, signers->at[i].id);
    abp_put_close(out, ']');
    abp_put_close(out, '}');
    abp_put_close(out, '}');
}

/* Both artifacts meet one registry, so what the blueprint also has, it has retained already. */
static void put_retained(abp_buffer *out, const abp_import *import)
{
    const abp_json *earlier = NULL;
    for (const abp_side *side = import->sides; side < import->sides + ABP_SIDE_COUNT; side++) {
        for (size_t i = 0; i < side->negotiation.count; i++) {
            const abp_extension *extension = &side->negotiation.extensions[i];
            abp_span name = abp_json_name(extension->body);
            if (!extension->critical && !extension->quarantined && !abp_json_find(earlier, name))
                abp_put_string(out, name);
        }
        earlier = abp_region(side->sealed.document.root, ABP_M_OPTIONAL);
    }
}

/* ---- Binding and bounds ---- */

static void put_covered(abp_buffer *out, abp_coverage coverage, bool covered)
{
    const char *const names[] = {coverage.staleness == covered ? staleness : NULL,
                                 coverage.descriptors == covered ? descriptors : NULL};
    put_words(out, names, ABP_COUNT(names));
}

static void put_binding(abp_buffer *out, abp_coverage coverage)
{
    static const char *const always[] = {"release_binding", "binding_completeness",
                                         "effect_recovery"};
    bool complete = coverage.staleness && coverage.descriptors;
    abp_put_open(open_check(out, "bind", complete, abp_span_of(abp_deployment.name)), '{');
    abp_put_open(abp_put_name(out, "checked"), '[');
    put_words(out, always, ABP_COUNT(always));
    put_covered(out, coverage, true);
    abp_put_close(out, ']');
    abp_put_open(abp_put_name(out, "not_verified"), '[');
    put_covered(out, coverage, false);
    abp_put_close(out, ']');
    abp_put_close(out, '}');
    abp_put_close(out, '}');
}

static const char *unit_of(size_t bound)
{
    static const char *const units[][2] = {
        {ABP_M_MAX_COST, "money"},
        {ABP_M_MAX_ELAPSED_MS, "millisecond"},
        {ABP_M_MAX_TOKENS, "token"},
    };
    for (size_t i = 0; i < ABP_COUNT(units); i++)
        if (strcmp(abp_bound_name(bound), units[i][0]) == 0)
            return units[i][1];
    return abp_bound_is_protected(bound) ? "ordinal" : "count";
}

static void put_clamp(abp_buffer *out, const abp_intersection *meet, size_t bound)
{
    bool is_protected = abp_bound_is_protected(bound);
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "field"), abp_bound_name(bound));
    abp_put_text(abp_put_name(out, "class"), is_protected ? "protected" : "operational");
    abp_put_text(abp_put_name(out, "unit"), unit_of(bound));
    abp_put_bound(abp_put_name(out, "requested"), bound,
                  &meet->sources[ABP_SOURCE_BLUEPRINT].of[bound]);
    abp_put_bound(abp_put_name(out, "effective"), bound, &meet->effective.of[bound]);
    abp_put_text(abp_put_name(out, "source"), abp_source_names[abp_clamp_source(meet, bound)]);
    abp_put_bool(abp_put_name(out, "acknowledged"), is_protected);
    abp_put_close(out, '}');
}

static void put_bounds_checks(abp_buffer *out, const abp_intersection *meet)
{
    put_plain_check(out, "bounds", true, abp_span_of("bounds"), NULL);
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++) {
        if (!abp_is_clamped(meet, i))
            continue;
        put_clamp(open_check(out, "bounds", true, abp_span_of(abp_bound_name(i))), meet, i);
        abp_put_close(out, '}');
    }
}

/* ---- The record ---- */

static void put_import_checks(abp_buffer *out, const abp_import *import)
{
    put_stage(out, import, "canonical", false);
    put_stage(out, import, "digest", true);
    put_stage(out, import, "negotiation", false);
    for (size_t i = 0; i < ABP_SIDE_COUNT; i++) {
        put_optional(out, &import->sides[i].negotiation, true);
        put_optional(out, &import->sides[i].negotiation, false);
    }
    put_stage(out, import, "structure", false);
    put_stage(out, import, "portability", false);
    for (size_t i = 0; i < ABP_SIDE_COUNT; i++)
        put_signatures(out, &import->sides[i]);
    put_binding(out, import->coverage);
    if (import->procedure.inputs)
        abp_put_procedure_checks(out, &import->procedure);
    put_bounds_checks(out, &import->bounds);
}

size_t abp_import_gaps(const abp_import *import, const char *gaps[ABP_MAX_GAPS])
{
    bool has_optional = false;
    bool has_unsigned = false;
    for (const abp_side *side = import->sides; side < import->sides + ABP_SIDE_COUNT; side++) {
        has_optional |= abp_json_count(abp_region(side->sealed.document.root, ABP_M_OPTIONAL)) > 0;
        has_unsigned |= !abp_signers_all_count(side->signers.at, side->signers.count);
    }
    abp_coverage covered = import->coverage;
    const char *const open[] = {
        has_optional ? "extensions" : NULL,
        has_unsigned ? "signatures" : NULL,
        covered.staleness && covered.descriptors ? NULL : "bind",
        covered.staleness ? NULL : staleness,
        covered.descriptors ? NULL : descriptors,
    };
    _Static_assert(ABP_COUNT(procedure_facts) + ABP_COUNT(open) < ABP_MAX_GAPS,
                   "room for a source too");
    size_t count = import->procedure.inputs ? ABP_COUNT(procedure_facts) : 0;
    memcpy(gaps, procedure_facts, count * sizeof *gaps);
    for (size_t i = 0; i < ABP_COUNT(open); i++)
        if (open[i])
            gaps[count++] = open[i];
    return count;
}

/* Leaves the record open, with `checks` as its last member and open too. */
static void open_record(abp_buffer *out, int64_t revision, const char *blueprint_digest,
                        const abp_sealed *deployment)
{
    abp_put_open(out, '{');
    abp_put_integer(abp_put_name(out, ABP_M_PROTOCOL_REVISION), revision);
    abp_put_text(abp_put_name(out, "blueprint_digest"), blueprint_digest);
    abp_put_text(abp_put_name(out, ABP_M_DEPLOYMENT_DIGEST), deployment->digest.text);
    abp_put_open(abp_put_name(out, "checks"), '[');
}

/* `import` is NULL for a procedure alone, which has neither bounds nor extensions. */
static void close_record(abp_buffer *out, const abp_import *import, const char *const *gaps,
                         size_t gap_count)
{
    abp_put_close(out, ']');
    if (import)
        abp_put_bound_set(abp_put_name(out, "effective_bounds"), &import->bounds.effective);
    else
        abp_put_null(abp_put_name(out, "effective_bounds"));
    abp_put_open(abp_put_name(out, "clamps"), '[');
    for (size_t i = 0; import && i < ABP_BOUND_COUNT; i++)
        if (abp_is_clamped(&import->bounds, i))
            put_clamp(out, &import->bounds, i);
    abp_put_close(out, ']');
    abp_put_open(abp_put_name(out, "optional_extensions_retained"), '[');
    if (import)
        put_retained(out, import);
    abp_put_close(out, ']');
    abp_put_open(abp_put_name(out, "not_verified"), '[');
    put_words(out, abp_host_facts, ABP_HOST_FACT_COUNT);
    put_words(out, gaps, gap_count);
    abp_put_close(out, ']');
    abp_put_close(out, '}');
}

void abp_put_import_evidence(abp_buffer *out, const abp_import *import)
{
    const abp_sealed *blueprint = &import->sides[ABP_SOURCE_BLUEPRINT].sealed;
    const abp_json *revision = abp_json_get(blueprint->document.root, ABP_M_PROTOCOL_REVISION);
    const char *gaps[ABP_MAX_GAPS];
    open_record(out, abp_json_integer(revision), blueprint->digest.text,
                &import->sides[ABP_SOURCE_DEPLOYMENT].sealed);
    put_import_checks(out, import);
    close_record(out, import, gaps, abp_import_gaps(import, gaps));
}

void abp_put_procedure_evidence(abp_buffer *out, const abp_procedure *procedure)
{
    open_record(out, 1, NULL, procedure->declared.deployment);
    abp_put_procedure_checks(out, procedure);
    close_record(out, NULL, procedure_facts, ABP_COUNT(procedure_facts));
}
