#include "artifact/negotiation.h"

#include "artifact/extensions.h"
#include "artifact/registry.h"
#include "artifact/sealed.h"
#include "rules/instance.h"
#include "rules/portability.h"
#include "json/canonical.h"

const abp_json abp_unstated_support = {
    .data = "{}", .extent = 1, .length = 2, .type = ABP_JSON_OBJECT, .canonical = true};

/* What the shipped registry and the host say of a namespace; no `state` if neither knows it. */
typedef struct standing {
    abp_span state;
    bool critical;
    abp_span pin;
} standing;

/* The root members that negotiation reads; any may be NULL. */
typedef struct terms {
    const abp_json *root, *revision, *content_digest, *deployment_digest, *core_fields, *extensions;
} terms;

static terms terms_of(const abp_json *root)
{
    terms t = {.root = root};
    ABP_JSON_EACH (member, root) {
        abp_json_pick(member, ABP_M_PROTOCOL_REVISION, &t.revision);
        abp_json_pick(member, ABP_M_CONTENT_DIGEST, &t.content_digest);
        abp_json_pick(member, ABP_M_DEPLOYMENT_DIGEST, &t.deployment_digest);
        abp_json_pick(member, ABP_M_REQUIRED_CORE_FIELDS, &t.core_fields);
        abp_json_pick(member, ABP_M_EXTENSIONS, &t.extensions);
    }
    return t;
}

static const abp_json *require(abp_pass *pass, const abp_json *root, const abp_json *value,
                               abp_json_type type)
{
    if (!value)
        abp_deny_at(pass, ABP_MISSING_REQUIRED_FIELD, root,
                    "a member that negotiation reads is missing");
    else if (value->type != type || (type == ABP_JSON_NUMBER && !value->integer))
        abp_deny_at(pass, ABP_INVALID_TYPE, value,
                    "a member that negotiation reads has the wrong type");
    else
        return value;
    return NULL;
}

/* ---- Revision, kind and core fields ---- */

static bool check_revision(abp_pass *pass, const terms *t, const abp_json *support)
{
    const abp_json *revision = require(pass, t->root, t->revision, ABP_JSON_NUMBER);
    if (!revision)
        return false;
    int64_t wanted = abp_json_integer(revision);
    if (wanted < 1)
        return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, revision, "expected at least 1");
    const abp_json *revisions = abp_json_get(support, ABP_M_REVISIONS);
    bool supported = !revisions && wanted == 1;
    ABP_JSON_EACH (listed, revisions)
        supported |= abp_json_integer(listed) == wanted;
    return supported ||
           abp_deny_at(pass, ABP_PROTOCOL_REVISION_UNSUPPORTED, revision,
                       "this host does not support the protocol revision") ||
           abp_within(pass, ABP_M_PROTOCOL_REVISION);
}

static const abp_sealed_kind *kind_of(abp_pass *pass, const terms *t)
{
    bool is_blueprint = abp_json_is(t->content_digest, ABP_JSON_STRING);
    if (is_blueprint != abp_json_is(t->deployment_digest, ABP_JSON_STRING))
        return is_blueprint ? &abp_blueprint : &abp_deployment;
    bool has_either = t->content_digest || t->deployment_digest;
    abp_deny_at(pass, has_either ? ABP_INVALID_TYPE : ABP_MISSING_REQUIRED_FIELD, t->root,
                "expected either a content_digest or a deployment_digest");
    return NULL;
}

/* A bit for each root member, by its rank. */
static uint64_t supported_fields(const abp_sealed_kind *kind, const abp_json *support)
{
    uint64_t supported = support ? 0 : UINT64_MAX;
    ABP_JSON_EACH (listed, abp_json_get(support, ABP_M_CORE_FIELDS)) {
        int rank = abp_rule_rank(kind->rule, abp_json_text(listed));
        supported |= rank < 0 ? 0 : UINT64_C(1) << rank;
    }
    return supported;
}

static bool check_core_field(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *field,
                             uint64_t supported)
{
    abp_span name = abp_json_text(field);
    if (!name.data)
        return abp_deny_at(pass, ABP_INVALID_TYPE, field, "expected a string");
    int rank = abp_rule_rank(kind->rule, name);
    if (abp_is_evidence_member(kind, name))
        abp_deny_at(pass, ABP_REQUIRED_CORE_FIELD_NOT_DIGEST_COVERED, field,
                    "the digest does not cover this member, so it cannot be required");
    else if (rank < 0 || !(supported >> rank & 1))
        abp_deny_at(pass, ABP_REQUIRED_CORE_FIELD_UNSUPPORTED, field,
                    "the artifact requires a core field that this host does not support");
    else
        return true;
    return abp_within(pass, ABP_M_REQUIRED_CORE_FIELDS);
}

static bool check_core_fields(abp_pass *pass, const abp_sealed_kind *kind, const terms *t,
                              const abp_json *support)
{
    const abp_json *fields = require(pass, t->root, t->core_fields, ABP_JSON_ARRAY);
    uint64_t supported = supported_fields(kind, support);
    ABP_JSON_EACH (field, fields)
        if (!check_core_field(pass, kind, field, supported))
            return false;
    return fields != NULL;
}

/* ---- What no extension may carry ---- */

static bool is_bound_name(abp_span name)
{
    for (const char *const *bound = abp_rules[ABP_RULE_HOST_BOUNDS].words; *bound; bound++)
        if (abp_to_lower(name.data[0]) == **bound && abp_name_spells(name, *bound))
            return true;
    return false;
}

/* A bit for the first letter of each bound, in either case, which spares most names the search. */
static uint32_t bound_initials(void)
{
    uint32_t initials = 0;
    for (const char *const *bound = abp_rules[ABP_RULE_HOST_BOUNDS].words; *bound; bound++)
        initials |= UINT32_C(1) << **bound % 32;
    return initials;
}

static bool check_no_bounds(abp_pass *pass, const abp_json *region)
{
    uint32_t initials = abp_json_count(region) ? bound_initials() : 0;
    ABP_JSON_EACH (body, region)
        for (const abp_json *node = body + 1; node != abp_json_next(body); node++)
            if (node->name_size && initials >> (unsigned char)node->name[0] % 32 & 1 &&
                is_bound_name(abp_json_name(node)))
                return abp_deny_at(pass, ABP_EXTENSION_PAYLOAD_FORBIDDEN, node,
                                   "an extension may not have a member named like a bound");
    return true;
}

static bool check_no_procedure(abp_pass *pass, const abp_json *region)
{
    const abp_json *body = abp_json_get(region, ABP_PROCEDURE_NAMESPACE);
    return !body ||
           abp_deny_at(pass, ABP_EXTENSION_PAYLOAD_FORBIDDEN, body,
                       "only a deployment may carry the procedure extension") ||
           abp_within(pass, ABP_M_EXTENSIONS);
}

/* ---- Each namespace ---- */

abp_digest abp_extension_pin(abp_arena *arena, const abp_json *schema)
{
    return abp_digest_of(ABP_DOMAIN_EXTENSION_SCHEMA, abp_json_canonical(arena, schema));
}

/* A host may change the state of a shipped entry, but not its criticality or its pin. */
static standing look_up(const abp_json *support, abp_span name)
{
    const abp_registration *shipped = abp_registry_find(name);
    const abp_json *entry = abp_json_find(abp_json_get(support, ABP_M_REGISTRY), name);
    standing found = {
        .state = abp_json_text(abp_json_get(entry, ABP_M_STATE)),
        .critical = shipped || abp_json_text_is(abp_json_get(entry, ABP_M_CRITICALITY), "critical"),
        .pin = shipped ? abp_span_of(shipped->schema_digest)
                       : abp_json_text(abp_json_get(entry, ABP_M_SCHEMA_DIGEST)),
    };
    if (entry && abp_rule_rank(ABP_RULE_LIFECYCLE_STATE, found.state) < 0)
        found.state = abp_span_of("active");
    else if (!entry && shipped)
        found.state = abp_span_of(shipped->state);
    return found;
}

static bool check_body(abp_pass *pass, const abp_json *body, abp_span pin, const abp_json *support)
{
    const abp_json *held = abp_json_find(abp_json_get(support, ABP_M_SCHEMAS), abp_json_name(body));
    if (!pin.data || !held)
        return abp_deny_at(pass, ABP_EXTENSION_SCHEMA_UNAVAILABLE, body,
                           pin.data
                               ? "this host holds no schema for the critical extension"
                               : "this host's entry for the critical extension pins no schema");
    abp_schema schema;
    if (!abp_schema_parse(pass, held, &schema))
        return abp_deny_at(pass, pass->denial.code, body,
                           "this host's schema for the extension is not a bounded schema");
    abp_digest digest = abp_extension_pin(pass->arena, held);
    if (!abp_span_equal(abp_digest_span(&digest), pin))
        return abp_deny_at(pass, ABP_EXTENSION_SCHEMA_DIGEST_MISMATCH, body,
                           "this host's schema for the extension is not the one that is pinned");
    return abp_instance_check(pass, &schema, body);
}

static bool resolve(abp_pass *pass, abp_extension *extension, const abp_json *support)
{
    const abp_json *body = extension->body;
    standing found = look_up(support, abp_json_name(body));
    if (!found.state.size || abp_span_is(found.state, "reserved")) {
        extension->quarantined = !found.state.size;
        extension->notice = "extension_unknown_optional_retained";
        return !extension->critical ||
               abp_deny_at(pass, ABP_EXTENSION_UNKNOWN_CRITICAL, body,
                           "this host does not know the critical extension");
    }
    if (abp_span_is(found.state, "retired")) {
        extension->notice = "extension_retired";
        return !extension->critical ||
               abp_deny_at(pass, ABP_EXTENSION_RETIRED, body, "the critical extension is retired");
    }
    if (found.critical != extension->critical)
        return abp_deny_at(pass, ABP_EXTENSION_CRITICALITY_CONFLICT, body,
                           found.critical ? "the extension is registered as critical"
                                          : "the extension is registered as optional");
    extension->notice = abp_span_is(found.state, "deprecated") ? "extension_deprecated" : NULL;
    return !extension->critical || check_body(pass, body, found.pin, support);
}

static bool resolve_region(abp_pass *pass, const abp_json *region, bool critical,
                           const abp_json *support, abp_negotiation *outcome)
{
    ABP_JSON_EACH (body, region) {
        abp_extension *extension = &outcome->extensions[outcome->count++];
        *extension = (abp_extension){.body = body, .critical = critical};
        if (!resolve(pass, extension, support))
            return false;
    }
    return true;
}

static bool check_extensions(abp_pass *pass, const abp_sealed_kind *kind, const terms *t,
                             const abp_json *support, abp_negotiation *outcome)
{
    const abp_json *extensions = require(pass, t->root, t->extensions, ABP_JSON_OBJECT);
    if (!extensions)
        return false;
    const abp_json *critical = abp_json_get(extensions, ABP_M_CRITICAL);
    const abp_json *optional = abp_json_get(extensions, ABP_M_OPTIONAL);
    if (extensions->size != 2 || !abp_json_is(critical, ABP_JSON_OBJECT) ||
        !abp_json_is(optional, ABP_JSON_OBJECT))
        return abp_deny_at(pass, ABP_INVALID_TYPE, extensions,
                           "expected the two objects critical and optional");
    if (!critical->size && !optional->size)
        return true;
    if (kind == &abp_blueprint &&
        !(check_no_procedure(pass, critical) && check_no_procedure(pass, optional)))
        return false;
    outcome->extensions =
        abp_arena_alloc(pass->arena, (abp_json_count(critical) + abp_json_count(optional)) *
                                         sizeof *outcome->extensions);
    return outcome->extensions && check_no_bounds(pass, critical) &&
           check_no_bounds(pass, optional) &&
           resolve_region(pass, critical, true, support, outcome) &&
           resolve_region(pass, optional, false, support, outcome);
}

bool abp_negotiate(abp_pass *pass, const abp_json *root, const abp_json *support,
                   abp_negotiation *outcome)
{
    pass->stage = ABP_STAGE_NEGOTIATION;
    *outcome = (abp_negotiation){NULL, 0};
    terms t = terms_of(root);
    if (!check_revision(pass, &t, support))
        return false;
    const abp_sealed_kind *kind = kind_of(pass, &t);
    return kind && check_core_fields(pass, kind, &t, support) &&
           check_extensions(pass, kind, &t, support, outcome);
}

const char *abp_extension_standing(const abp_extension *extension)
{
    if (extension->quarantined)
        return "unregistered";
    if (!extension->notice)
        return "active";
    if (strcmp(extension->notice, "extension_deprecated") == 0)
        return "deprecated";
    return strcmp(extension->notice, "extension_retired") == 0 ? "retired" : "reserved";
}
