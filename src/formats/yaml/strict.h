/* What libfyaml lets pass and npm's yaml does not. */
#ifndef ABP_FORMATS_YAML_STRICT_H
#define ABP_FORMATS_YAML_STRICT_H

#include "formats/yaml/yaml.h"

/* For a text that libfyaml has read. `mended` is what yaml_mend() made of it. */
bool yaml_check_strictly(abp_span text, abp_span mended, yaml_fault *fault);

#endif
