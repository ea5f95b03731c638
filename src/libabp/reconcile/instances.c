#include "reconcile/instances.h"

#include "base/buffer.h"
#include "reconcile/graph.h"
#include "json/canonical.h"

typedef struct checker {
    abp_pass *pass;
    const abp_declaration *declared;
    abp_index instances; /* by id */
    abp_index builds;    /* by name */
} checker;

static bool check_distinct(abp_pass *pass, const abp_json *instances)
{
    abp_index pairs = abp_index_new(pass->arena, abp_json_count(instances));
    ABP_JSON_EACH (instance, instances) {
        abp_buffer pair = {.arena = pass->arena};
        abp_buffer_add_span(&pair, abp_json_text(abp_json_get(instance, ABP_M_ROLE)));
        abp_buffer_add_span(
            &pair, abp_json_canonical(pass->arena, abp_json_get(instance, ABP_M_IDENTITY)));
        abp_index_add(&pairs, abp_buffer_span(&pair), instance);
    }
    if (!abp_index_sort(&pairs) || !abp_require_unique(pass, instances, ABP_M_ID))
        return false;
    const abp_entry *repeat = abp_index_repeat(&pairs);
    return !repeat || abp_deny_at(pass, ABP_INVALID_CONSTRAINT, repeat->value,
                                  "an earlier instance has the same role and identity");
}

static bool check_listed(abp_pass *pass, const abp_role *role, const char *list,
                         const abp_json *word)
{
    return abp_require(pass, abp_lists(abp_json_get(role->rule, list), abp_json_text(word)), word,
                       "the instance's role does not allow this");
}

static bool check_provenance(abp_pass *pass, const abp_role *role, const abp_json *provenance)
{
    static const struct {
        const char *name;
        const char *if_missing;
    } parts[] = {
        {ABP_M_EVIDENCE, "the instance's role requires evidence"},
        {ABP_M_PRINCIPAL, "the instance's role requires a principal"},
        {ABP_M_VALIDITY, "the instance's role requires a validity"},
    };
    for (size_t i = 0; i < ABP_COUNT(parts); i++) {
        const abp_json *demand = abp_json_get(role->rule, parts[i].name);
        const abp_json *part = abp_json_get(provenance, parts[i].name);
        if (!abp_require(pass, part || !abp_json_text_is(demand, "required"), provenance,
                         parts[i].if_missing) ||
            !abp_require(pass, !part || !abp_json_text_is(demand, "forbidden"), part,
                         "the instance's role forbids this"))
            return false;
    }
    return true;
}

/* ---- Binds ---- */

static bool same_relation(const abp_json *a, const abp_json *b)
{
    return abp_span_equal(abp_json_text(abp_json_get(a, ABP_M_RELATION)),
                          abp_json_text(abp_json_get(b, ABP_M_RELATION)));
}

/* The target's own turn may not have come yet, so its role need not exist. */
static bool is_attribution(const checker *c, const abp_role *role, const abp_json *bind,
                           const abp_json *target)
{
    const abp_role *whole = abp_role_of(c->declared, target);
    return whole && abp_json_text_is(abp_json_get(bind, ABP_M_RELATION), "part_of") &&
           abp_lists(abp_json_get(whole->rule, ABP_M_COVERS),
                     abp_json_text(abp_json_get(role->rule, ABP_M_ROLE)));
}

static bool has_relation_rule(const abp_role *role, const abp_json *bind, const abp_json *target)
{
    ABP_JSON_EACH (rule, abp_json_get(role->rule, ABP_M_RELATIONS))
        if (same_relation(rule, bind))
            return abp_span_equal(abp_json_text(abp_json_get(rule, ABP_M_TARGET_ROLE)),
                                  abp_json_text(abp_json_get(target, ABP_M_ROLE)));
    return false;
}

static bool check_relation_counts(abp_pass *pass, const abp_role *role, const abp_json *instance)
{
    ABP_JSON_EACH (rule, abp_json_get(role->rule, ABP_M_RELATIONS)) {
        int64_t count = 0;
        ABP_JSON_EACH (bind, abp_json_get(instance, ABP_M_BINDS))
            count += same_relation(rule, bind);
        if (!abp_require(pass, abp_is_within_range(rule, count), instance,
                         "the instance has too few or too many binds of a relation of its role"))
            return false;
    }
    return true;
}

static bool check_binds(const checker *c, const abp_role *role, const abp_json *instance)
{
    const abp_json *binds = abp_json_get(instance, ABP_M_BINDS);
    bool attributed = false;
    ABP_JSON_EACH (bind, binds) {
        const abp_json *id = abp_json_get(bind, ABP_M_TARGET);
        const abp_json *target = abp_json_lookup(&c->instances, abp_json_text(id));
        if (!abp_require(c->pass, target, id, "no instance has this id"))
            return false;
        if (is_attribution(c, role, bind, target))
            attributed = true;
        else if (!abp_require(c->pass, has_relation_rule(role, bind, target), bind,
                              "the instance's role has no such relation to the target's role"))
            return false;
    }
    return abp_require_unique(c->pass, binds, NULL) &&
           abp_require(c->pass, attributed || !role->covered, instance,
                       "the role is covered, so the instance must be part_of one that covers it") &&
           check_relation_counts(c->pass, role, instance);
}

/* ---- All of them ---- */

static bool check_instance(const checker *c, const abp_json *instance)
{
    abp_pass *pass = c->pass;
    const abp_json *identity = abp_json_get(instance, ABP_M_IDENTITY);
    const abp_json *provenance = abp_json_get(instance, ABP_M_PROVENANCE);
    const abp_json *build = abp_json_get(identity, ABP_M_NAME);
    abp_role *role = abp_role_of(c->declared, instance);
    if (!abp_require(pass, role, abp_json_get(instance, ABP_M_ROLE), "no role has this name"))
        return abp_within(pass, ABP_M_ROLE);
    role->instance_count++;
    if (!check_listed(pass, role, ABP_M_FORMS, abp_json_get(identity, ABP_M_FORM)) ||
        !check_listed(pass, role, ABP_M_BASES, abp_json_get(provenance, ABP_M_BASIS)))
        return false;
    if (!check_provenance(pass, role, provenance))
        return abp_within(pass, ABP_M_PROVENANCE);
    if (!abp_require(pass, !build || abp_json_lookup(&c->builds, abp_json_text(build)), build,
                     "no build identity of the deployment has this name"))
        return abp_within(pass, ABP_M_IDENTITY);
    return check_binds(c, role, instance) || abp_within(pass, ABP_M_BINDS);
}

static bool check_instances(abp_pass *pass, const abp_declaration *declared)
{
    const abp_json *builds =
        abp_json_get(declared->deployment->document.root, ABP_M_BUILD_IDENTITIES);
    checker c = {pass, declared, abp_json_index_by(pass->arena, declared->instances, ABP_M_ID),
                 abp_json_index_by(pass->arena, builds, ABP_M_NAME)};
    if (!check_distinct(pass, declared->instances))
        return false;
    ABP_JSON_EACH (instance, declared->instances)
        if (!check_instance(&c, instance))
            return abp_within_named(pass, instance, ABP_M_ID);
    ABP_JSON_EACH (rule, abp_json_get(declared->profile, ABP_M_ROLES))
        if (!abp_is_within_range(rule, abp_role_of(declared, rule)->instance_count))
            return abp_deny_at(pass, ABP_INVALID_CARDINALITY, rule,
                               "the role has too few or too many instances") ||
                   abp_within_named(pass, rule, ABP_M_ROLE);
    return abp_check_acyclic(pass, &c.instances, ABP_M_BINDS, ABP_M_TARGET) ||
           abp_within(pass, ABP_M_BINDS);
}

/* With no rule, min and max both read as 0. */
static bool check_members(abp_pass *pass, const abp_declaration *declared)
{
    const abp_json *rule = abp_json_get(declared->profile, ABP_M_COMPOSITION);
    const abp_json *members = declared->members;
    return abp_require_unique(pass, members, ABP_M_ID) &&
           abp_require(pass, abp_is_within_range(rule, (int64_t)abp_json_count(members)),
                       members ? members : rule, "the profile does not allow this many members");
}

bool abp_instances_check(abp_pass *pass, const abp_declaration *declared)
{
    if (!check_instances(pass, declared))
        return abp_within(pass, ABP_M_INSTANCES);
    return check_members(pass, declared) || abp_within(pass, ABP_M_COMPOSITION);
}
