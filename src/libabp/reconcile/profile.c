#include "reconcile/profile.h"

#include "reconcile/graph.h"
#include "rules/keyword.h"
#include "json/canonical.h"

enum { MOST_INSTANCES = 256, MOST_BINDS = 16, MOST_MEMBERS = 64 };

static bool check_range(abp_pass *pass, const abp_json *rule, int64_t most, const char *reason)
{
    int64_t min = abp_json_integer(abp_json_get(rule, ABP_M_MIN));
    int64_t max = abp_json_integer(abp_json_get(rule, ABP_M_MAX));
    return abp_require(pass, 0 <= min && min <= max && max <= most, rule, reason);
}

/* ---- A role's schema ---- */

static const abp_json *keyword(const abp_json *schema, abp_keyword which)
{
    return abp_json_get(schema, abp_keyword_names[which]);
}

static bool describes_object(const abp_json *schema)
{
    const abp_json *type = keyword(schema, ABP_KEYWORD_TYPE);
    return abp_json_text_is(type, "object") || abp_lists(type, abp_span_of("object")) ||
           keyword(schema, ABP_KEYWORD_PROPERTIES) || keyword(schema, ABP_KEYWORD_REQUIRED) ||
           keyword(schema, ABP_KEYWORD_ADDITIONAL_PROPERTIES);
}

/* The schema has passed, so `required` has no repeats and both lists are short. */
static bool is_closed(const abp_json *schema)
{
    const abp_json *others = keyword(schema, ABP_KEYWORD_ADDITIONAL_PROPERTIES);
    const abp_json *properties = keyword(schema, ABP_KEYWORD_PROPERTIES);
    const abp_json *required = keyword(schema, ABP_KEYWORD_REQUIRED);
    bool closed = abp_json_is(others, ABP_JSON_BOOLEAN) && !abp_json_is_true(others) &&
                  abp_json_count(properties) == abp_json_count(required);
    ABP_JSON_EACH (name, required)
        closed &= abp_json_find(properties, abp_json_text(name)) != NULL;
    return closed;
}

/* References are not followed: whatever one can name is reached here where it is written. */
static bool check_closure(abp_pass *pass, const abp_json *schema)
{
    if (!abp_require(pass, !describes_object(schema) || is_closed(schema), schema,
                     "an object schema must require every property and allow no others"))
        return false;
    ABP_JSON_EACH (member, schema) {
        abp_keyword which = abp_keyword_of(member);
        if (which == ABP_KEYWORD_ITEMS && !check_closure(pass, member))
            return false;
        ABP_JSON_EACH (inner, abp_keyword_holds_schemas(which) ? member : NULL)
            if (!check_closure(pass, inner))
                return false;
    }
    return true;
}

static bool is_object_at_root(const abp_schema *schema)
{
    const abp_json *root = schema->root;
    while (keyword(root, ABP_KEYWORD_REF))
        root = abp_schema_target(schema, keyword(root, ABP_KEYWORD_REF));
    return abp_json_text_is(keyword(root, ABP_KEYWORD_TYPE), "object");
}

static bool check_schema(abp_pass *pass, const abp_role *role)
{
    const abp_json *schema = role->schema.root;
    bool configures =
        abp_lists(abp_json_get(role->rule, ABP_M_FORMS), abp_span_of("configuration"));
    if (!schema)
        return abp_require(pass,
                           !configures && !abp_json_count(abp_json_get(role->rule, ABP_M_EXACT)),
                           role->rule, "a configuration, and an exact member, need a schema");
    return check_closure(pass, schema) &&
           abp_require(pass, !configures || is_object_at_root(&role->schema), schema,
                       "the schema of a configuration must have the type object");
}

/* ---- Roles ---- */

static bool check_covers(abp_pass *pass, const abp_declaration *declared, const abp_role *role)
{
    const abp_json *covers = abp_json_get(role->rule, ABP_M_COVERS);
    ABP_JSON_EACH (name, covers) {
        abp_role *other = abp_role_named(declared, name);
        if (!abp_require(pass, other && other != role, name, "expected the name of another role"))
            return false;
        other->covered = true;
    }
    return abp_require_unique(pass, covers, NULL);
}

static bool check_lists(abp_pass *pass, const abp_declaration *declared, const abp_role *role)
{
    const abp_json *rule = role->rule;
    return check_range(pass, rule, MOST_INSTANCES, "expected 0 <= min <= max <= 256") &&
           abp_require_unique(pass, abp_json_get(rule, ABP_M_FORMS), NULL) &&
           abp_require_unique(pass, abp_json_get(rule, ABP_M_BASES), NULL) &&
           abp_require_unique(pass, abp_json_get(rule, ABP_M_RELATIONS), ABP_M_RELATION) &&
           check_covers(pass, declared, role) &&
           abp_require_unique(pass, abp_json_get(rule, ABP_M_EXACT), NULL);
}

static bool check_relations(abp_pass *pass, const abp_declaration *declared, const abp_role *role)
{
    ABP_JSON_EACH (relation, abp_json_get(role->rule, ABP_M_RELATIONS)) {
        const abp_json *target = abp_json_get(relation, ABP_M_TARGET_ROLE);
        if (!check_range(pass, relation, MOST_BINDS, "expected 0 <= min <= max <= 16") ||
            !abp_require(pass, abp_role_named(declared, target), target, "no role has this name"))
            return abp_within(pass, ABP_M_RELATIONS);
    }
    return true;
}

static bool within_role(abp_pass *pass, const abp_role *role)
{
    return abp_within_named(pass, role->rule, ABP_M_ROLE) || abp_within(pass, ABP_M_PROFILE);
}

static bool check_role(abp_pass *pass, const abp_declaration *declared, const abp_json *rule)
{
    abp_role *role = abp_role_of(declared, rule);
    const abp_json *schema = abp_json_get(rule, ABP_M_SCHEMA);
    role->rule = rule;
    if (!check_lists(pass, declared, role) || !check_relations(pass, declared, role))
        return within_role(pass, role);
    if (schema && !abp_schema_parse(pass, schema, &role->schema))
        return false;
    return check_schema(pass, role) || abp_within(pass, ABP_M_SCHEMA) || within_role(pass, role);
}

/* ---- The profile ---- */

static bool check_composition_rule(abp_pass *pass, const abp_json *rule)
{
    return !rule ||
           (check_range(pass, rule, MOST_MEMBERS, "expected 0 <= min <= max <= 64") &&
            abp_require_unique(pass, abp_json_get(rule, ABP_M_MEMBER_PROFILES), NULL)) ||
           abp_within(pass, ABP_M_COMPOSITION);
}

bool abp_profile_check_accepted(abp_pass *pass, const abp_declaration *declared,
                                const abp_json *accepted)
{
    return abp_require(pass, abp_lists(accepted, abp_digest_span(&declared->profile_digest)),
                       declared->profile, "the profile's digest is not among those accepted") ||
           abp_within(pass, ABP_M_PROFILE);
}

bool abp_profile_check(abp_pass *pass, abp_declaration *declared, const abp_json *accepted)
{
    const abp_json *rules = abp_json_get(declared->profile, ABP_M_ROLES);
    declared->profile_digest =
        abp_digest_of(ABP_NO_DOMAIN, abp_json_canonical(pass->arena, declared->profile));
    declared->role_rules = abp_json_index_by(pass->arena, rules, ABP_M_ROLE);
    declared->roles = abp_arena_array(pass->arena, abp_json_count(rules), sizeof *declared->roles);
    if (!abp_require_unique(pass, rules, ABP_M_ROLE))
        return abp_within(pass, ABP_M_PROFILE);
    if (!abp_profile_check_accepted(pass, declared, accepted))
        return false;
    ABP_JSON_EACH (rule, rules)
        if (!check_role(pass, declared, rule))
            return false;
    if (!abp_check_acyclic(pass, &declared->role_rules, ABP_M_COVERS, NULL))
        return abp_within(pass, ABP_M_COVERS) || abp_within(pass, ABP_M_PROFILE);
    return check_composition_rule(pass, abp_json_get(declared->profile, ABP_M_COMPOSITION)) ||
           abp_within(pass, ABP_M_PROFILE);
}
