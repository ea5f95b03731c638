/* The way out of a syntax error, which libfyaml's messages do not give. */
#ifndef ABP_FORMATS_YAML_ADVICE_H
#define ABP_FORMATS_YAML_ADVICE_H

#include "base/span.h"

#define YAML_OUTDENTED                                                                             \
    "this line is part of a value, so it must be indented with spaces, further than that "         \
    "value's key and as far as a block's first line"

/* What to try, for one of libfyaml's messages and the line that it is about. */
const char *yaml_advice(const char *problem, abp_span line);

#endif
