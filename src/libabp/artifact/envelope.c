#include "artifact/envelope.h"

#include "artifact/checks.h"
#include "rules/portability.h"
#include "json/canonical.h"

/* ---- What grammar/envelope.cddl cannot say ---- */

/* The reference gives none of the digest_* or signature_* codes inside an envelope. */
static bool as_constraint(abp_pass *pass)
{
    pass->denial.code = ABP_INVALID_CONSTRAINT;
    return abp_without_subject(pass);
}

static bool check_commitment(abp_pass *pass, const abp_json *value)
{
    return abp_check_digest(pass, value) || as_constraint(pass);
}

static bool check_signature(abp_pass *pass, const abp_json *entry)
{
    return abp_signature_check(pass, entry) || as_constraint(pass);
}

#define NEEDS(member, other)                                                                       \
    {                                                                                              \
        member, other, true, member " needs " other " beside it"                                   \
    }

static const struct {
    const char *member;
    const char *other;
    bool together;
    const char *reason;
} pairings[] = {
    NEEDS(ABP_M_PARENT_EXECUTION_REFERENCE, ABP_M_INITIATING_SUBJECT),
    {ABP_M_CHECKPOINT_STATUS, ABP_M_TERMINAL_STATE, false,
     "a task has either a checkpoint_status or a terminal_state, not both"},
    NEEDS(ABP_M_CHECKPOINT_STATUS, ABP_M_CHECKPOINT_COMMITMENT),
    NEEDS(ABP_M_CHECKPOINT_COMMITMENT, ABP_M_CHECKPOINT_STATUS),
    NEEDS(ABP_M_TERMINAL_STATE, ABP_M_EVIDENCE_RECEIPT),
    NEEDS(ABP_M_EVIDENCE_RECEIPT, ABP_M_TERMINAL_STATE),
};

static bool check_pairings(abp_pass *pass, const abp_json *root)
{
    for (size_t i = 0; i < ABP_COUNT(pairings); i++) {
        const abp_json *member = abp_json_get(root, pairings[i].member);
        if (member && (abp_json_get(root, pairings[i].other) != NULL) != pairings[i].together)
            return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, member, pairings[i].reason) ||
                   abp_within(pass, pairings[i].member);
    }
    return true;
}

static const abp_bindings bindings = {
    [ABP_RULE_ENVELOPE] = ABP_BIND(.after = check_pairings),
    [ABP_RULE_ENVELOPE_COMMITMENT] = ABP_BIND(.early = true, .value = check_commitment),
    [ABP_RULE_RESULT_MARKERS] = ABP_BIND(.unique = true),
    [ABP_RULE_IDENTITY_CLAIMS] = ABP_BIND(.unique_by = ABP_M_VALUE),
    [ABP_RULE_RECEIPT_SIGNATURE] = ABP_BIND(.value = check_signature),
    [ABP_RULE_COMPATIBILITY_REFERENCES] = ABP_BIND(.unique_by = ABP_M_NAME),
};

/* ---- Portability ---- */

static bool scan_claim(abp_pass *pass, const abp_json *claim)
{
    const abp_json *kind = abp_json_get(claim, ABP_M_KIND);
    if (abp_json_text_is(kind, "authority"))
        return abp_deny_at(pass, ABP_NONPORTABLE_CONTENT, kind,
                           "an identity claim may correlate or bind, but not claim authority") ||
               abp_within(pass, ABP_M_IDENTITY_MAPPING_EVIDENCE);
    return abp_portability_check(pass, abp_json_get(claim, ABP_M_VALUE), ABP_STRICT);
}

static bool scan_reference(abp_pass *pass, const abp_json *reference)
{
    return abp_portability_check(pass, abp_json_get(reference, ABP_M_IDENTITY), ABP_STRICT);
}

static bool scan_each(abp_pass *pass, const abp_json *container, abp_check *scan)
{
    ABP_JSON_EACH (child, container)
        if (!scan(pass, child))
            return false;
    return true;
}

/* No digest or fixed word can fail the scan, so of the root's strings only identifiers do. */
static bool scan_member(abp_pass *pass, const abp_json *member)
{
    abp_span name = abp_json_name(member);
    if (abp_span_is(name, ABP_M_IDENTITY_MAPPING_EVIDENCE))
        return scan_each(pass, abp_json_get(member, ABP_M_CLAIMS), scan_claim);
    if (abp_span_is(name, ABP_M_COMPATIBILITY_REFERENCE))
        return scan_each(pass, member, scan_reference);
    if (abp_span_is(name, ABP_M_EVIDENCE_RECEIPT)) {
        const abp_json *attributes =
            abp_json_get(abp_json_get(member, ABP_M_SIGNATURE), ABP_M_SIGNED_ATTRIBUTES);
        return abp_portability_check(pass, abp_json_get(attributes, ABP_M_KEY_ID), ABP_STRICT);
    }
    return member->type != ABP_JSON_STRING || abp_portability_check(pass, member, ABP_LENIENT);
}

bool abp_envelope_decode(abp_pass *pass, abp_span text, const abp_limits *limits,
                         abp_document *document)
{
    pass->stage = ABP_STAGE_BYTES;
    if (!abp_json_parse_canonical(pass, text, limits, document))
        return false;
    pass->stage = ABP_STAGE_STRUCTURE;
    if (!abp_walk(pass, bindings, ABP_RULE_ENVELOPE, document->root))
        return false;
    pass->stage = ABP_STAGE_PORTABILITY;
    return scan_each(pass, document->root, scan_member);
}

/* ---- Digests, hashed where the canonical text lies ---- */

static const abp_json *in_receipt(const abp_json *root, const char *name)
{
    return abp_json_get(abp_json_get(root, ABP_M_EVIDENCE_RECEIPT), name);
}

const abp_json *abp_envelope_signature(const abp_json *root)
{
    return in_receipt(root, ABP_M_SIGNATURE);
}

abp_digest abp_envelope_digest(const abp_json *root)
{
    abp_span rest = abp_json_source(root, root);
    const abp_json *signature = abp_envelope_signature(root);
    abp_hash hash;
    abp_hash_start(&hash, ABP_DOMAIN_ENVELOPE);
    if (signature) {
        /* It never sorts first in the receipt, so it is cut out with the comma before it. */
        size_t start = signature->offset - root->offset;
        abp_hash_add(&hash, (abp_span){rest.data, start - strlen(",\"" ABP_M_SIGNATURE "\":")});
        rest = abp_span_after(rest, start + signature->length);
    }
    abp_hash_add(&hash, rest);
    return abp_hash_finish(&hash);
}

abp_digest abp_terminal_commitment(const abp_json *root)
{
    /* In canonical order. */
    static const char *const components[] = {
        ABP_M_AUTHORITY_PROOF_REFERENCES,
        ABP_M_CHECKPOINT_HISTORY_COMMITMENT,
        ABP_M_COMPATIBILITY_REFERENCE,
        ABP_M_RESULT_CLASSIFICATION_CEILING,
        ABP_M_RESULT_DIGEST,
        ABP_M_TASK_IDENTITY,
        ABP_M_TERMINAL_STATE,
    };
    abp_hash hash;
    abp_hash_start(&hash, ABP_DOMAIN_ENVELOPE);
    for (size_t i = 0; i < ABP_COUNT(components); i++) {
        const abp_json *own = abp_json_get(root, components[i]);
        abp_hash_add(&hash, abp_span_of(i ? ",\"" : "{\""));
        abp_hash_add(&hash, abp_span_of(components[i]));
        abp_hash_add(&hash, abp_span_of("\":"));
        abp_hash_add(&hash, abp_json_source(root, own ? own : in_receipt(root, components[i])));
    }
    abp_hash_add(&hash, abp_span_of("}"));
    return abp_hash_finish(&hash);
}

/* ---- The receipt's own evidence ---- */

static bool check_signed_for(abp_pass *pass, const abp_json *root, const abp_json *entry)
{
    abp_digest digest = abp_envelope_digest(root);
    return abp_signature_check_for(pass, entry, "federation-envelope") &&
           (!abp_signature_is_stale(entry, &digest) ||
            abp_deny_at(pass, ABP_DIGEST_MISMATCH, entry,
                        "the signature is genuine, but the envelope is not the one it signed"));
}

const abp_key *abp_envelope_authenticate(abp_pass *pass, const abp_json *root, const abp_keys *keys)
{
    pass->stage = ABP_STAGE_SIGNATURES;
    const abp_json *entry = abp_envelope_signature(root);
    const abp_json *declared = in_receipt(root, ABP_M_TERMINAL_COMMITMENT);
    abp_digest commitment = abp_terminal_commitment(root);
    const abp_key *key = abp_signature_verify(pass, entry, keys);
    if (!key || !check_signed_for(pass, root, entry)) {
        abp_within(pass, ABP_M_SIGNATURE);
    } else if (!abp_span_equal(abp_json_text(declared), abp_digest_span(&commitment))) {
        abp_deny_at(pass, ABP_DIGEST_MISMATCH, declared,
                    "the outcome in the envelope does not have this commitment");
        abp_within(pass, ABP_M_TERMINAL_COMMITMENT);
    } else {
        return key;
    }
    abp_within(pass, ABP_M_EVIDENCE_RECEIPT);
    return NULL;
}
