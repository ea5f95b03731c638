/* Telling from its bytes what a file holds, and so whether a command could write it again. */
#ifndef ABP_CLI_OUTPUT_CONTENT_H
#define ABP_CLI_OUTPUT_CONTENT_H

#include "artifact/sealed.h"

typedef enum output_origin {
    OUTPUT_NOTHING,  /* the file is empty, or as good as that */
    OUTPUT_DERIVED,  /* a command writes this from other files */
    OUTPUT_DRAFT,    /* a blueprint or a deployment, laid out for editing */
    OUTPUT_ORIGINAL, /* anything else, of which this may be the only copy */
} output_origin;

typedef struct output_content {
    const char *name; /* such as "a private key"; two files of one sort have the same */
    output_origin origin;
    const abp_json *root; /* of a blueprint or a deployment, as these two are */
    abp_digest digest;    /* that of its content */
    abp_span declared;    /* and the one that it declares, if any */
} output_content;

/* `bytes` may be only the start of the file. */
output_content output_content_of(abp_arena *arena, abp_span bytes);

#endif
