/*
 * The federation TaskEnvelope (protocol §11). It declares no digest of its own: only the signature
 * in its receipt, if it has one, ties its members together.
 */
#ifndef ABP_ARTIFACT_ENVELOPE_H
#define ABP_ARTIFACT_ENVELOPE_H

#include "artifact/signature.h"
#include "json/parse.h"

/* The protocol's decode: bytes, structure, portability. The rest take a root that has passed it. */
bool abp_envelope_decode(abp_pass *pass, abp_span text, const abp_limits *limits,
                         abp_document *document);

/* The receipt's signature entry, or NULL if the task has not ended. */
const abp_json *abp_envelope_signature(const abp_json *root);

/* What a receipt signs: the whole envelope but for that signature. */
abp_digest abp_envelope_digest(const abp_json *root);

/* The digest of the seven components on which all receipts for a task must agree. */
abp_digest abp_terminal_commitment(const abp_json *root);

/*
 * For an envelope with a receipt: the signature, its purpose, the digest that it names and the
 * terminal commitment. Returns the key that signed, or NULL with a denial.
 */
const abp_key *abp_envelope_authenticate(abp_pass *pass, const abp_json *root,
                                         const abp_keys *keys);

#endif
