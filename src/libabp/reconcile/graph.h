/* Finding a cycle among named values, in time linear in their references. */
#ifndef ABP_RECONCILE_GRAPH_H
#define ABP_RECONCILE_GRAPH_H

#include "json/value.h"

/*
 * Each value in the sorted index `nodes` lists its references in the member `list`. A reference is
 * the name of a node: the item itself, or with a `key` that member of it. Denies a cycle with
 * invalid_constraint. Recursion is as deep as there are nodes.
 */
bool abp_check_acyclic(abp_pass *pass, const abp_index *nodes, const char *list, const char *key);

#endif
