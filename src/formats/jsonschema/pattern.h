/* ECMAScript regular expressions in Unicode mode (ECMA-262 §22.2), run by PCRE2 within a budget. */
#ifndef ABP_FORMATS_JSONSCHEMA_PATTERN_H
#define ABP_FORMATS_JSONSCHEMA_PATTERN_H

#include "formats/jsonschema/translate.h"

typedef struct js_matcher js_matcher;
typedef struct js_pattern js_pattern;

typedef enum js_match {
    JS_NO_MATCH,
    JS_MATCH,
    JS_OVER_BUDGET,
    JS_UNSUPPORTED, /* good ECMAScript that PCRE2 cannot run, such as (?<=a+) or (?:(a)|b)+\1 */
} js_match;

/* What patterns share. It and they live in the arena; NULL when that runs out. */
js_matcher *js_matcher_new(abp_arena *arena);

/* Checks and borrows `source`. NULL if `translation` has a fault, or when the arena runs out. */
js_pattern *js_pattern_read(js_matcher *matcher, abp_span source, js_translation *translation);

/*
 * Searches UTF-8 `text`, and takes the steps that it makes off `budget`. The first search compiles
 * the pattern into the arena, and pays for that too.
 */
js_match js_pattern_search(js_pattern *pattern, abp_span text, int64_t *budget);

#endif
