/* A YAML document as it is written, built from libfyaml's events: typed, with aliases bound. */
#ifndef ABP_FORMATS_YAML_TREE_H
#define ABP_FORMATS_YAML_TREE_H

#include "formats/yaml/scalar.h"
#include "formats/yaml/yaml.h"

typedef struct yaml_node {
    yaml_scalar value;        /* of a collection or an alias, only the type */
    struct yaml_node *first;  /* a mapping's children are key, value, key, value... */
    struct yaml_node *next;   /* among its siblings */
    struct yaml_node *target; /* of an alias; never itself an alias, nor an ancestor */
    uint32_t offset;
    uint32_t number; /* in source order, from 0 */
    uint32_t last;   /* the number of its last descendant */
    uint32_t uses;   /* by aliases so far */
    uint32_t weight; /* of the aliases within it, as of its first use */
} yaml_node;

/* The root of the one document in `text`, which is UTF-8 without NUL or CR; NULL on a fault. */
yaml_node *yaml_read_tree(abp_arena *arena, abp_span text, bool is_sealed, yaml_fault *fault);

/*
 * Gives each alias its target and applies the limit on an anchor's uses. `names` holds every
 * anchored node and every alias under its name, in source order.
 */
bool yaml_bind_aliases(yaml_node *root, abp_index *names, yaml_fault *fault);

/* These return false. */

static inline bool yaml_refuse(yaml_fault *fault, size_t offset, const char *message)
{
    *fault = (yaml_fault){offset, message, false};
    return false;
}

static inline bool yaml_give_up(yaml_fault *fault, size_t offset, const char *message)
{
    *fault = (yaml_fault){offset, message, true};
    return false;
}

#define YAML_TOO_DEEP "collections nest deeper than the limit of 128"
#define YAML_TOO_MANY "the document expands past the limit of 500000 values or 16 MiB"

#endif
