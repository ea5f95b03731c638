/* ECMAScript regular expressions in Unicode mode (ECMA-262 §22.2), run by PCRE2 within a budget. */
#ifndef ABP_FORMATS_JSONSCHEMA_PATTERN_H
#define ABP_FORMATS_JSONSCHEMA_PATTERN_H

#include "base/buffer.h"

typedef struct js_matcher js_matcher;
typedef struct js_pattern js_pattern;

typedef enum js_match {
    JS_NO_MATCH,
    JS_MATCH,
    JS_OVER_BUDGET,
    JS_UNSUPPORTED, /* good ECMAScript that PCRE2 cannot run, such as (?<=a+) or (?:(a)|b)+\1 */
} js_match;

/* What was learnt from reading a pattern. */
typedef struct js_translation {
    const char *fault;      /* its syntax error, or NULL */
    bool past_limit;        /* the fault is instead a limit of ours, and reads on from its name */
    bool misspells_script;  /* a syntax error too, but the pattern can be run in spite of it */
    uint32_t longest_count; /* the greatest n of any {n}, {n,} or {n,m} */
    bool has_backreference;
    bool repeats_inner_group; /* ECMAScript clears its capture at each round, and PCRE2 does not */
} js_translation;

/* What patterns share. It and they live in the arena; NULL when that runs out. */
js_matcher *js_matcher_new(abp_arena *arena);

/* NULL if `translation` has a fault, or when the arena runs out. */
const js_pattern *js_pattern_compile(js_matcher *matcher, abp_span source,
                                     js_translation *translation);

/* Searches UTF-8 `text`, and takes the steps that it makes off `budget`. */
js_match js_pattern_search(const js_pattern *pattern, abp_span text, int64_t *budget);

/* Appends the PCRE2 pattern that means what `source` does. */
js_translation js_pattern_translate(abp_buffer *out, abp_span source);

typedef enum js_property { JS_NO_PROPERTY, JS_PROPERTY, JS_MISSPELT_SCRIPT } js_property;

/* Appends PCRE2's name for what \p{`name`} means, whether or not this PCRE2 has that property. */
js_property js_property_translate(abp_buffer *out, abp_span name);

#endif
