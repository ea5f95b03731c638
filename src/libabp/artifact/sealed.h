/*
 * What blueprints and deployments have in common: each carries its own digest, which covers every
 * root member but itself, the signatures and the attestations.
 *
 * The stages are separate functions, because reconcile runs them in another order than decoding.
 * Each sets the pass's stage, and takes the root of a canonical document.
 */
#ifndef ABP_ARTIFACT_SEALED_H
#define ABP_ARTIFACT_SEALED_H

#include "crypto/digest.h"
#include "grammar/walk.h"
#include "json/parse.h"

typedef struct abp_sealed_kind {
    const char *name; /* also the purpose of its signatures */
    abp_rule_id rule;
    const abp_binding *const *bindings;
    const char *digest_member;
    abp_domain domain;
    const char *const *lenient_members; /* those that the portability scan reads leniently */
} abp_sealed_kind;

extern const abp_sealed_kind abp_blueprint;
extern const abp_sealed_kind abp_deployment;

/* `kind` is ABP_BLUEPRINT or ABP_DEPLOYMENT. */
static inline const abp_sealed_kind *abp_sealed_kind_of(abp_kind kind)
{
    return kind == ABP_BLUEPRINT ? &abp_blueprint : &abp_deployment;
}

static inline const char *abp_kind_name(abp_kind kind)
{
    return kind == ABP_ENVELOPE ? "envelope" : abp_sealed_kind_of(kind)->name;
}

/* A decoded artifact. It lives as long as its text and the pass's arena. */
typedef struct abp_sealed {
    const abp_sealed_kind *kind;
    abp_document document;
    abp_digest digest; /* empty until the digest stage has passed */
} abp_sealed;

/* The string that says whether a deployment is a draft, active or retired. */
static inline const abp_json *abp_lifecycle_state(const abp_sealed *deployment)
{
    return abp_json_get(abp_json_get(deployment->document.root, ABP_M_LIFECYCLE), ABP_M_STATE);
}

static inline bool abp_is_retired(const abp_sealed *deployment)
{
    return abp_json_text_is(abp_lifecycle_state(deployment), "retired");
}

/* The port that an assertion gives a schema; NULL for any other kind of assertion. */
static inline const abp_json *abp_asserted_port(const abp_json *assertion)
{
    return abp_json_get(assertion, ABP_M_SCHEMA) ? abp_json_get(assertion, ABP_M_PORT) : NULL;
}

/* The protocol's decode: bytes, structure, portability, digest. */
bool abp_sealed_decode(abp_pass *pass, const abp_sealed_kind *kind, abp_span text,
                       const abp_limits *limits, abp_sealed *sealed);

bool abp_check_structure(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *root);

/* `spared`, which may be NULL, says which critical extension bodies are not scanned. */
bool abp_check_portability(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *root,
                           bool (*spared)(const abp_json *body));

/* Compares the declared digest with the recomputed one, which it gives only if they match. */
bool abp_check_content(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *root,
                       abp_digest *digest);

/* The digest of a canonical object's covered members, hashed where they lie. */
abp_digest abp_content_digest(const abp_sealed_kind *kind, const abp_json *root);

bool abp_is_evidence_member(const abp_sealed_kind *kind, abp_span name);
bool abp_is_covered_member(const abp_sealed_kind *kind, abp_span name);

/* For the two tables of bindings. */
bool abp_check_core_fields(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *fields);
abp_check abp_check_attestations;

#endif
