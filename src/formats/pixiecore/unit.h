/* A blueprint's unit: the directory that holds it, its evaluation dataset and its contract test. */
#ifndef ABP_FORMATS_PIXIECORE_UNIT_H
#define ABP_FORMATS_PIXIECORE_UNIT_H

#include "formats/pixiecore/blueprint.h"

#define PIXIECORE_PACKAGE "@pixieworks/pixiecore"
#define PIXIECORE_DATASET_SCHEMA "pixiecore.blueprint-eval-dataset/v1"
#define PIXIECORE_OPERATIONS                                                                       \
    "extractor|classifier|summarizer|validator|verifier|converter|translator|router"

/* The name of `directory`; NULL, after a fault, if that is no name for a unit. */
const char *pixiecore_unit_name(pixiecore_job *job, const char *directory);

bool pixiecore_load_dataset(pixiecore_job *job, const char *path, abp_span bytes,
                            pixiecore_source *dataset);

/* Whether the dataset pins the blueprint's version, or pins none. */
bool pixiecore_check_pin(pixiecore_job *job, const pixiecore_source *dataset,
                         const pixiecore_blueprint *blueprint);

/* These two write their JSON result to `out`. `blueprint` is set once that has been loaded. */
bool pixiecore_test_unit(pixiecore_job *job, const char *directory, pixiecore_blueprint *blueprint,
                         abp_buffer *out);
bool pixiecore_play(pixiecore_job *job, const char *dataset_path, const char *case_id, bool strict,
                    abp_buffer *out);

/*
 * Makes `directory`, which must not exist, as a unit that passes pixiecore_test_unit(). `operation`
 * is one of PIXIECORE_OPERATIONS; a NULL `title` is made from the directory's name.
 */
bool pixiecore_create_unit(pixiecore_job *job, const char *directory, const char *operation,
                           const char *title);

#endif
