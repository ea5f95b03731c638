/* How a signature stands, and the words for that in each place where it is shown. */
#ifndef ABP_REPORT_SUMMARY_SIGNING_H
#define ABP_REPORT_SUMMARY_SIGNING_H

#include "report/page/page.h"
#include "result/evidence.h"

/* The gravest first. */
typedef enum abp_signing {
    ABP_SIGNED_OTHER,
    ABP_SIGNED_LAPSED,
    ABP_SIGNED_UNCHECKED,
    ABP_SIGNED_VERIFIED,
    ABP_SIGNED_BY_PRODUCER,
    ABP_NOT_SIGNED,
} abp_signing;

typedef struct abp_signing_words {
    const char *tag;    /* in an index */
    const char *glance; /* in a summary */
    const char *card;
    abp_style tone;
} abp_signing_words;

extern const abp_signing_words abp_signings[ABP_NOT_SIGNED + 1];

abp_signing abp_signing_of(const abp_signer *signer);

/* That of the gravest signature. */
abp_signing abp_gravest_signing(const abp_evidence *evidence);

#endif
