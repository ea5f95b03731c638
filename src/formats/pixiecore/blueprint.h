/* A PixieCore blueprint that has passed PixieCore's validator (spec/pixiecore.md). */
#ifndef ABP_FORMATS_PIXIECORE_BLUEPRINT_H
#define ABP_FORMATS_PIXIECORE_BLUEPRINT_H

#include "formats/pixiecore/source.h"

typedef enum pixiecore_type {
    PIXIECORE_STRING,
    PIXIECORE_INTEGER,
    PIXIECORE_FLOAT,
    PIXIECORE_NUMBER,
    PIXIECORE_BOOLEAN,
    PIXIECORE_ARRAY,
    PIXIECORE_OBJECT,
    PIXIECORE_FILE, /* this and the next are a string or a list of strings */
    PIXIECORE_IMAGE,
} pixiecore_type;

/* By pixiecore_type, and ended by NULL. */
extern const char *const pixiecore_type_names[];

/* Every type also takes null, and the numbers and booleans take strings that spell them. */
typedef struct pixiecore_input {
    abp_span name;
    pixiecore_type type;
    bool required;
    const abp_json *fallback; /* its `default`, unchecked; or NULL */
    const abp_json *declaration;
} pixiecore_input;

typedef struct pixiecore_schema {
    const abp_json *json; /* an object or a boolean, even if written as a string; NULL if absent */
    jsonschema *compiled;
} pixiecore_schema;

typedef struct pixiecore_blueprint {
    pixiecore_source source;
    const abp_json *root;
    abp_span name;
    abp_span version;
    abp_span role;
    abp_span prompt;         /* the template; a Scenario has been written out as YAML */
    pixiecore_input *inputs; /* as declared. Without any, all inputs are let through */
    size_t input_count;
    abp_index inputs_by_name;
    pixiecore_schema input_schema;
    pixiecore_schema output_schema;
    abp_index tools; /* in UTF-16 order, repeats kept. Without any, every tool is permitted. A key
                        is the name; its value is NULL, or the list's item if that is no string */
} pixiecore_blueprint;

/* What `validate`, `inspect` and `test` accept. `path` only names the bytes in faults. */
bool pixiecore_load(pixiecore_job *job, const char *path, abp_span bytes,
                    pixiecore_blueprint *blueprint);

/* What running accepts: the same, except that `tools` is not looked at and stays empty. */
bool pixiecore_load_to_run(pixiecore_job *job, const char *path, abp_span bytes,
                           pixiecore_blueprint *blueprint);

/* Writes the JSON object of `inspect`. */
void pixiecore_put_inspection(abp_buffer *out, const pixiecore_blueprint *blueprint);

/* The first two steps of validation, which are all that the version policy asks for. */
bool pixiecore_has_required_fields(pixiecore_job *job, const pixiecore_source *source);
bool pixiecore_has_version(pixiecore_job *job, const pixiecore_source *source);

/* Warns of what is likely a slip in a parsed source, which need not be valid. */
void pixiecore_find_slips(pixiecore_job *job, const pixiecore_source *source);

/* Reads two or three runs of digits, joined by dots. A missing third is 0. */
bool pixiecore_read_version(abp_span text, double parts[3]);

#endif
