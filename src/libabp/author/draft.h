/*
 * The inside of a draft: a text that a person typed, on its way to sealed bytes. Steps derive
 * `root` from what was read, and a fault in it is still told at its place in the text.
 */
#ifndef ABP_AUTHOR_DRAFT_H
#define ABP_AUTHOR_DRAFT_H

#include "author/made.h"

struct abp_draft {
    abp_arena arena;
    abp_text source;
    const abp_json *typed;
    const abp_json *root;
    bool has_source; /* a step has given it the files of its source */
    bool has_lost;   /* something that was typed is left out */
};

/* Decodes and parses a typed text in the pass's arena. NULL with the pass stopped. */
const abp_json *abp_typed_value(abp_pass *pass, const abp_limits *limits, abp_text *source);

/* Adds the error that `what` is so, and that the source is needed. Returns ABP_BAD_ARGUMENT. */
abp_status abp_refuse_sourceless(abp_result *result, abp_pass *pass, const char *input,
                                 const char *what, const char *otherwise);

#endif
