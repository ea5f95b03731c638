/* Keys in base64, bare or between the lines of PEM (RFC 7468), however their text has travelled. */
#ifndef ABP_KEYS_ARMOUR_H
#define ABP_KEYS_ARMOUR_H

#include "base/arena.h"

typedef struct abp_pem_block {
    abp_span label;
    abp_span body; /* ABP_NO_SPAN if the block has no end */
} abp_pem_block;

/* Takes the next block, and all before it, off `text`. False if there is none. */
bool abp_pem_next(abp_span *text, abp_pem_block *block);

/*
 * Decodes either alphabet. White space is passed over, and so is the \n that a line break becomes
 * in a variable. ABP_NO_SPAN if it is not base64, or memory ran out.
 */
abp_span abp_armour_decode(abp_arena *arena, abp_span text);

#endif
