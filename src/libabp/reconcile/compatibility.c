#include "reconcile/compatibility.h"

#include "grammar/rule.h"
#include "rules/version.h"
#include "json/canonical.h"

/* An observation may be of a kind, or have a digest, that no deployment could name. */
static bool check_observation(abp_pass *pass, const abp_json *build, const abp_json *place)
{
    const abp_rule *rule = &abp_rules[ABP_RULE_BUILD_IDENTITY];
    bool shaped = abp_json_count(build) == rule->field_count;
    for (size_t i = 0; i < rule->field_count; i++)
        shaped &= abp_json_is(abp_json_find(build, rule->fields[i].name), ABP_JSON_STRING);
    if (!shaped)
        return abp_deny_at(pass, ABP_INVALID_TYPE, place,
                           "an observed build needs a kind, a name, a version and a digest");
    return abp_version_is_exact(abp_json_text(abp_json_get(build, ABP_M_VERSION))) ||
           abp_deny_at(pass, ABP_COMPATIBILITY_IDENTITY_INEXACT, place,
                       "an observed build has no exact version");
}

static bool check_match(abp_pass *pass, const abp_index *observed, const abp_json *build)
{
    const abp_entry *match = abp_index_find(observed, abp_json_canonical(pass->arena, build));
    if (!match)
        return abp_deny_at(pass, ABP_COMPATIBILITY_ENTRY_MISSING, build,
                           "the host observed no build with this kind, name, version and digest");
    return !abp_index_has_twin(observed, match) ||
           abp_deny_at(pass, ABP_COMPATIBILITY_DUPLICATE_ENTRY, build,
                       "the host lists this build more than once");
}

bool abp_compatibility_check(abp_pass *pass, const abp_json *deployment, const abp_json *observed)
{
    const abp_json *builds = abp_json_get(deployment, ABP_M_BUILD_IDENTITIES);
    abp_index index = abp_index_new(pass->arena, abp_json_count(observed));
    size_t position = 0;
    ABP_JSON_EACH (build, observed) {
        if (!check_observation(pass, build, builds))
            return abp_within_item(pass, position) || abp_within(pass, "identities");
        abp_index_add(&index, abp_json_canonical(pass->arena, build), build);
        position++;
    }
    if (!abp_index_sort(&index))
        return false;
    position = 0;
    ABP_JSON_EACH (build, builds) {
        if (!check_match(pass, &index, build))
            return abp_within_item(pass, position) || abp_within(pass, ABP_M_BUILD_IDENTITIES);
        position++;
    }
    return true;
}
