/* Finding a dataset's blueprint, without leaving the project that the dataset is in. */
#ifndef ABP_FORMATS_PIXIECORE_PROJECT_H
#define ABP_FORMATS_PIXIECORE_PROJECT_H

#include "formats/pixiecore/source.h"

/* Symbolic links are resolved in all three. */
typedef struct pixiecore_paths {
    const char *dataset;              /* from the working directory */
    const char *blueprint;            /* likewise */
    const char *blueprint_in_project; /* from the nearest directory with a package.json */
} pixiecore_paths;

bool pixiecore_locate(pixiecore_job *job, const pixiecore_source *dataset, pixiecore_paths *paths);

#endif
