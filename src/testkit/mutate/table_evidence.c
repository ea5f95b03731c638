/* Mutations of the digest, and of the members that it does not cover. */
#include "testkit/mutate/mutation.h"

/* Well formed, and made by no key: decoding verifies no signature. */
#define ENTRY(id)                                                                                  \
    "{'protected':{'alg':'Ed25519','b64':false,'crit':['b64'],'kid':'" id "'},"                    \
    "'signature':'" SIXTY_FOUR_BYTES "','signed_attributes':{'algorithm':'Ed25519',"               \
    "'content_digest':'<digest>','created_at':'2026-01-01T00:00:00Z','key_id':'" id "',"           \
    "'purpose':'<kind>'}}"
#define SIXTY_FOUR_BYTES                                                                           \
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"

/* The form is an edit of the only entry, or of one of its parts. */
#define IN_ENTRY .frame = "/signatures=[" ENTRY("a") "];/signatures/0^", .subject = "'signatures',0"
#define IN_PART(name)                                                                              \
    .frame = "/signatures=[" ENTRY("a") "];/signatures/0/" name "^",                               \
    .subject = "'signatures',0,'" name "'"

const mutation mutate_evidence[] = {
    {"digest/new-release", ABP_NO_CODE, .is_endless = true, MUTATE_FORMS("<release>=<serial>")},
    {"digest/new-release-unsealed", ABP_DIGEST_MISMATCH, MUTATE_TAMPER, .is_endless = true,
     MUTATE_FORMS("<release>=<serial>")},
    {"digest/of-other-content", ABP_DIGEST_MISMATCH, .is_endless = true,
     MUTATE_FORMS("/<own digest>='<digest>'")},
    {"digest/covers-inner-evidence", ABP_NO_CODE, .frame = MUTATE_BODY,
     MUTATE_FORMS("{'attestations':[1],'<own digest>':1,'signatures':1}")},
    {"digest/encoding", ABP_DIGEST_ENCODING_INVALID, MUTATE_AT(TAGGED_DIGEST), .frame = "='^'",
     MUTATE_FORMS("", "(43*A)", "<text>=", "<text>A", "<text>\\n", "sha-256:(42*A)",
                  "sha-256:(42*A)B", "sha-256:+(42*A)", "sha-256:(64*0)")},
    {"digest/algorithm", ABP_DIGEST_ALGORITHM_UNSUPPORTED, MUTATE_AT(TAGGED_DIGEST),
     .frame = "='^'", MUTATE_FORMS("sha-512:(86*A)", "SHA-256:(43*A)", "sha256:(43*A)", " <text>")},

    {"attestation/none", ABP_NO_CODE, MUTATE_FORMS("/attestations=[]")},
    {"attestation/any", ABP_ATTESTATION_MALFORMED, .subject = "'attestations'",
     MUTATE_FORMS("/attestations=[{}]")},

    {"signature/outside-the-digest", ABP_NO_CODE,
     MUTATE_FORMS("/signatures", "/signatures=[]", "/signatures=[(16*" ENTRY("a<n>") ",)]")},
    {"signature/older-algorithm-name", ABP_NO_CODE, IN_PART("protected"),
     MUTATE_FORMS("/alg='EdDSA'")},
    {"signature/too-many", ABP_INVALID_CARDINALITY, .subject = "'signatures'",
     MUTATE_FORMS("/signatures=[(17*" ENTRY("a<n>") ",)]")},
    {"signature/same-signer", ABP_INVALID_CONSTRAINT, .subject = "'signatures'",
     MUTATE_FORMS("/signatures=[(2*" ENTRY("a") ",)]")},
    {"signature/entry", ABP_SIGNATURE_MALFORMED, IN_ENTRY,
     MUTATE_FORMS("=null", "/signature", "/header={}", "/protected/kid='b'")},
    {"signature/header", ABP_SIGNATURE_MALFORMED, IN_PART("protected"),
     MUTATE_FORMS("/b64=true", "/crit=[]", "/crit", "/kid=''", "/jwk={}", "/alg=null")},
    {"signature/header-algorithm", ABP_SIGNATURE_ALGORITHM_UNSUPPORTED, IN_PART("protected"),
     MUTATE_FORMS("/alg='none'", "/alg='HS256'", "/alg='ed25519'")},
    {"signature/attributes", ABP_SIGNATURE_MALFORMED, IN_PART("signed_attributes"),
     MUTATE_FORMS("/purpose='other'", "/created_at='now'", "/content_digest='md5:a'",
                  "/expires=1")},
    {"signature/signed-algorithm", ABP_SIGNATURE_ALGORITHM_UNSUPPORTED,
     IN_PART("signed_attributes"), MUTATE_FORMS("/algorithm='EdDSA'")},
    {"signature/bytes", ABP_SIGNATURE_MALFORMED, IN_PART("signature"),
     MUTATE_FORMS("='(85*A)'", "='(86*A)=='", "='(85*A)B'", "='/(85*A)'", "=null")},
    {"signature/other-purpose", ABP_INVALID_CONSTRAINT, IN_ENTRY,
     MUTATE_FORMS("/signed_attributes/purpose='<other kind>'")},
    {"signature/address-as-key-id", ABP_FORBIDDEN_PORTABLE_VALUE,
     MUTATE_FORMS("/signatures=[" ENTRY("https://a") "]")},
    {0},
};
