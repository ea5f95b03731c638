/* The rules of layout that libfyaml applies differently from npm's yaml, or in some versions only.
 */
#ifndef ABP_FORMATS_YAML_LAYOUT_H
#define ABP_FORMATS_YAML_LAYOUT_H

#include "formats/yaml/token.h"
#include "formats/yaml/yaml.h"

/* Start one with its `scanner` and `is_sealed`. */
typedef struct yaml_layout {
    yaml_scanner scanner;
    bool is_sealed;      /* only the rules of the first source seals apply */
    yaml_fault fault;    /* the first, if it has a message */
    yaml_token token;    /* the latest */
    abp_span source;     /* of that token */
    const char *tab;     /* the first in the white space before it on its line, outside brackets */
    const char *key_tab; /* likewise for what would be the key, were a colon to come */
    const char *outdented; /* a line so far left that it must be a key, until its colon comes */
    size_t entry_line;     /* where the line of the latest -, ? or : starts */
    bool has_ended;        /* a ... line has come */
    struct {
        bool is_list;
        const char *key; /* the start of an item that has had no ? or : yet */
    } brackets[YAML_MAX_DEPTH + 1];
} yaml_layout;

/* Scans and checks the next token, and returns false at the end. A fault does not stop it. */
bool yaml_layout_next(yaml_layout *l);

/* These note a fault, unless there is one. The second is for a rule that seals are not held to. */
void yaml_layout_refuse(yaml_layout *l, const char *at, const char *message);
void yaml_layout_refuse_unsealed(yaml_layout *l, const char *at, const char *message);

#endif
