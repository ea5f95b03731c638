/* From ECMAScript's patterns to PCRE2's. */
#ifndef ABP_FORMATS_JSONSCHEMA_TRANSLATE_H
#define ABP_FORMATS_JSONSCHEMA_TRANSLATE_H

#include "base/buffer.h"

/*
 * PCRE2 copies a group for each round of its count, into code of at most 64 KiB. Each form is
 * smaller than the one before. Only the first has captures, so only it can have backreferences.
 */
typedef enum js_form {
    JS_AS_WRITTEN,
    JS_WITH_CALLS,       /* each round calls one copy of the group */
    JS_WITH_OPEN_COUNTS, /* and a large {n,m} is {n,}, which is the same up to m characters */
    JS_FORMS,
} js_form;

/* The callout (?Cn) follows a group that has at most n times this many optional rounds. */
enum { JS_ROUNDS_PER_CALLOUT = 32 };

/* What was learnt from reading a pattern. */
typedef struct js_translation {
    const char *fault;      /* its syntax error, or NULL */
    bool past_limit;        /* the fault is instead a limit of ours, and reads on from its name */
    bool misspells_script;  /* a syntax error too, but the pattern can be run in spite of it */
    uint32_t longest_count; /* the greatest n of any {n}, {n,} or {n,m} */
    size_t most_bars;       /* between the alternatives of one group */
    size_t longest_text; /* in characters: on a longer one the translation means something else */
    bool needs_ascii;    /* as it does on a text that is not ASCII */
    bool has_backreference;
    bool repeats_empty;   /* some group with a quantifier can match an empty text */
    bool captures_differ; /* a backreference could find another capture in PCRE2 than it should */
} js_translation;

/* Appends the PCRE2 pattern that means what `source` does. */
js_translation js_pattern_translate(abp_buffer *out, abp_span source, js_form form);

typedef enum js_property {
    JS_NO_PROPERTY,
    JS_PROPERTY,
    JS_INEXACT_PROPERTY, /* PCRE2 gives it other members than Unicode does, outside ASCII */
    JS_MISSPELT_SCRIPT,
} js_property;

/* Appends PCRE2's name for what \p{`name`} means, whether or not this PCRE2 has that property. */
js_property js_property_translate(abp_buffer *out, abp_span name);

#endif
