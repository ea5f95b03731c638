/* The files that a PixieCore job reads, and the faults that it finds in them. */
#ifndef ABP_FORMATS_PIXIECORE_SOURCE_H
#define ABP_FORMATS_PIXIECORE_SOURCE_H

#include "base/finding.h"
#include "base/utf8.h"
#include "formats/jsonschema/jsonschema.h"
#include "formats/yaml/yaml.h"

enum { PIXIECORE_MAX_BYTES = YAML_MAX_BYTES, PIXIECORE_MAX_FAULTS = 100 };

/*
 * Start one as `pixiecore_job job = {.arena = arena};`. Every function that takes a job returns
 * false after adding a fault to it, or when the arena has run out; check that first. Whatever such
 * a function gives back lives in the arena and borrows its arguments.
 */
typedef struct pixiecore_job {
    abp_arena *arena;
    bool is_sealed; /* the blueprint is read to verify its seal, so pixiecore_pardon() applies */
    bool is_flood;  /* finding a line means reading up to it, so what is found goes without one */
    bool undecided; /* some fault is no verdict: a limit of ours, or a file that cannot be read */
    size_t count;   /* of all faults; the first PIXIECORE_MAX_FAULTS are kept */
    abp_finding faults[PIXIECORE_MAX_FAULTS];
    size_t warning_count; /* these change no verdict, and stop at the same number */
    abp_finding warnings[PIXIECORE_MAX_FAULTS];
} pixiecore_job;

/* Where some values were written. JSON has no origins, and a flag's value has no text either. */
typedef struct pixiecore_source {
    const char *path;
    const char *name; /* what messages call the root */
    yaml_document document;
    size_t start; /* where JSON begins in the text */
    /* A derived source has no text. Its root was worked out from a value of another document. */
    const abp_json *derived_from;
    yaml_document parent;
} pixiecore_source;

/* Reads a file, or standard input for "-", of at most PIXIECORE_MAX_BYTES. */
bool pixiecore_read_file(pixiecore_job *job, const char *path, abp_span *bytes);

/* The same for a regular file that another file or a layout names: its absence is a verdict. */
bool pixiecore_read_part(pixiecore_job *job, const char *path, abp_span *bytes);

/* These fill in the document of a source whose `path` and `name` are set. */
bool pixiecore_parse_yaml(pixiecore_job *job, pixiecore_source *source, abp_span bytes);

/* Reads the `part` of `bytes`, in which places count; they are ABP_NO_SPAN if it is derived. */
bool pixiecore_parse_json(pixiecore_job *job, pixiecore_source *source, abp_span bytes,
                          abp_span part);

/* A source for `root`, which was worked out from `value` and whose faults are placed there. */
pixiecore_source pixiecore_derive(const pixiecore_source *source, const abp_json *value,
                                  const char *name, const abp_json *root);

/* Where `value` was written, or the value that it was derived from; line 0 if nowhere. */
abp_place pixiecore_place_of(const pixiecore_source *source, const abp_json *value);

/* These add a fault and return false. With a `value`, the message follows that value's path. */
bool pixiecore_refuse(pixiecore_job *job, const pixiecore_source *source, const abp_json *value,
                      const char *format, ...) ABP_PRINTF(4, 5);
bool pixiecore_refuse_file(pixiecore_job *job, const char *path, const char *message);
bool pixiecore_give_up(pixiecore_job *job, const char *path, const char *message);

/*
 * Follows the fault of a rule that the first source seals were not held to. If the job is for a
 * seal, that fault becomes a warning and this returns true, so that the seal keeps verifying.
 */
bool pixiecore_pardon(pixiecore_job *job);

/* These add a warning, worded as a fault is. The last says that a key is ignored. */
void pixiecore_warn_of_file(pixiecore_job *job, const char *path, const char *message);
void pixiecore_warn(pixiecore_job *job, const pixiecore_source *source, const abp_json *value,
                    const char *format, ...) ABP_PRINTF(4, 5);
void pixiecore_warn_of_key(pixiecore_job *job, const pixiecore_source *source,
                           const abp_json *member, const char *advice);

static inline bool pixiecore_has_room_to_warn(const pixiecore_job *job)
{
    return job->warning_count < PIXIECORE_MAX_FAULTS;
}

/* Whether it ends in .yaml or .yml, in any case. */
bool pixiecore_names_yaml(const char *path);

/* Gives the latest fault a more exact place. */
void pixiecore_move_fault(pixiecore_job *job, abp_place place);

/* Checks `value`, a node of `source`, and adds a fault for each way in which it fails `schema`. */
bool pixiecore_conform(pixiecore_job *job, const pixiecore_source *source, const abp_json *value,
                       jsonschema *schema);

#endif
