/* Where YAML's tokens lie, for what must be known before libfyaml runs. It checks nothing. */
#ifndef ABP_FORMATS_YAML_TOKEN_H
#define ABP_FORMATS_YAML_TOKEN_H

#include "base/span.h"

typedef enum yaml_token_kind {
    YAML_TOKEN_END,
    YAML_TOKEN_PLAIN,
    YAML_TOKEN_QUOTED,
    YAML_TOKEN_BLOCK, /* a | or > with its lines */
    YAML_TOKEN_ALIAS,
    YAML_TOKEN_OPEN,     /* the last of those that are a value or start one */
    YAML_TOKEN_PROPERTY, /* an anchor or a tag */
    YAML_TOKEN_DIRECTIVE,
    YAML_TOKEN_CLOSE,
    YAML_TOKEN_COMMA,
    /* Outside brackets, each of the rest settles whether what came before it is a key. */
    YAML_TOKEN_ENTRY,  /* - */
    YAML_TOKEN_KEY,    /* ? */
    YAML_TOKEN_VALUE,  /* : */
    YAML_TOKEN_MARKER, /* --- or ... */
} yaml_token_kind;

typedef struct yaml_token {
    yaml_token_kind kind;
    size_t offset;
    bool starts_line;
    bool is_outdented; /* it starts a line outside brackets, too far left for the latest entry */
} yaml_token;

/* Start one as `yaml_scanner scanner = {.text = text};`. Lines end with LF, and there is no NUL. */
typedef struct yaml_scanner {
    abp_span text;
    size_t at;         /* the end of the latest token */
    size_t depth;      /* in brackets, after it */
    size_t line;       /* where its line starts */
    size_t margin;     /* the least indentation within the latest entry in block style */
    size_t key_column; /* of what would be the key, were a colon to come */
    yaml_token_kind latest;
} yaml_scanner;

yaml_token yaml_scan(yaml_scanner *s);

#endif
