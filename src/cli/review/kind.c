/* Causes: well-formed JSON that is another thing than the one asked for. */
#include "cli/review/cause.h"

#include "cli/review/outcome.h"

enum { NO_ARTIFACT = -1, CARD_MEMBERS = 2, FEWEST_TELLING_MEMBERS = 3 };

typedef struct file_kind {
    const char *name;
    int kind;
    abp_rule_id rule;   /* whose members it has, unless there is a marker */
    const char *marker; /* the one member by which it is known */
    const char *flag;   /* that takes it, if it is no artifact */
} file_kind;

/* The artifacts come first, by abp_kind. */
static const file_kind kinds[] = {
    {"a blueprint", ABP_BLUEPRINT, .rule = ABP_RULE_BLUEPRINT},
    {"a deployment", ABP_DEPLOYMENT, .rule = ABP_RULE_DEPLOYMENT},
    {"a task envelope", ABP_ENVELOPE, .rule = ABP_RULE_ENVELOPE},
    {"a host file", NO_ARTIFACT, .rule = ABP_RULE_HOST_FILE, .flag = "--host"},
    {"a trust file", NO_ARTIFACT, .rule = ABP_RULE_TRUST_FILE, .flag = "--trust"},
    {"a set of keys", NO_ARTIFACT, .marker = ABP_M_KEYS, .flag = "--key"},
    {"a key", NO_ARTIFACT, .marker = "kty", .flag = "--key"},
};

static size_t count_own_members(const file_kind *kind, const abp_json *root)
{
    if (kind->marker)
        return abp_json_get(root, kind->marker) != NULL;
    size_t count = 0;
    for (const char *const *word = abp_rules[kind->rule].words; *word; word++)
        count += abp_json_get(root, *word) != NULL;
    return count;
}

/* The kind that has the most of the root's members. A tie goes to `expected`, or else the later. */
static const file_kind *identify(const abp_json *root, const file_kind *expected)
{
    const file_kind *best = NULL;
    size_t most = 1;
    for (const file_kind *kind = kinds; kind < kinds + ABP_COUNT(kinds); kind++) {
        size_t count = count_own_members(kind, root);
        bool is_telling =
            2 * count > abp_json_count(root) && (kind->flag || count >= FEWEST_TELLING_MEMBERS);
        bool is_likely = kind->marker || kind == expected || is_telling;
        if (is_likely && count >= most + (best && best == expected)) {
            best = kind;
            most = count;
        }
    }
    return best;
}

review_file review_file_of(const abp_json *root)
{
    const file_kind *found = identify(root, NULL);
    if (!found)
        return (review_file){0};
    return (review_file){found->name, !found->flag, found->flag ? 0 : (abp_kind)found->kind};
}

bool review_is_other_kind(const abp_json *root, abp_kind kind)
{
    return identify(root, &kinds[kind]) != &kinds[kind] && identify(root, NULL);
}

const abp_rule *review_root_rule(const review_case *c)
{
    const abp_sealed_kind *sealed = review_sealed_kind(c);
    if (sealed)
        return &abp_rules[sealed->rule];
    const file_kind *found = identify(c->root, NULL);
    return found && !found->marker ? &abp_rules[found->rule] : NULL;
}

static bool is_taken_by(const file_kind *kind, const char *flag)
{
    return kind->flag && strcmp(kind->flag, flag) == 0;
}

const char *review_misplaced(abp_arena *arena, abp_span text, const char *flag)
{
    abp_pass pass;
    abp_pass_init(&pass, arena);
    abp_document document;
    if (!abp_json_parse_typed(&pass, text, &abp_protocol_limits, &document))
        return NULL;
    const file_kind *expected = NULL;
    for (size_t i = 0; i < ABP_COUNT(kinds); i++)
        expected = is_taken_by(&kinds[i], flag) ? &kinds[i] : expected;
    const file_kind *found = identify(document.root, expected);
    if (!found || is_taken_by(found, flag))
        return NULL;
    return found->flag
               ? abp_format(arena, "this is %s, which goes after %s, not %s", found->name,
                            found->flag, flag)
               : abp_format(arena, "this is %s, which does not go after %s", found->name, flag);
}

static bool say_is(review_case *c, const char *what, const char *help)
{
    c->offset = 0;
    return review_say_of_file(
        c, abp_format(c->arena, "this is %s, not %s", what, kinds[c->source->kind].name), help);
}

static const char *advise(const review_case *c, const file_kind *found)
{
    if (found->flag)
        return abp_format(c->arena, "it goes after %s", found->flag);
    const char *word = review_kind_name((abp_kind)found->kind);
    if (c->source->role == REVIEW_DRAFT && found->kind != ABP_ENVELOPE)
        return abp_format(c->arena, "give --kind %s", word);
    return abp_format(c->arena, "the kind is never guessed; `abp verify %s%s --kind %s` checks it",
                      review_operand(c), c->source->line ? " --lines" : "", word);
}

static bool is_card(const abp_json *root)
{
    return root->size == CARD_MEMBERS && abp_json_get(root, ABP_M_BLUEPRINT_ID) &&
           abp_json_get(root, ABP_M_CONTENT_DIGEST);
}

static bool find_draft(review_case *c)
{
    const abp_sealed_kind *kind = review_sealed_kind(c);
    if (!kind || c->source->role != REVIEW_WIRE || abp_json_get(c->root, kind->digest_member) ||
        c->denial->code == ABP_UNKNOWN_MEMBER)
        return false;
    return review_say_of_file(
        c, abp_format(c->arena, "this is an unsealed draft: it has no %s", kind->digest_member),
        abp_format(c->arena, "%s checks it and writes the artifact", review_seal_command(c)));
}

static bool find_private_key(review_case *c)
{
    return strstr(c->denial->reason, "private key") &&
           review_say(c, NULL,
                      "keep it secret, and give the .jwk or .pub file that was made with it; from "
                      "PKCS#8, `openssl pkey -pubout -in FILE` derives the public key");
}

bool review_other_kind(review_case *c)
{
    if (c->source->role == REVIEW_SETTING)
        return find_private_key(c);
    if (!c->root)
        return false;
    if (is_card(c->root))
        return say_is(c, "a card", "`abp card BLUEPRINT --check CARD` binds it to its blueprint");
    const file_kind *expected = &kinds[c->source->kind];
    const file_kind *found = identify(c->root, expected);
    if (found)
        return found == expected ? find_draft(c) : say_is(c, found->name, advise(c, found));
    if (c->root->type == ABP_JSON_ARRAY)
        return say_is(c, "a JSON array",
                      "an artifact is one object; `abp verify --lines` takes one on each line");
    if (abp_span_starts_with(abp_json_text(c->root), "{"))
        return say_is(c, "JSON inside a JSON string",
                      "it was encoded twice; `jq -j .` takes the outer layer off");
    return c->source->role == REVIEW_WIRE &&
           say_is(c, "some other JSON", "check that this is the right file");
}
