/* Keys as the runner contract lists them, [{"key_id", "key"}]: the rule `host-key`. */
#ifndef ABP_KEYS_LIST_H
#define ABP_KEYS_LIST_H

#include "keys/ring.h"

/* What the rule cannot say; bind it as `after`. */
abp_check abp_check_listed_key;

/* Adds a key for each item of a list that has passed, or is NULL. */
void abp_add_listed_keys(const abp_json *list, abp_key_ring *ring);

#endif
