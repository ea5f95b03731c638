/* What the public calls that make an artifact share. */
#ifndef ABP_AUTHOR_MADE_H
#define ABP_AUTHOR_MADE_H

#include "abp/author.h"
#include "verify/verify.h"

/* Why these arguments cannot be sealed or signed, or NULL. `place` is for what is made. */
const char *abp_making_fault(abp_kind kind, abp_span bytes, const void *place);

/* Why this is no timestamp, or NULL. */
const char *abp_created_at_fault(const char *created_at);

/* Begins a call that makes `*artifact`, unless there is a `fault`. After false it is
 * ABP_BAD_ARGUMENT. */
static inline bool abp_making_begin(abp_verifier *verifier, const char *fault, abp_result *result,
                                    abp_artifact **artifact)
{
    if (artifact)
        *artifact = NULL;
    if (!abp_verifier_begin(verifier, result))
        return false;
    if (fault)
        abp_result_refuse(result, fault);
    return !fault;
}

/* An artifact that has decoded, and was derived from the document `original` of the text `source`.
 */
typedef struct abp_made {
    abp_text source;
    const abp_json *original;
    abp_sealed sealed;
    abp_span new_signer; /* or ABP_NO_SPAN */
} abp_made;

/* Verifies it into `*artifact`, and places any denial in the source. Then finish, and hand over. */
abp_status abp_open_made(abp_verifier *verifier, const abp_made *made, abp_result *result,
                         abp_artifact **artifact);

#define ABP_STALE "was made for other content"

/* The warning about a signature entry that is left out. `why` follows "which". */
abp_finding abp_dropped_signature(abp_arena *arena, const abp_json *entry, const char *why);

#endif
