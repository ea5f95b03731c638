/*
 * Expressions and values, which share one node.
 *
 * A value is a node in normal form, except that a function keeps its body unevaluated beside the
 * scope that it was made in. Values never change, so they are shared freely.
 */
#ifndef ABP_FORMATS_DHALL_TERM_H
#define ABP_FORMATS_DHALL_TERM_H

#include "formats/dhall/machine.h"

/* The numbers are the labels of the standard's binary encoding. */
typedef enum term_kind {
    TERM_APPLY = 0,        /* a b */
    TERM_LAMBDA = 1,       /* \(text : a) -> b */
    TERM_PI = 2,           /* forall (text : a) -> b */
    TERM_OPERATOR = 3,     /* a op b; text names the repeated field that it stands for, if any */
    TERM_LIST = 4,         /* [ items ], at least one */
    TERM_SOME = 5,         /* Some a */
    TERM_MERGE = 6,        /* merge a b, or merge a b : c */
    TERM_RECORD_TYPE = 7,  /* { items }, sorted by name as the next two are */
    TERM_RECORD = 8,       /* { items } */
    TERM_UNION = 11,       /* < items >, whose values may be NULL */
    TERM_FIELD = 9,        /* a.text */
    TERM_PROJECT = 10,     /* a.{ items }, or a.(b) */
    TERM_IF = 14,          /* if a then b else c */
    TERM_NATURAL = 15,     /* text: big-endian, without leading zeros */
    TERM_INTEGER = 16,     /* likewise; op is 1 below zero */
    TERM_TEXT = 18,        /* "name${value}" for each item, then text */
    TERM_ASSERT = 19,      /* assert : a */
    TERM_IMPORT = 24,      /* see import_scheme */
    TERM_LET = 25,         /* let text : a = b in c, where a may be NULL */
    TERM_ANNOTATION = 26,  /* a : b */
    TERM_TO_MAP = 27,      /* toMap a, or toMap a : b */
    TERM_EMPTY_LIST = 28,  /* [] : a */
    TERM_WITH = 29,        /* a with items = b */
    TERM_DATE = 30,        /* text: YYYY-MM-DD */
    TERM_TIME = 31,        /* text: hh:mm:ss and any fraction */
    TERM_ZONE = 32,        /* text: +hh:mm or -hh:mm */
    TERM_BYTES = 33,       /* text */
    TERM_CONSTRUCTOR = 34, /* showConstructor a */
    /* These have no label. */
    TERM_VARIABLE, /* text@index */
    TERM_BUILTIN,  /* op is a builtin_id */
    TERM_BOOL,     /* op */
    TERM_DOUBLE,   /* number */
    TERM_UNKNOWN,  /* a value: the argument of a function being examined, equal only to itself */
    TERM_KNOWN,    /* an expression that stands for the value a, of type b */
    TERM_KINDS,
} term_kind;

/* Numbered as in the binary encoding. */
typedef enum term_operator {
    OP_OR,
    OP_AND,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_PLUS,
    OP_TIMES,
    OP_TEXT_APPEND,
    OP_LIST_APPEND,
    OP_COMBINE,
    OP_PREFER,
    OP_COMBINE_TYPES,
    OP_ALTERNATIVE,
    OP_EQUIVALENT,
    OP_COMPLETE,
} term_operator;

/*
 * An import's op. Its items name the path's components, after a URL's authority, or else the
 * environment variable. A URL has its query in text and its headers in a. Any pin is the bytes b.
 */
typedef enum import_scheme {
    IMPORT_HTTP,
    IMPORT_HTTPS,
    IMPORT_ABSOLUTE,
    IMPORT_HERE,
    IMPORT_PARENT,
    IMPORT_HOME,
    IMPORT_ENVIRONMENT,
    IMPORT_MISSING,
} import_scheme;

typedef enum import_mode { AS_CODE, AS_TEXT, AS_LOCATION, AS_BYTES } import_mode;

enum { DHALL_PIN_SIZE = 32 };

/* The `?` in the path of a `with`. No label can hold a backtick. */
#define DHALL_OPTIONAL_STEP "`"

typedef struct term term;

typedef struct term_item {
    abp_span name;
    const term *value;
} term_item;

/* The variables in sight, innermost first. Only the type checker sets `type`. */
typedef struct term_scope {
    const struct term_scope *outer;
    abp_span name;
    const term *value;
    const term *type;
} term_scope;

struct term {
    uint8_t kind;
    uint8_t op;
    dhall_position position;
    abp_span text;
    const term *a, *b, *c;
    const term_item *items;
    size_t count;
    union {
        uint64_t index;
        double number;
        import_mode mode;
        const term_scope *scope; /* of a function value */
        struct term_room *room;  /* spare space around a joined text or list */
    };
};

term *term_new(dhall *d, term_kind kind, const term *a, const term *b);
term *term_copy(dhall *d, const term *t);
term *term_leaf(dhall *d, term_kind kind, abp_span text);
term *term_operation(dhall *d, term_operator op, const term *a, const term *b);
term *term_bool(dhall *d, bool value);
term *term_double(dhall *d, double value);

/* A node with a copy of `items`. */
term *term_of_items(dhall *d, term_kind kind, const term_item *items, size_t count);

/* Collects items in a buffer, for term_take_items() to give to a node. */
void term_add_item(abp_buffer *items, abp_span name, const term *value);
term *term_take_items(dhall *d, term *t, abp_buffer *items);

/* Orders a node's items by name. Those that share a name keep their order. */
term *term_sort(dhall *d, term *t);

/* In a node with sorted items: the one with this name, or NULL. */
const term_item *term_find(dhall *d, const term *t, abp_span name);

/* Orders two names, at a cost in steps that follows their length. */
int term_compare_names(dhall *d, abp_span a, abp_span b);

const term_scope *term_bind(dhall *d, const term_scope *outer, abp_span name, const term *value,
                            const term *type);

/* The binding of `name`@`*index`. If there is none, `*index` is left counting from outside. */
const term_scope *term_look_up(dhall *d, const term_scope *scope, abp_span name, uint64_t *index);

static inline bool term_is_operation(const term *t, term_operator op)
{
    return t->kind == TERM_OPERATOR && t->op == op;
}

static inline bool term_is_plain_text(const term *t)
{
    return t->kind == TERM_TEXT && t->count == 0;
}

#endif
