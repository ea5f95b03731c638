#include "reconcile/composition.h"

#include "reconcile/profile.h"
#include "json/canonical.h"

enum { MOST_LEVELS = 8 };

typedef struct child {
    abp_span text;
    abp_digest digest;
    abp_sealed deployment;
    abp_declaration declared;
    size_t height; /* 1 for a leaf; 0 until it and all below it have passed */
} child;

typedef struct walk {
    abp_pass *pass;
    child *children;
    abp_index by_digest;
    const abp_documents *documents;
    abp_buffer *edges;
} walk;

/* A child is found by its content however that is spelt, so that decoding can name the fault. */
static bool find_digest(abp_arena *arena, child *c)
{
    abp_pass quiet;
    abp_document document;
    abp_pass_init(&quiet, arena);
    if (!c->text.data || !abp_json_parse(&quiet, c->text, &abp_protocol_limits, &document) ||
        document.root->type != ABP_JSON_OBJECT)
        return false;
    if (document.departure != ABP_NO_DEPARTURE &&
        !abp_json_parse(&quiet, abp_json_canonical(arena, document.root), &abp_open_limits,
                        &document))
        return false;
    c->digest = abp_content_digest(&abp_deployment, document.root);
    return true;
}

static bool index_children(walk *w, const abp_json *texts)
{
    abp_arena *arena = w->pass->arena;
    w->children = abp_arena_array(arena, abp_json_count(texts), sizeof *w->children);
    w->by_digest = abp_index_new(arena, abp_json_count(texts));
    child *next = w->children;
    ABP_JSON_EACH (text, next ? texts : NULL) {
        next->text = abp_json_text(text);
        if (find_digest(arena, next))
            abp_index_add(&w->by_digest, abp_digest_span(&next->digest), next);
        next++;
    }
    return abp_index_sort(&w->by_digest);
}

static bool check_members(const walk *w, const abp_declaration *parent, size_t level,
                          size_t *height);

static bool check_depth(abp_pass *pass, size_t levels)
{
    return abp_require(pass, levels <= MOST_LEVELS, NULL,
                       "the composition is more than 8 deployments deep") ||
           abp_within(pass, ABP_M_COMPOSITION);
}

static bool check_child(const walk *w, child *c, const abp_json *accepted, size_t level)
{
    return abp_sealed_decode(w->pass, &abp_deployment, c->text, &abp_protocol_limits,
                             &c->deployment) &&
           abp_declaration_read(w->pass, &c->deployment, accepted, &c->declared) &&
           abp_documents_check(w->pass, w->documents, &c->declared) &&
           check_members(w, &c->declared, level, &c->height);
}

/*
 * The protocol also denies a digest that repeats on a path. That would take a deployment that holds
 * its own digest, and the depth limit would deny it in the same words.
 */
static const child *check_member(const walk *w, const abp_declaration *parent,
                                 const abp_json *member, size_t level)
{
    abp_pass *pass = w->pass;
    const abp_json *accepted =
        abp_json_get(abp_json_get(parent->profile, ABP_M_COMPOSITION), ABP_M_MEMBER_PROFILES);
    const abp_entry *entry =
        abp_index_find(&w->by_digest, abp_json_text(abp_json_get(member, ABP_M_DEPLOYMENT_DIGEST)));
    child *c = entry ? &w->children[(const child *)entry->value - w->children] : NULL;
    abp_edge edge = {parent->deployment, member, c ? &c->deployment : NULL};
    abp_buffer_add(w->edges, &edge, sizeof edge);
    bool passed;
    if (!check_depth(pass, level + 1))
        return NULL;
    if (!c)
        passed = abp_deny(pass, ABP_BINDING_INCOMPLETE, 0,
                          "the host supplied no child with a member's digest") ||
                 abp_within_named(pass, member, ABP_M_ID) || abp_within(pass, ABP_M_COMPOSITION);
    else if (abp_index_has_twin(&w->by_digest, entry))
        passed = abp_deny(pass, ABP_INVALID_CONSTRAINT, 0, "the host supplied a child twice") ||
                 abp_within(pass, ABP_M_CHILDREN);
    else if (c->height)
        passed = abp_profile_check_accepted(pass, &c->declared, accepted) &&
                 check_depth(pass, level + c->height);
    else
        passed = check_child(w, c, accepted, level + 1);
    return passed ? c : NULL;
}

static bool check_members(const walk *w, const abp_declaration *parent, size_t level,
                          size_t *height)
{
    size_t below = 0;
    ABP_JSON_EACH (member, parent->members) {
        const child *c = check_member(w, parent, member, level);
        if (!c) {
            w->pass->denial.offset = member->offset;
            return false;
        }
        below = c->height > below ? c->height : below;
    }
    *height = below + 1;
    return true;
}

bool abp_composition_check(abp_pass *pass, const abp_declaration *root, const abp_json *children,
                           const abp_documents *documents, abp_buffer *edges)
{
    walk w = {.pass = pass, .documents = documents, .edges = edges};
    size_t height;
    bool passed =
        !root->members || (index_children(&w, children) && check_members(&w, root, 1, &height));
    pass->stage = pass->denial.stage = ABP_STAGE_BIND; /* decoding a child has stages of its own */
    return passed;
}
