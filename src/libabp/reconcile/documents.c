#include "reconcile/documents.h"

#include "base/base64url.h"
#include "rules/instance.h"
#include "rules/version.h"
#include "json/canonical.h"

#define TYPE_PREFIX "agent-blueprint-protocol/procedure-"

enum { NONCE_SIZE = 32, MOST_COMMITMENTS = 3 };

typedef struct abp_document_state {
    bool has_its_digest;
    const abp_declaration *declared; /* whose roles `fits` speaks of */
    bool fits[ABP_MAX_ROLES];
} state;

typedef struct commitment {
    const abp_json *digest;
    const char *type;
    bool of_identity; /* so the role's schema and exact members apply */
} commitment;

static size_t commitments_of(const abp_json *instance, commitment found[MOST_COMMITMENTS])
{
    static const struct {
        const char *form;
        const char *member;
        const char *type;
    } kinds[] = {
        {"configuration", ABP_M_DIGEST, TYPE_PREFIX "configuration"},
        {"environment", ABP_M_DIGEST, TYPE_PREFIX "environment"},
        {"service", ABP_M_ENROLLMENT, TYPE_PREFIX "enrollment"},
        {"service", ABP_M_CONTRACT, TYPE_PREFIX "contract"},
    };
    const abp_json *identity = abp_json_get(instance, ABP_M_IDENTITY);
    const abp_json *principal =
        abp_json_get(abp_json_get(instance, ABP_M_PROVENANCE), ABP_M_PRINCIPAL);
    const abp_json *enrollment = abp_json_get(principal, ABP_M_ENROLLMENT);
    size_t count = 0;
    for (size_t i = 0; i < ABP_COUNT(kinds); i++)
        if (abp_json_text_is(abp_json_get(identity, ABP_M_FORM), kinds[i].form))
            found[count++] =
                (commitment){abp_json_get(identity, kinds[i].member), kinds[i].type, true};
    if (enrollment)
        found[count++] = (commitment){enrollment, TYPE_PREFIX "principal-enrollment", false};
    return count;
}

bool abp_commits_to_documents(const abp_json *instance)
{
    commitment found[MOST_COMMITMENTS];
    return commitments_of(instance, found) > 0;
}

bool abp_documents_open(abp_arena *arena, const abp_json *supplied, abp_documents *documents)
{
    documents->by_digest = abp_json_index(arena, supplied);
    documents->states = abp_arena_array(arena, abp_json_count(supplied), sizeof(state));
    return !arena->exhausted;
}

static bool is_nonce(abp_span text)
{
    bool hex = text.size == (size_t)2 * NONCE_SIZE;
    for (size_t i = 0; hex && i < text.size; i++)
        hex = abp_hex_value(text.data[i]) >= 0 && !abp_is_upper(text.data[i]);
    return hex || abp_base64url_spells(text, NONCE_SIZE);
}

static bool check_digest(abp_pass *pass, const abp_json *document, const abp_json *digest)
{
    if (document->type != ABP_JSON_OBJECT)
        return abp_deny_at(pass, ABP_INVALID_TYPE, digest, "the document is not an object") ||
               abp_within(pass, "document");
    /* A host file is read under wider limits than a document may have. */
    abp_span canonical;
    if (!abp_json_encode(pass, document, &abp_protocol_limits, &canonical))
        return abp_deny_at(pass, pass->denial.code, digest, "the document exceeds a decoder limit");
    if (!abp_require(pass, abp_json_text(abp_json_get(document, "type")).size > 0, digest,
                     "the document has no type"))
        return abp_within(pass, "type");
    if (!abp_require(pass, is_nonce(abp_json_text(abp_json_get(document, "nonce"))), digest,
                     "the document's nonce is not 32 bytes in lower-case hex or base64url"))
        return abp_within(pass, "nonce");
    abp_digest actual = abp_digest_of(ABP_NO_DOMAIN, canonical);
    return abp_span_equal(abp_digest_span(&actual), abp_json_text(digest)) ||
           abp_deny_at(pass, ABP_BINDING_INCOMPLETE, digest,
                       "the document that the host supplied under this digest has another");
}

static bool check_fit(abp_pass *pass, const abp_role *role, const abp_json *document,
                      const abp_json *digest)
{
    if (role->schema.root && !abp_instance_check(pass, &role->schema, document))
        return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, digest,
                           "the document does not fit the schema of the instance's role");
    ABP_JSON_EACH (name, abp_json_get(role->rule, ABP_M_EXACT)) {
        abp_span version = abp_json_text(abp_json_find(document, abp_json_text(name)));
        if (!abp_require(pass, abp_version_is_exact(version), digest,
                         "a member of the document that the role calls exact is no exact version"))
            return abp_within_span(pass, abp_json_text(name));
    }
    return true;
}

static bool check_commitment(abp_pass *pass, const abp_documents *documents,
                             const abp_declaration *declared, const abp_role *role,
                             const commitment *wanted)
{
    const abp_entry *entry = abp_index_find(&documents->by_digest, abp_json_text(wanted->digest));
    if (!entry)
        return abp_deny_at(pass, ABP_BINDING_INCOMPLETE, wanted->digest,
                           "the host supplied no document with this digest");
    const abp_json *document = entry->value;
    state *known = &documents->states[entry - documents->by_digest.entries];
    if (!known->has_its_digest && !check_digest(pass, document, wanted->digest))
        return false;
    if (known->declared != declared)
        *known = (state){.has_its_digest = true, .declared = declared};
    if (!abp_require(pass, abp_json_text_is(abp_json_get(document, "type"), wanted->type),
                     wanted->digest, "the document is of another type than this member needs"))
        return abp_within(pass, "type");
    bool *fits = &known->fits[role - declared->roles];
    if (!wanted->of_identity || *fits)
        return true;
    *fits = check_fit(pass, role, document, wanted->digest);
    return *fits;
}

bool abp_documents_check(abp_pass *pass, const abp_documents *documents,
                         const abp_declaration *declared)
{
    ABP_JSON_EACH (instance, declared->instances) {
        commitment wanted[MOST_COMMITMENTS];
        size_t count = commitments_of(instance, wanted);
        const abp_role *role = abp_role_of(declared, instance);
        for (size_t i = 0; i < count; i++)
            if (!check_commitment(pass, documents, declared, role, &wanted[i]))
                return abp_within_span(pass, abp_json_text(wanted[i].digest)) ||
                       abp_within(pass, ABP_M_DOCUMENTS);
    }
    return true;
}
