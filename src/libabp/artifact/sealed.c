#include "artifact/sealed.h"

#include "artifact/checks.h"
#include "rules/portability.h"
#include "json/canonical.h"

ABP_HOT bool is_evidence(abp_span name, abp_span digest_member)
{
    return abp_span_is(name, ABP_M_SIGNATURES) || abp_span_is(name, ABP_M_ATTESTATIONS) ||
           abp_span_equal(name, digest_member);
}

bool abp_is_evidence_member(const abp_sealed_kind *kind, abp_span name)
{
    return is_evidence(name, abp_span_of(kind->digest_member));
}

bool abp_is_covered_member(const abp_sealed_kind *kind, abp_span name)
{
    return abp_rule_rank(kind->rule, name) >= 0 && !abp_is_evidence_member(kind, name);
}

bool abp_check_core_fields(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *fields)
{
    ABP_JSON_EACH (field, fields)
        if (!abp_is_covered_member(kind, abp_json_text(field)))
            return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, field,
                               "expected the name of a root member that the digest covers");
    return true;
}

bool abp_check_attestations(abp_pass *pass, const abp_json *value)
{
    return value->size == 0 ||
           abp_deny_at(pass, ABP_ATTESTATION_MALFORMED, value,
                       "no kind of attestation is registered, so there can be none");
}

bool abp_check_structure(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *root)
{
    pass->stage = ABP_STAGE_STRUCTURE;
    return abp_walk(pass, kind->bindings, kind->rule, root);
}

static bool scan_key_ids(abp_pass *pass, const abp_json *signatures)
{
    ABP_JSON_EACH (entry, signatures) {
        const abp_json *id =
            abp_json_get(abp_json_get(entry, ABP_M_SIGNED_ATTRIBUTES), ABP_M_KEY_ID);
        if (!abp_portability_check(pass, id, ABP_STRICT))
            return false;
    }
    return true;
}

static bool scan_extensions(abp_pass *pass, const abp_json *extensions,
                            bool (*spared)(const abp_json *))
{
    ABP_JSON_EACH (body, abp_json_get(extensions, ABP_M_CRITICAL))
        if (!spared(body) && !abp_portability_check(pass, body, ABP_STRICT))
            return false;
    return abp_portability_check(pass, abp_json_get(extensions, ABP_M_OPTIONAL), ABP_STRICT);
}

/*
 * No name or word that the grammar fixes can fail the scan, nor can a namespace or a tagged digest.
 * So each root member is scanned whole, though the protocol speaks only of its open parts.
 */
static bool scan_member(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *member,
                        bool (*spared)(const abp_json *))
{
    abp_span name = abp_json_name(member);
    if (abp_span_is(name, ABP_M_SIGNATURES))
        return scan_key_ids(pass, member);
    if (spared && abp_span_is(name, ABP_M_EXTENSIONS))
        return scan_extensions(pass, member, spared);
    return abp_portability_check(pass, member, ABP_STRICT) ||
           (abp_span_find(name, kind->lenient_members) >= 0 &&
            abp_portability_check(pass, member, ABP_LENIENT));
}

bool abp_check_portability(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *root,
                           bool (*spared)(const abp_json *body))
{
    pass->stage = ABP_STAGE_PORTABILITY;
    abp_span digest_member = abp_span_of(kind->digest_member);
    ABP_JSON_EACH (member, root)
        if (member->type != ABP_JSON_NUMBER &&
            !abp_span_equal(abp_json_name(member), digest_member) &&
            !scan_member(pass, kind, member, spared))
            return false;
    return true;
}

/* An evidence member is cut out with the comma before it, or after it if nothing is kept before. */
abp_digest abp_content_digest(const abp_sealed_kind *kind, const abp_json *root)
{
    abp_hash hash;
    abp_hash_start(&hash, kind->domain);
    const char *close = root->data + root->length - 1;
    const char *pending = root->data;
    const char *separator = root->data;
    abp_span digest_member = abp_span_of(kind->digest_member);
    bool any_kept = false;
    ABP_JSON_EACH (member, root) {
        const char *end = root->data + (member->offset - root->offset) + member->length;
        if (is_evidence(abp_json_name(member), digest_member)) {
            abp_hash_add(&hash, abp_span_between(pending, separator + !any_kept));
            pending = end + (!any_kept && end != close);
        } else {
            any_kept = true;
        }
        separator = end;
    }
    abp_hash_add(&hash, abp_span_between(pending, close + 1));
    return abp_hash_finish(&hash);
}

bool abp_check_content(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *root,
                       abp_digest *digest)
{
    pass->stage = ABP_STAGE_DIGEST;
    const abp_json *declared = abp_json_get(root, kind->digest_member);
    if (!abp_json_is(declared, ABP_JSON_STRING))
        return abp_deny_at(pass, ABP_INVALID_TYPE, declared, "the artifact declares no digest");
    abp_digest computed = abp_content_digest(kind, root);
    if (!abp_span_equal(abp_json_text(declared), abp_digest_span(&computed)))
        return abp_check_digest(pass, declared) &&
               abp_deny_at(pass, ABP_DIGEST_MISMATCH, declared,
                           "the content does not have this digest");
    *digest = computed;
    return true;
}

bool abp_sealed_decode(abp_pass *pass, const abp_sealed_kind *kind, abp_span text,
                       const abp_limits *limits, abp_sealed *sealed)
{
    const abp_document *document = &sealed->document;
    sealed->kind = kind;
    sealed->digest.text[0] = '\0';
    pass->stage = ABP_STAGE_BYTES;
    return abp_json_parse_canonical(pass, text, limits, &sealed->document) &&
           abp_check_structure(pass, kind, document->root) &&
           abp_check_portability(pass, kind, document->root, NULL) &&
           abp_check_content(pass, kind, document->root, &sealed->digest);
}
