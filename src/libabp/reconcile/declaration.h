/*
 * What one deployment declares of its procedure, and the checks that need no host (protocol §8).
 * Subjects are relative to the extension's body, and offsets lie in the deployment.
 */
#ifndef ABP_RECONCILE_DECLARATION_H
#define ABP_RECONCILE_DECLARATION_H

#include "artifact/sealed.h"
#include "rules/schema.h"

enum { ABP_MAX_ROLES = 128 };

typedef struct abp_role {
    const abp_json *rule;
    abp_schema schema; /* its root is NULL if the role has none */
    bool covered;      /* by some other role */
    int64_t instance_count;
} abp_role;

/* It lives as long as the deployment and the pass's arena. */
typedef struct abp_declaration {
    const abp_sealed *deployment;
    const abp_json *profile;
    const abp_json *instances;
    const abp_json *members; /* NULL without a composition */
    abp_digest profile_digest;
    abp_index role_rules; /* by name */
    abp_role *roles;      /* in the order of that index */
} abp_declaration;

/* The procedure body of a deployment, or NULL if it has no critical one. */
const abp_json *abp_procedure_body(const abp_json *deployment);

/* The structure of a part of a body, such as ABP_RULE_INSTANCE. */
bool abp_procedure_walk(abp_pass *pass, abp_rule_id rule, const abp_json *value);

/*
 * Checks the body, the profile and the instances of a deployment that has passed its portability
 * scan. `accepted` is an array of profile digests.
 */
bool abp_declaration_read(abp_pass *pass, const abp_sealed *deployment, const abp_json *accepted,
                          abp_declaration *declared);

/* The role that a string names, or NULL. */
static inline abp_role *abp_role_named(const abp_declaration *declared, const abp_json *name)
{
    const abp_entry *found = abp_index_find(&declared->role_rules, abp_json_text(name));
    return found ? &declared->roles[found - declared->role_rules.entries] : NULL;
}

static inline abp_role *abp_role_of(const abp_declaration *declared, const abp_json *instance)
{
    return abp_role_named(declared, abp_json_get(instance, ABP_M_ROLE));
}

/* Whether an array of strings holds `text`. */
bool abp_lists(const abp_json *array, abp_span text);

/* Puts the text of an object's member, such as its id, in front of the subject. */
static inline bool abp_within_named(abp_pass *pass, const abp_json *object, const char *member)
{
    return abp_within_span(pass, abp_json_text(abp_json_get(object, member)));
}

/* `holds`, after a denial with invalid_constraint if it is false. */
static inline bool abp_require(abp_pass *pass, bool holds, const abp_json *place,
                               const char *reason)
{
    return holds || abp_deny_at(pass, ABP_INVALID_CONSTRAINT, place, reason);
}

/* Likewise, that no item of `array`, or with a `key` that member of it, repeats. */
bool abp_require_unique(abp_pass *pass, const abp_json *array, const char *key);

/* Whether the min and max of a profile's rule admit `count`. */
bool abp_is_within_range(const abp_json *rule, int64_t count);

#endif
