/* Procedure verification (protocol §8): whether a run is made of what its deployment declares. */
#ifndef ABP_RECONCILE_PROCEDURE_H
#define ABP_RECONCILE_PROCEDURE_H

#include "reconcile/composition.h"

/* A procedure that has passed. It lives as long as the deployment, the inputs and the arena. */
typedef struct abp_procedure {
    const abp_json *inputs;
    abp_declaration declared;
    abp_buffer edges; /* of abp_edge */
} abp_procedure;

/*
 * `deployment` has passed its structure, portability and digest, and `inputs` should have the shape
 * of the rule `procedure-inputs`. The offset of a denial lies in the deployment.
 */
bool abp_procedure_verify(abp_pass *pass, const abp_sealed *deployment, const abp_json *inputs,
                          abp_procedure *procedure);

/* For the rule `host-documents`. */
abp_check abp_check_document_count;

/* The member of its composition that is retired, or that leads to one which is; or NULL. */
const abp_json *abp_retired_member(const abp_procedure *procedure);

#endif
