/*
 * Seihou blueprints: loading, checking, rendering and scaffolding, by the rules in spec/seihou.md.
 *
 * Nothing here prints or runs anything. What goes wrong is added to a report, and all results live
 * in the report's arena; test that arena before believing any of them.
 */
#ifndef ABP_FORMATS_SEIHOU_SEIHOU_H
#define ABP_FORMATS_SEIHOU_SEIHOU_H

#include "formats/dhall/dhall.h"
#include "formats/seihou/report.h"

#define SEIHOU_FILE "blueprint.dhall"

/* Any of the directories may be NULL. */
typedef struct seihou_options {
    const char *schema;       /* a checkout of the schema package, for a pin that is not built in */
    const char *dhall_cache;  /* or a Dhall cache that holds it */
    const char *modules;      /* searched for base modules before Seihou's own places */
    bool modules_only;        /* leave out Seihou's own places */
    bool follow_dependencies; /* also find what base modules and recipes depend on, at any depth */
    bool follow_extensions;   /* and with that, the recipes that they extend */
} seihou_options;

typedef enum seihou_type {
    SEIHOU_TEXT,
    SEIHOU_BOOL,
    SEIHOU_INT,
    SEIHOU_CHOICE, /* has no options, so it can only take its default */
    SEIHOU_TEXT_LIST,
    SEIHOU_OTHER_LIST, /* can take no value at all */
} seihou_type;

/* A span that is absent has no data. A value is the text that replaces a placeholder. */
typedef struct seihou_variable {
    abp_span name;
    seihou_type type;
    bool required;
    abp_span pattern;
    abp_span fallback; /* the default, as a value: true, -12, or a list joined by commas */
} seihou_variable;

typedef struct seihou_texts {
    const abp_span *items;
    size_t count;
} seihou_texts;

typedef struct seihou_module {
    const char *name; /* by which it was found */
    const char *directory;
    const abp_json *record;
    bool is_recipe;
    const dhall_result *source; /* of `record` */
} seihou_module;

typedef struct seihou_blueprint {
    const char *directory;
    const abp_json *record; /* the evaluated Dhall, or NULL if it has no value */
    abp_span name;
    abp_span version_probe; /* a shell command, or absent */
    const seihou_variable *variables;
    size_t variable_count;
    seihou_texts tools; /* Seihou's base set and then the declared ones, each once */

    /* Filled by seihou_validate(): each module once, in the order met. */
    const seihou_module *modules;
    size_t module_count;

    const dhall_result *source; /* of `record` */
    seihou_options options;
    dhall_budget budget; /* shared by every file that is evaluated for this blueprint */
} seihou_blueprint;

/* Evaluates and reads the blueprint in `directory`. If that fails, only `record` may be used. */
bool seihou_load(seihou_report *report, const char *directory, const seihou_options *options,
                 seihou_blueprint *blueprint);

/* The second half of that: reads an evaluation into a blueprint that has only its options. */
bool seihou_read(seihou_report *report, const dhall_result *result, seihou_blueprint *blueprint);

/* Runs every check on a loaded blueprint. True if the report then holds only warnings. */
bool seihou_validate(seihou_report *report, seihou_blueprint *blueprint);

/* What a caller may say about variables; the environment and Seihou's settings say the rest. */
typedef struct seihou_inputs {
    abp_index assignments; /* sorted; names to NUL-ended values, the one that wins first */
    const char *name_space;
    const char *context;
} seihou_inputs;

/* `prompt` with its placeholders filled. */
bool seihou_render(seihou_report *report, seihou_blueprint *blueprint, const seihou_inputs *inputs,
                   abp_span prompt, abp_span *rendered);

/* Makes the directory `name` with a valid blueprint in it, or makes nothing. */
bool seihou_scaffold(seihou_report *report, const char *name);

#endif
