/* One YAML document as JSON for the one parser, with the place that each value came from. */
#ifndef ABP_FORMATS_YAML_YAML_H
#define ABP_FORMATS_YAML_YAML_H

#include "base/buffer.h"
#include "json/value.h"

enum {
    YAML_MAX_BYTES = 2 << 20,
    YAML_MAX_DEPTH = 128,
    YAML_MAX_VALUES = 500000,       /* once aliases are expanded */
    YAML_MAX_JSON_BYTES = 16 << 20, /* likewise */
};

typedef struct yaml_origin {
    uint32_t offset;     /* of the value in the document's text */
    uint32_t key_offset; /* of its key; of the value itself if it has none */
    uint32_t node;       /* the same for a value and every alias of it, and otherwise unique */
} yaml_origin;

typedef struct yaml_document {
    abp_span text; /* the source with no byte order mark or CR; offsets count from its start */
    const abp_json *root;
    const yaml_origin *origins; /* one for each node of `root`, in the same order */
} yaml_document;

typedef struct yaml_fault {
    size_t offset;
    const char *message; /* may quote the input */
    bool undecided;      /* the text may be good YAML, but is past a limit or has no JSON form */
} yaml_fault;

/*
 * Reads `source`, which must outlive the document, into the arena. `document->text` is set even on
 * failure. Check the arena before believing a fault.
 */
bool yaml_load(abp_arena *arena, abp_span source, yaml_document *document, yaml_fault *fault);

/*
 * For a source that yaml_load() refuses: reads it without the rules and limits that the first
 * source seals were not held to, so that those seals keep verifying.
 */
bool yaml_load_sealed(abp_arena *arena, abp_span source, yaml_document *document);

/* `value` must be a node of this document. */
static inline yaml_origin yaml_origin_of(const yaml_document *document, const abp_json *value)
{
    return document->origins[value - document->root];
}

/* Where the byte `at` of a string of this document was written; or else where the string starts. */
size_t yaml_offset_within(const yaml_document *document, const abp_json *string, size_t at);

/*
 * The comment that ends a plain string, from its # on: one on the string's last line, or one on the
 * next that is indented as more of the string would be. ABP_NO_SPAN for any other value.
 */
abp_span yaml_comment_after(const yaml_document *document, const abp_json *value);

/*
 * JSON lacks two kinds of YAML scalar, so they are loaded as stand-ins that these recognise.
 * An infinity is the largest double and NaN is zero, each in a spelling of its own. A timestamp,
 * being neither text nor a number, is an object; its ISO 8601 text is ABP_NO_SPAN for all else.
 */
bool yaml_is_finite_number(const abp_json *value);
abp_span yaml_timestamp(const abp_json *value);

/*
 * Appends a mapping of `document` in block style, as npm's yaml package does when it wraps no line.
 * It may hold only strings and non-empty collections, and its keys must need no quotes.
 */
void yaml_emit(abp_buffer *out, const yaml_document *document, const abp_json *mapping);

#endif
