/* Making one labelled input, and writing it as a line of JSON or as a file. */
#ifndef ABP_TESTKIT_MUTATE_CASE_H
#define ABP_TESTKIT_MUTATE_CASE_H

#include "crypto/digest.h"
#include "testkit/mutate/mutation.h"
#include "testkit/mutate/template.h"

typedef struct mutate_case {
    const char *id;
    abp_span bytes;
    abp_code code;     /* ABP_NO_CODE if the bytes are valid */
    abp_span subject;  /* if they are not: a JSON array */
    abp_digest digest; /* if they are */
} mutate_case;

/*
 * Fills in all but the id. False if memory ran out, or if the row's verdict would not hold: the
 * artifact is so near a limit that the change passes it, or a tampering changes nothing.
 */
bool mutate_make(abp_arena *arena, const mutation *row, const char *form,
                 const mutate_target *target, mutate_case *made);

/* Writes its bytes to a new file, and replaces none. Returns 0 or an errno value. */
int mutate_store(abp_arena *arena, const char *directory, const mutate_case *made,
                 const char **path);

void mutate_put_case(abp_buffer *out, const mutate_case *made);

#endif
