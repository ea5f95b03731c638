/* How a change to each member of a blueprint is classed: the table that the comparison walks. */
#ifndef ABP_CLI_REVIEW_DIFF_RULES_H
#define ABP_CLI_REVIEW_DIFF_RULES_H

#include "cli/review/diff/diff.h"

typedef enum diff_shape {
    DIFF_OPAQUE,  /* any JSON; each place where it differs is `changed` */
    DIFF_WHOLE,   /* one value, which is not taken apart */
    DIFF_NUMBER,  /* a higher one is `more`, and a lower one `less` */
    DIFF_RANKED,  /* likewise, by its rank in `order` */
    DIFF_OBJECT,  /* members are paired by name */
    DIFF_LIST,    /* items are paired by `key`, or without one by their whole value */
    DIFF_IGNORED, /* it follows from the rest */
} diff_shape;

typedef struct diff_rule diff_rule;

/* Two values that stand for the same thing. One of them may be NULL. */
typedef struct diff_pair {
    const diff_rule *rule;
    const abp_json *before;
    const abp_json *after;
} diff_pair;

/* A judgement that a rule leaves out is "needs review". */
struct diff_rule {
    const char *name; /* NULL in the last rule of a table, which is for all other children */
    diff_shape shape;
    abp_rule_id order;
    const diff_rule *children;
    const char *key;     /* a JSON pointer, from an item to its name */
    diff_judgement more; /* added, or higher */
    diff_judgement less; /* removed, or lower */
    diff_judgement changed;

    /* For what the values alone do not tell, equal ones too. No reason means no opinion. */
    diff_judgement (*judge)(diff_report *diff, diff_pair pair);

    /* For a new item: an old one that included it, and that it is then compared with; or NULL. */
    const abp_json *(*cover)(const diff_report *diff);
};

extern const diff_rule diff_blueprint_rule;

#endif
