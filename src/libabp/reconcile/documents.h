/* The host's documents that a procedure commits to: configurations, enrollments and the like. */
#ifndef ABP_RECONCILE_DOCUMENTS_H
#define ABP_RECONCILE_DOCUMENTS_H

#include "reconcile/declaration.h"

/* What is known of each document, so that one which many instances share is read only once. */
typedef struct abp_documents {
    abp_index by_digest;
    struct abp_document_state *states; /* in the order of the index */
} abp_documents;

/* `supplied` is an object from digest to document, or NULL. False when out of memory. */
bool abp_documents_open(abp_arena *arena, const abp_json *supplied, abp_documents *documents);

/* The offset of a denial is that of the commitment, in the deployment. */
bool abp_documents_check(abp_pass *pass, const abp_documents *documents,
                         const abp_declaration *declared);

bool abp_commits_to_documents(const abp_json *instance);

#endif
