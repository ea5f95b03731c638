/* The drafts that an author starts from. Each seals as it stands, and permits very little. */
#ifndef ABP_AUTHOR_STARTER_H
#define ABP_AUTHOR_STARTER_H

#include "result/result.h"

/* Its members are in reading order, and its dates are `timestamp`. NULL when out of memory. */
const abp_json *abp_starter_draft(abp_arena *arena, const abp_sealed_kind *kind,
                                  const char *timestamp);

/* Stands where a deployment needs a digest that only its host can know. */
#define ABP_STAND_IN_DIGEST "sha-256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"

/* A starter in which the members of `own` take the place of its own. Objects keep their order. */
const abp_json *abp_starter_with(abp_arena *arena, const abp_json *starter, const abp_json *own);

/* Lays out a draft for people as the result's output. It may be NULL once memory has run out. */
void abp_output_draft(abp_result *result, abp_arena *arena, const abp_json *draft);

/* Writes a member with the highest word of an ordered rule. */
void abp_put_highest(abp_buffer *out, const char *member, abp_rule_id order);

/* What is NULL or ABP_NO_SPAN here, and every other trait, is written as the most cautious. */
typedef struct abp_capability {
    abp_span name;
    const char *kind;
    const char *approval;
    abp_span arguments; /* these two are the texts of schemas */
    abp_span results;
} abp_capability;

void abp_put_capability(abp_buffer *out, const abp_capability *c);

/* The value of a deployment's blueprint_release. */
void abp_put_release(abp_buffer *out, const abp_evidence *bound);

/* The member `extensions`, with a title and a summary to fill in, and one more if it is named. */
void abp_put_blank_extensions(abp_buffer *out, const char *name, abp_span body);

#endif
