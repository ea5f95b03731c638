/* PixieCore's version policy: which change to a blueprint needs which new version. */
#ifndef ABP_FORMATS_PIXIECORE_POLICY_H
#define ABP_FORMATS_PIXIECORE_POLICY_H

#include "formats/pixiecore/source.h"

/* In rising order, so a change is allowed if the bump made is at least the one needed. */
typedef enum pixiecore_bump {
    PIXIECORE_LOWERED = -1,
    PIXIECORE_NO_BUMP,
    PIXIECORE_ANY_BUMP, /* of the second or third number */
    PIXIECORE_MAJOR_BUMP,
} pixiecore_bump;

/*
 * The bump that the change between two blueprints' roots needs. `field` becomes the first field
 * that calls for it, or ABP_NO_SPAN. Check the arena before believing the answer.
 */
pixiecore_bump pixiecore_bump_needed(abp_arena *arena, const abp_json *before,
                                     const abp_json *after, abp_span *field);

/* The bump between two versions; PIXIECORE_NO_BUMP if either is not well formed. */
pixiecore_bump pixiecore_bump_made(abp_span before, abp_span after);

/* A file at the base and now. Where it does not exist, the path is NULL. */
typedef struct pixiecore_change {
    const char *old_path;
    abp_span old_bytes;
    const char *new_path;
    abp_span new_bytes;
    bool may_remove;   /* the package's own major version has risen */
    const char *doubt; /* why `old_bytes` may not be what the file held; or NULL */
} pixiecore_change;

/* Adds the change's faults to the job. Returns whether either side is a blueprint. */
bool pixiecore_check_change(pixiecore_job *job, const pixiecore_change *change);

/*
 * Checks each YAML file under `directory` that differs from the Git revision `base`; or, if that is
 * NULL, each tracked one as new. `checked` counts the blueprints among them.
 */
bool pixiecore_check_work_tree(pixiecore_job *job, const char *directory, const char *base,
                               size_t *checked);

#endif
