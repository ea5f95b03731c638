/*
 * The main job: decode, negotiate, check signatures, and then judge what the caller demands. The
 * public calls here are these steps in a row; those of other folders put their own between.
 */
#ifndef ABP_VERIFY_VERIFY_H
#define ABP_VERIFY_VERIFY_H

#include "report/report.h"
#include "result/artifact.h"
#include "verify/verifier.h"

/* One artifact on its way. It lives as long as the caller's bytes and the verifier's work. */
typedef struct abp_inspection {
    abp_text source;
    bool explains;
    bool is_made;         /* by this call, so nothing is demanded of it */
    bool is_former;       /* it is being replaced, so only who vouches for it is judged */
    abp_finding distrust; /* why nobody does any more, if that is so */
    abp_span new_signer;  /* who has just signed it, and need not be among the keys */
    abp_sealed sealed;    /* its kind is NULL for an envelope */
    abp_negotiation negotiation;
} abp_inspection;

/* The caller's bytes, in the encoding that the verifier has for their kind. */
static inline abp_text abp_input_text(const abp_verifier *verifier, abp_kind kind,
                                      abp_text_role role, abp_span bytes)
{
    return (abp_text){bytes, role, kind, verifier->settings.encodings[kind], .input = NULL};
}

/* Turns CBOR or a Task into canonical JSON in the pass's arena. JSON stays as it is. */
bool abp_text_decode(abp_pass *pass, const abp_limits *limits, abp_text *source);

/* The decode stage alone, of a blueprint or a deployment in any encoding. It explains a denial. */
abp_status abp_decode_alone(abp_verifier *verifier, abp_text *source, abp_sealed *sealed,
                            abp_result *result);

/* Checks the arguments and begins a call that explains. After false it ends with ABP_BAD_ARGUMENT.
 */
bool abp_inspection_begin(abp_verifier *verifier, abp_kind kind, abp_span bytes, abp_result *result,
                          abp_inspection *inspection);

/* All the stages, and the demands. */
abp_status abp_inspect(abp_verifier *verifier, abp_inspection *inspection, abp_result *result);

/* The same on a copy, which lies in `*artifact`. End the call with abp_hand_over(). */
abp_status abp_inspect_copy(abp_verifier *verifier, abp_inspection *inspection, abp_result *result,
                            abp_artifact **artifact);

/* Explains a denial or adds the warnings, and finishes the result. */
abp_status abp_inspection_end(abp_verifier *verifier, const abp_inspection *inspection,
                              abp_status status, abp_result *result);

/* Returns `status`. Unless that is ABP_OK, the artifact that the call has made is withdrawn. */
abp_status abp_hand_over(abp_status status, abp_artifact **artifact);

#endif
