/* How a change to each member of a blueprint is classed: the table that the comparison walks. */
#ifndef ABP_COMPARE_RULES_H
#define ABP_COMPARE_RULES_H

#include "compare/diff.h"

typedef enum abp_diff_shape {
    ABP_DIFF_OPAQUE,  /* any JSON; each place where it differs is `changed` */
    ABP_DIFF_SCHEMA,  /* one that accepts some other value is `more`; one that only loses some,
                         `less` */
    ABP_DIFF_WHOLE,   /* one value, which is not taken apart */
    ABP_DIFF_NUMBER,  /* a higher one is `more`, and a lower one `less` */
    ABP_DIFF_RANKED,  /* likewise, by its rank in `order` */
    ABP_DIFF_OBJECT,  /* members are paired by name */
    ABP_DIFF_LIST,    /* items are paired by `key`, or without one by their whole value */
    ABP_DIFF_IGNORED, /* it follows from the rest */
} abp_diff_shape;

typedef struct abp_diff_rule abp_diff_rule;

/* Two values that stand for the same thing. One of them may be NULL. */
typedef struct abp_diff_pair {
    const abp_diff_rule *rule;
    const abp_json *before;
    const abp_json *after;
} abp_diff_pair;

/* A judgement that a rule leaves out is "needs review". */
struct abp_diff_rule {
    const char *name; /* NULL in the last rule of a table, which is for all other children */
    abp_diff_shape shape;
    abp_rule_id order;
    const abp_diff_rule *children;
    const char *key;    /* a JSON pointer, from an item to its name */
    abp_judgement more; /* added, or higher */
    abp_judgement less; /* removed, or lower */
    abp_judgement changed;

    /* For what the values alone do not tell, equal ones too. No reason means no opinion. */
    abp_judgement (*judge)(abp_diff *diff, abp_diff_pair pair);

    /* For the items of a list that have no equal: a name that pairs them even so; or NULL. */
    const abp_json *(*kin)(const abp_json *item);

    /* For a new item: an old one that included it, and that it is then compared with; or NULL. */
    const abp_json *(*cover)(const abp_diff *diff);
};

extern const abp_diff_rule abp_diff_blueprint_rule;

#endif
