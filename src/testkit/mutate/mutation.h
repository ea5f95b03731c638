/*
 * A mutation: a change that, made to any valid artifact, has one known verdict under the
 * protocol's decode. That verdict is stated here, in the row. Nothing in this folder runs the
 * verifier.
 */
#ifndef ABP_TESTKIT_MUTATE_MUTATION_H
#define ABP_TESTKIT_MUTATE_MUTATION_H

#include "testkit/mutate/site.h"

/*
 * An edit is "POINTER=JSON" to set a value or "POINTER" to remove one, with the pointer counted
 * from the site. Several are joined by semicolons.
 */
typedef enum mutate_action {
    MUTATE_EDIT,   /* edits, canonical form, and a new digest unless the edits change the old one */
    MUTATE_TAMPER, /* the same, but the old digest stays */
    MUTATE_SPLICE, /* the text takes the place of the site's bytes, exactly as it is */
    MUTATE_CUT,    /* the bytes end early, at any offset */
} mutate_action;

typedef struct mutation {
    const char *name;
    abp_code code; /* ABP_NO_CODE if the outcome is valid */
    mutate_action action;

    /* It is made at each site that `at` accepts; or else at each with this rule; or at the root. */
    bool (*at)(const mutate_site *site);
    const abp_rule_id *rule;
    const abp_sealed_kind *only; /* the kind that it is for; NULL for both */
    bool is_endless;             /* it is made at the root, again for each <serial> */

    const char *frame;        /* a template in which ^ stands for one of the forms; or NULL */
    const char *const *forms; /* templates */
    const char *subject;      /* a template of its items, if it is not the site's */
} mutation;

#define MUTATE_FORMS(...) .forms = ((const char *const[]){__VA_ARGS__, NULL})
#define MUTATE_AT(name) .rule = (&(const abp_rule_id){ABP_RULE_##name})

#define MUTATE_BLUEPRINT .only = (&abp_blueprint)
#define MUTATE_DEPLOYMENT .only = (&abp_deployment)

/* A frame whose form becomes the body of the only extension, at depth 4. */
#define MUTATE_BODY "/extensions={'critical':{},'optional':{'com.example/probe':^}}"

/* The site's list, filled to its limit with new items; and with one more. */
#define MUTATE_FULL(item) "=[<items>(room*" item("'<fresh><n>'") ",)]"
#define MUTATE_OVERFULL(item) "=[<items>(room*" item("'<fresh><n>'") ",)" item("'<fresh>'") "]"

/* The tables. Each ends with a row that has no name. */
extern const mutation mutate_bytes[], mutate_structure[], mutate_rules[], mutate_evidence[],
    mutate_deployment[];

#endif
