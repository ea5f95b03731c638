/* A dataset's cases, run against its blueprint by whoever calls a model. */
#ifndef ABP_FORMATS_PIXIECORE_EVALUATION_H
#define ABP_FORMATS_PIXIECORE_EVALUATION_H

#include "formats/pixiecore/blueprint.h"
#include "formats/pixiecore/project.h"

/* A line of responses has room for the largest response with every byte escaped. */
enum { PIXIECORE_MAX_LINE = 8 * PIXIECORE_MAX_BYTES };

typedef struct pixiecore_evaluation {
    pixiecore_source dataset;
    const abp_json *cases;
    pixiecore_paths paths;
    pixiecore_blueprint blueprint;
    const abp_json *later_rule; /* a member of the output schema from after draft-07, or NULL */
    bool strict;                /* as for pixiecore_bind() */
} pixiecore_evaluation;

/* Loads a dataset whose ids differ, and the blueprint that it names and pins. */
bool pixiecore_open_evaluation(pixiecore_job *job, const char *path, bool strict,
                               pixiecore_evaluation *evaluation);

/* The rest may each have a job, and an arena, of their own. `item` is one of the cases. */

/* Writes {"id":...,"messages":[...]}. */
bool pixiecore_put_request(pixiecore_job *job, const pixiecore_evaluation *evaluation,
                           const abp_json *item, abp_buffer *out);

typedef struct pixiecore_answer {
    const char *path; /* of the file of responses */
    size_t line;
    abp_span id;
    abp_span response;
} pixiecore_answer;

/* Reads {"id":...,"response":...} into an answer that has its place. A fault is no verdict. */
bool pixiecore_read_answer(pixiecore_job *job, abp_span text, pixiecore_answer *answer);

/* Whether the case passes. An answer whose `response` is ABP_NO_SPAN is a missing one. */
bool pixiecore_score(pixiecore_job *job, const pixiecore_evaluation *evaluation,
                     const abp_json *item, const pixiecore_answer *answer);

#endif
