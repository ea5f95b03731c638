/*
 * The walker: it checks any value against any rule. It knows tables, never artifacts.
 *
 * A closed object takes the protocol's passes, each over all its members before the next begins:
 * unknown names, missing members, types, values, counts and uniqueness, descent, and last its own
 * cross-member check. The items of an array are finished one at a time.
 */
#ifndef ABP_GRAMMAR_WALK_H
#define ABP_GRAMMAR_WALK_H

#include "grammar/rule.h"
#include "json/value.h"

/* A named check. The subject of its denial is relative to `value`. */
typedef bool abp_check(abp_pass *pass, const abp_json *value);

/* What CDDL cannot say about a rule. */
typedef struct abp_binding {
    abp_check *value;      /* runs in the value pass, after the rule's own constraints */
    abp_check *after;      /* runs when everything inside has passed */
    abp_check *instead;    /* replaces all that the walker would do, in the descent pass */
    const char *unique_by; /* no two items share this member */
    bool unique;           /* no two items are equal */
    bool early;            /* the whole rule, its type included, is checked in the value pass */
    bool in_turn;          /* each member takes all the passes before the next member starts */
    bool one_subject;      /* a denial's subject ends here, however deep the fault */
    abp_code value_code;   /* in place of invalid_constraint */
} abp_binding;

/* An artifact has one table, indexed by rule, at file scope. Most rules have no entry. */
typedef const abp_binding *abp_bindings[ABP_RULE_COUNT];
#define ABP_BIND(...) (&(const abp_binding){__VA_ARGS__})

static inline const abp_binding *abp_binding_of(const abp_binding *const *bindings, abp_rule_id id)
{
    static const abp_binding none;
    return bindings[id] ? bindings[id] : &none;
}

bool abp_walk(abp_pass *pass, const abp_binding *const *bindings, abp_rule_id id,
              const abp_json *value);

/* The walker's denials of an object's member set, for code that lists more than the first. */
bool abp_deny_unknown_member(abp_pass *pass, const abp_rule *map, const abp_json *member);
bool abp_deny_missing_member(abp_pass *pass, const abp_json *object, abp_span name);

#endif
