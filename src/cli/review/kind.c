/* Causes: well-formed JSON that is another thing than the one asked for. */
#include "cli/review/cause.h"

#include "cli/review/outcome.h"

enum { NO_ARTIFACT = -1, CARD_MEMBERS = 2 };

/* Each is known by a root member that none above it has. */
typedef struct file_kind {
    const char *member;
    const char *name;
    int kind;
    const char *flag; /* that takes it, if it is no artifact */
} file_kind;

static const file_kind kinds[] = {
    {ABP_M_CAPABILITY_REQUIREMENTS, "a blueprint", ABP_BLUEPRINT, NULL},
    {ABP_M_BLUEPRINT_RELEASE, "a deployment", ABP_DEPLOYMENT, NULL},
    {"task_identity", "a task envelope", ABP_ENVELOPE, NULL},
    {ABP_M_PRODUCERS, "a trust file", NO_ARTIFACT, "--trust"},
    {ABP_M_PINS, "a trust file", NO_ARTIFACT, "--trust"},
    {ABP_M_HOST_BOUNDS, "a host file", NO_ARTIFACT, "--host"},
    {"support", "a host file", NO_ARTIFACT, "--host"},
    {"kty", "a key", NO_ARTIFACT, "--key"},
    {ABP_M_KEYS, "a set of keys", NO_ARTIFACT, "--key"},
};

static const file_kind *identify(const abp_json *root)
{
    for (size_t i = 0; i < ABP_COUNT(kinds); i++)
        if (abp_json_get(root, kinds[i].member))
            return &kinds[i];
    return NULL;
}

const char *review_misplaced(abp_arena *arena, abp_span text, const char *flag)
{
    abp_pass pass;
    abp_pass_init(&pass, arena);
    abp_document document;
    if (!abp_json_parse(&pass, abp_utf8_skip_bom(text), &abp_protocol_limits, &document))
        return NULL;
    const file_kind *found = identify(document.root);
    if (!found || (found->flag && strcmp(found->flag, flag) == 0))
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
    return abp_format(c->arena, "the kind is never guessed; `abp verify %s --kind %s` checks it",
                      review_operand(c), word);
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

bool review_other_kind(review_case *c)
{
    if (!c->root || c->source->role == REVIEW_SETTING)
        return false;
    const file_kind *found = identify(c->root);
    if (found && found->kind == (int)c->source->kind)
        return find_draft(c);
    if (found)
        return say_is(c, found->name, advise(c, found));
    if (is_card(c->root))
        return say_is(c, "a card", "`abp card BLUEPRINT --check CARD` binds it to its blueprint");
    if (c->root->type == ABP_JSON_ARRAY)
        return say_is(c, "a JSON array",
                      "an artifact is one object; `abp verify --lines` takes one on each line");
    if (abp_span_starts_with(abp_json_text(c->root), "{"))
        return say_is(c, "JSON inside a JSON string",
                      "it was encoded twice; `jq -j .` takes the outer layer off");
    return false;
}
