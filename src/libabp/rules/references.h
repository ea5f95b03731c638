/* The $ref graph of a bounded schema. */
#ifndef ABP_RULES_REFERENCES_H
#define ABP_RULES_REFERENCES_H

#include "rules/schema.h"

/*
 * Fills schema->targets from the $ref members of a schema whose keywords have passed. Every
 * reference must land on a schema, and none that evaluation can reach may lead back to itself.
 */
bool abp_references_resolve(abp_pass *pass, abp_schema *schema, const abp_json *const *references,
                            size_t count);

#endif
