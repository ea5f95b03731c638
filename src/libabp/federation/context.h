/* A receiving context as users give it: checked strictly, so that no slip skips a comparison. */
#ifndef ABP_FEDERATION_CONTEXT_H
#define ABP_FEDERATION_CONTEXT_H

#include "base/buffer.h"
#include "grammar/walk.h"

abp_check abp_context_check;

/* Appends an abp_key for each item of one of a checked context's key lists, which may be NULL. */
void abp_context_add_keys(const abp_json *list, abp_buffer *keys);

#endif
