/* Causes: a setting that has something in the form another file uses. */
#include "report/cause/cause.h"

#include "json/path.h"

/* A host file and a context list their keys as key_id and key. */
static bool find_jwk(abp_case *c)
{
    if (c->denial->code != ABP_UNKNOWN_MEMBER)
        return false;
    const abp_json *holder = c->root;
    while (holder && !abp_json_get(holder, "kty"))
        holder = abp_json_child_at(holder, c->value->offset);
    return holder && holder != c->root &&
           abp_say(c, "a key is not written as a JWK here",
                   "write {\"key_id\": KID, \"key\": X} with the JWK's kid and x, or load its file "
                   "as a key");
}

static const char *advise(abp_case *c)
{
    const abp_rule *rule = abp_case_rule(c);
    if (c->denial->code == ABP_DIGEST_ENCODING_INVALID &&
        abp_span_starts_with(abp_span_of(c->path), ABP_M_PINS) &&
        abp_remedy(c, ABP_TO_COMPUTE_DIGEST, NULL))
        return "pin the blueprint's own digest, which is not the hash of its file";
    if (abp_span_contains(abp_span_of(c->path),
                          ABP_M_REQUIRE "." ABP_M_CEILINGS "." ABP_M_MAX_COST))
        return "give each currency its amount in millionths: {\"EUR\": 2500000} is 2.50 EUR";
    if (c->denial->code == ABP_INVALID_TYPE && rule == &abp_rules[ABP_RULE_REVOKED_KEY])
        return "list only the JWK's x";
    if (c->denial->code != ABP_INVALID_TYPE || c->value->type != ABP_JSON_STRING)
        return NULL;
    if (rule == &abp_rules[ABP_RULE_JWK])
        return "paste the content of the .jwk file here; a trust file names no other file";
    return rule == &abp_rules[ABP_RULE_CLASSIFICATION_BOUND]
               ? "a host writes it as {\"ordinal\": \"internal\", \"markers\": []}"
               : NULL;
}

bool abp_cause_setting(abp_case *c)
{
    if (c->source->role != ABP_SETTING_TEXT || !c->value)
        return false;
    const char *help = advise(c);
    return help ? abp_say(c, NULL, help) : find_jwk(c);
}
