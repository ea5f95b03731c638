/*
 * Every independent fault of a draft. A verifier stops at the first, as the protocol demands; an
 * author wants them all at once.
 */
#ifndef ABP_AUTHOR_FAULTS_H
#define ABP_AUTHOR_FAULTS_H

#include "artifact/sealed.h"

enum { ABP_MAX_FAULTS = 100 };

typedef struct abp_faults {
    abp_denial *items; /* by rising offset into the document as it was typed */
    size_t count;
    bool more; /* the search stopped at ABP_MAX_FAULTS */
} abp_faults;

/*
 * After abp_seal_draft() has denied `draft`: that denial, and the others. A schema, an assertion, a
 * signature and the shape of `extensions` give one each. Rules that join several members are
 * applied only when all members have passed. `typed` is `draft`, or the document that it was
 * derived from. Check the arena before believing the list.
 */
abp_faults abp_draft_faults(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *draft,
                            const abp_json *typed);

#endif
