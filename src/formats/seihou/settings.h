/* The user's own Seihou settings: where they are, and the values that they give variables. */
#ifndef ABP_FORMATS_SEIHOU_SETTINGS_H
#define ABP_FORMATS_SEIHOU_SETTINGS_H

#include "formats/seihou/seihou.h"

/* The project's, the namespace's, the context's and the global one, strongest first. */
enum { SEIHOU_LAYERS = 4 };

typedef struct seihou_layer {
    const char *file;
    abp_index values; /* for abp_json_lookup(); empty if there is no such file */
} seihou_layer;

/* NULL if the environment names no home. */
const char *seihou_config_directory(abp_arena *arena);

bool seihou_read_layers(seihou_report *report, seihou_blueprint *blueprint,
                        const seihou_inputs *inputs, seihou_layer layers[SEIHOU_LAYERS]);

#define SEIHOU_VAR "SEIHOU_VAR_"

/* What follows SEIHOU_VAR in the name of the environment variable that gives `name` a value. */
const char *seihou_environment_suffix(abp_arena *arena, abp_span name);

/* Warns of what the inputs, the environment and the layers say in vain. */
void seihou_find_slips(seihou_report *report, const seihou_blueprint *blueprint,
                       const seihou_inputs *inputs, const seihou_layer layers[SEIHOU_LAYERS]);

#endif
