/* A variable's `validation`: a POSIX extended expression that its whole value must fit. */
#ifndef ABP_FORMATS_SEIHOU_PATTERN_H
#define ABP_FORMATS_SEIHOU_PATTERN_H

#include "formats/jsonschema/pattern.h"

/*
 * Writes it in ECMAScript's syntax, since that matcher has a budget and regexec() has none.
 * ABP_NO_SPAN if it is malformed in a way that the result would not show.
 */
abp_span seihou_translate_pattern(abp_arena *arena, abp_span pattern);

#endif
