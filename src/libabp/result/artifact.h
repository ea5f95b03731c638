/* The inside of an open artifact: its own copy of the bytes, and of what verifying them found. */
#ifndef ABP_RESULT_ARTIFACT_H
#define ABP_RESULT_ARTIFACT_H

#include "artifact/negotiation.h"
#include "result/result.h"

struct abp_artifact {
    abp_arena arena;
    abp_document document;
    abp_evidence evidence;
    abp_negotiation negotiation;
    bool is_derived; /* the caller's bytes were not these, but CBOR or a Task */
    const char *name;
    bool is_former;       /* it serves only as the old side of a comparison */
    abp_finding distrust; /* of a former one: its first shortfall, in constant text, if any */
};

static inline bool abp_is_open_blueprint(const abp_artifact *artifact)
{
    return artifact && artifact->evidence.kind == ABP_BLUEPRINT && !artifact->is_former;
}

/*
 * Fills an artifact from a document that has been verified. Its text is kept as it is, and must lie
 * in the artifact's arena. False when that runs out.
 */
bool abp_artifact_keep(abp_artifact *artifact, const abp_document *verified,
                       const abp_negotiation *negotiation, const abp_evidence *evidence);

/* Whether it is one that abp defines, and that the host has not registered otherwise. */
bool abp_is_own_extension(const abp_json *root, const abp_extension *extension);

/* Warns of what a valid artifact has that a reader would not expect. The result has its signers. */
void abp_add_warnings(abp_result *result, const abp_json *root, const abp_negotiation *negotiation);

#endif
