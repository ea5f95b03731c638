/* Causes: well-formed JSON that is another thing than the one asked for. */
#include "report/cause/cause.h"

enum { NO_ARTIFACT = -1, CARD_MEMBERS = 2, FEWEST_TELLING_MEMBERS = 3 };

typedef struct file_kind {
    const char *name;
    int kind;
    abp_rule_id rule;   /* whose members it has, unless there is a marker */
    const char *marker; /* the one member by which it is known */
    const char *input;  /* what it is loaded as, if it is no artifact */
} file_kind;

/* The artifacts come first, by abp_kind. */
static const file_kind kinds[] = {
    {"a blueprint", ABP_BLUEPRINT, .rule = ABP_RULE_BLUEPRINT},
    {"a deployment", ABP_DEPLOYMENT, .rule = ABP_RULE_DEPLOYMENT},
    {"a task envelope", ABP_ENVELOPE, .rule = ABP_RULE_ENVELOPE},
    {"a host file", NO_ARTIFACT, .rule = ABP_RULE_HOST_FILE, .input = "host"},
    {"a trust file", NO_ARTIFACT, .rule = ABP_RULE_TRUST_FILE, .input = "trust"},
    {"a lock", NO_ARTIFACT, .rule = ABP_RULE_LOCK_FILE, .input = "lock"},
    {"a policy", NO_ARTIFACT, .rule = ABP_RULE_POLICY_FILE, .input = "policy"},
    {"a tool list", NO_ARTIFACT, .marker = "tools", .input = "tools"},
    {"a set of keys", NO_ARTIFACT, .marker = ABP_M_KEYS, .input = "keys"},
    {"a key", NO_ARTIFACT, .marker = "kty", .input = "keys"},
};

static size_t count_own_members(const file_kind *kind, const abp_json *root)
{
    if (kind->marker)
        return abp_json_get(root, kind->marker) != NULL;
    size_t count = 0;
    for (const char *const *word = abp_rules[kind->rule].words; *word; word++)
        count += strcmp(*word, ABP_M_DOLLAR_SCHEMA) != 0 && abp_json_get(root, *word);
    return count;
}

/* The kind that has the most of the root's members. A tie goes to `expected`, or else the later. */
static const file_kind *identify(const abp_json *root, const file_kind *expected)
{
    const file_kind *best = NULL;
    size_t most = 1;
    size_t members = abp_json_count(root) - (abp_json_get(root, ABP_M_DOLLAR_SCHEMA) != NULL);
    for (const file_kind *kind = kinds; kind < kinds + ABP_COUNT(kinds); kind++) {
        size_t count = count_own_members(kind, root);
        bool is_telling = 2 * count > members && (kind->input || count >= FEWEST_TELLING_MEMBERS);
        bool is_likely = kind->marker || kind == expected || is_telling;
        if (is_likely && count >= most + (best && best == expected)) {
            best = kind;
            most = count;
        }
    }
    return best;
}

abp_file_sort abp_file_sort_of(const abp_json *root)
{
    const file_kind *found = identify(root, NULL);
    if (!found)
        return (abp_file_sort){0};
    return (abp_file_sort){found->name, !found->input, found->input ? 0 : (abp_kind)found->kind};
}

bool abp_is_other_kind(const abp_json *root, abp_kind kind)
{
    return identify(root, &kinds[kind]) != &kinds[kind] && identify(root, NULL);
}

const abp_rule *abp_case_root_rule(const abp_case *c)
{
    const abp_sealed_kind *sealed = abp_case_kind(c);
    if (sealed)
        return &abp_rules[sealed->rule];
    const file_kind *found = identify(c->root, NULL);
    return found && !found->marker ? &abp_rules[found->rule] : NULL;
}

static bool is_loaded_as(const file_kind *kind, const char *input)
{
    return kind->input && input && strcmp(kind->input, input) == 0;
}

static bool find_misplaced(abp_case *c)
{
    const file_kind *expected = NULL;
    for (size_t i = 0; i < ABP_COUNT(kinds); i++)
        expected = is_loaded_as(&kinds[i], c->source->input) ? &kinds[i] : expected;
    const file_kind *found = expected ? identify(c->root, expected) : NULL;
    if (!found || is_loaded_as(found, c->source->input))
        return false;
    c->offset = 0;
    return abp_say_of_file(
               c, abp_format(c->arena, "this is %s, not %s", found->name, expected->name), NULL) &&
           (!found->input || abp_remedy(c, ABP_TO_GIVE_AS, found->input));
}

static bool say_is(abp_case *c, const char *what, const char *help)
{
    c->offset = 0;
    return abp_say_of_file(
        c, abp_format(c->arena, "this is %s, not %s", what, kinds[c->source->kind].name), help);
}

static bool say_other(abp_case *c, const file_kind *found)
{
    if (found->input)
        return say_is(c, found->name,
                      is_loaded_as(found, "tools") ? "start a draft from it"
                                                   : "load it as a setting, to verify with") &&
               abp_remedy(c, ABP_TO_GIVE_AS, found->input);
    return say_is(c, found->name, "the kind is never guessed, so ask for that one") &&
           abp_remedy(c, ABP_TO_READ_AS_KIND, abp_kind_name((abp_kind)found->kind));
}

bool abp_looks_like_card(const abp_json *value)
{
    return abp_json_count(value) == CARD_MEMBERS && abp_json_get(value, ABP_M_BLUEPRINT_ID) &&
           abp_json_get(value, ABP_M_CONTENT_DIGEST);
}

static bool find_draft(abp_case *c)
{
    const abp_sealed_kind *kind = abp_case_kind(c);
    if (!kind || c->source->role != ABP_WIRE_TEXT || abp_json_get(c->root, kind->digest_member) ||
        c->denial->code == ABP_UNKNOWN_MEMBER)
        return false;
    return abp_say_of_file(
               c,
               abp_format(c->arena, "this is an unsealed draft: it has no %s", kind->digest_member),
               "sealing checks it and makes the artifact") &&
           abp_remedy_by_sealing(c);
}

static bool find_private_key(abp_case *c)
{
    return strstr(c->denial->reason, "private key") &&
           abp_say(c, NULL,
                   "keep it secret, and give the .jwk or .pub file that was made with it") &&
           (abp_json_count(c->root) || abp_remedy(c, ABP_TO_EXPORT_KEY, NULL));
}

bool abp_cause_other_kind(abp_case *c)
{
    if (c->source->role == ABP_SETTING_TEXT)
        return find_misplaced(c) || find_private_key(c);
    if (!c->root)
        return false;
    if (abp_looks_like_card(c->root))
        return say_is(c, "a card", "check it against its blueprint") &&
               abp_remedy(c, ABP_TO_CHECK_CARD, NULL);
    const file_kind *expected = &kinds[c->source->kind];
    const file_kind *found = identify(c->root, expected);
    if (found)
        return found == expected ? find_draft(c) : say_other(c, found);
    if (c->root->type == ABP_JSON_ARRAY)
        return say_is(c, "a JSON array", "an artifact is one object; verify each by itself") &&
               abp_remedy(c, ABP_TO_READ_AS_LINES, NULL);
    if (abp_span_starts_with(abp_json_text(c->root), "{"))
        return say_is(c, "JSON inside a JSON string",
                      "it was encoded twice; `jq -j .` takes the outer layer off");
    return c->source->role == ABP_WIRE_TEXT &&
           say_is(c, "some other JSON", "check that this is the right file");
}
