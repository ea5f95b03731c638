/* The deployments that a procedure is composed of. Each is checked once, however often shared. */
#ifndef ABP_RECONCILE_COMPOSITION_H
#define ABP_RECONCILE_COMPOSITION_H

#include "base/buffer.h"
#include "reconcile/documents.h"

typedef struct abp_edge {
    const abp_sealed *parent;
    const abp_json *member;
    const abp_sealed *child;
} abp_edge;

/*
 * `children` is an array of deployment texts, or NULL. Appends each abp_edge in preorder. The
 * offset of a denial is that of the root's member under which the fault lies.
 */
bool abp_composition_check(abp_pass *pass, const abp_declaration *root, const abp_json *children,
                           const abp_documents *documents, abp_buffer *edges);

#endif
