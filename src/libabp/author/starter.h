/* The drafts that an author starts from. Each seals as it stands, and permits very little. */
#ifndef ABP_AUTHOR_STARTER_H
#define ABP_AUTHOR_STARTER_H

#include "artifact/sealed.h"

/* Its members are in reading order, and its dates are `timestamp`. NULL when out of memory. */
const abp_json *abp_starter_draft(abp_arena *arena, const abp_sealed_kind *kind,
                                  const char *timestamp);

#endif
