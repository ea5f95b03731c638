/* What PixieCore accepts in silence, though it drops something that the author meant to say. */
#include "base/suggest.h"
#include "formats/jsonschema/keyword.h"
#include "formats/pixiecore/fields.h"
#include "formats/pixiecore/template.h"

typedef enum level { ROOT, PERMISSIONS, PLACEHOLDER, LEVELS } level;

static const char *const root_keys[] = {
    "name",         "version", "role",        "prompt",       "output_schema", "input_placeholders",
    "input_schema", "model",   "temperature", "localization", "permissions",   "examples",
    "tools",        NULL};
static const char *const permission_keys[] = {
    "allow_roles", "deny_roles", "allow_users", "deny_users", "allow_scopes", "deny_scopes", NULL};
static const char *const placeholder_keys[] = {"name",        "type",    "required",
                                               "description", "default", NULL};

static const struct {
    const char *const *keys;
    const char *where;
} levels[LEVELS] = {
    [ROOT] = {root_keys, "at the root"},
    [PERMISSIONS] = {permission_keys, "under permissions"},
    [PLACEHOLDER] = {placeholder_keys, "in an item of input_placeholders"},
};

/* What other formats call a field. */
static const struct {
    level level;
    const char *written;
    const char *meant;
} synonyms[] = {
    {ROOT, "allowed_tools", "tools"},
    {ROOT, "inputs", "input_placeholders"},
    {ROOT, "placeholders", "input_placeholders"},
    {PERMISSIONS, "allowed_roles", "allow_roles"},
    {PERMISSIONS, "denied_roles", "deny_roles"},
    {PERMISSIONS, "denied_users", "deny_users"},
    {PERMISSIONS, "denied_scopes", "deny_scopes"},
    {PLACEHOLDER, "optional", "required"},
    {PLACEHOLDER, "mandatory", "required"},
};

static const char *key_near(level at, abp_span name)
{
    abp_guess guess = {.word = name};
    for (const char *const *key = levels[at].keys; *key; key++)
        abp_guess_try(&guess, *key);
    const char *meant = guess.best;
    for (size_t i = 0; i < ABP_COUNT(synonyms); i++) {
        if (synonyms[i].level != at)
            continue;
        abp_guess_try(&guess, synonyms[i].written);
        meant = guess.best == synonyms[i].written ? synonyms[i].meant : meant;
    }
    return meant;
}

/* Where a key belongs that restricts something, and has strayed by its indentation; or NULL. */
static const char *home_of(level at, abp_span name)
{
    if (at != PERMISSIONS && abp_suggest(name, permission_keys))
        return levels[PERMISSIONS].where;
    if (at != ROOT && abp_span_find(name, root_keys) >= 0 && !abp_span_is(name, "examples"))
        return levels[ROOT].where;
    if (at != PERMISSIONS && js_keywords[js_keyword_of(name)].kinds)
        return at == ROOT ? NULL : "in input_schema";
    return NULL;
}

/* What to do about a key that is not one of its level's; NULL if it seems to be the author's own.
 */
static const char *advice_on(abp_arena *arena, level at, const abp_json *mapping, abp_span name)
{
    if (abp_span_is(name, "<<"))
        return "it merges only in a file that starts with %YAML 1.1";
    const char *meant = key_near(at, name);
    const char *home = home_of(at, name);
    /* Beside the field itself, a near name is something else, unless both could restrict. */
    bool may_repeat =
        at == PERMISSIONS ||
        (meant && abp_span_find(abp_span_of(meant), ABP_WORDS("tools", "permissions")) >= 0);
    if (meant && (may_repeat || !abp_json_get(mapping, meant)))
        return abp_format(arena, "did you mean %s?", meant);
    if (home)
        return abp_format(arena, "it belongs %s", home);
    return at == PERMISSIONS ? "its lists are allow_ or deny_ and then roles, users or scopes"
                             : NULL;
}

static void check_keys(const pixiecore_loader *l, level at, const abp_json *mapping)
{
    ABP_JSON_EACH (member, abp_json_is(mapping, ABP_JSON_OBJECT) ? mapping : NULL) {
        abp_span name = abp_json_name(member);
        if (abp_span_find(name, levels[at].keys) >= 0 || !pixiecore_has_room_to_warn(l->job))
            continue;
        const char *advice = advice_on(l->job->arena, at, mapping, name);
        if (advice)
            pixiecore_warn_of_key(l->job, l->source, member, advice);
    }
}

/* The first reference in a comment that the text before it does not make too; or no span. */
static abp_span lost_reference(abp_span comment, abp_span text)
{
    abp_span whole;
    abp_span name;
    if (!pixiecore_find_reference(comment, &whole, &name))
        return ABP_NO_SPAN;
    abp_span kept;
    abp_span kept_name;
    while (pixiecore_find_reference(text, &kept, &kept_name)) {
        if (abp_span_equal(name, kept_name))
            return ABP_NO_SPAN;
        text = abp_span_between(kept.data + kept.size, text.data + text.size);
    }
    return whole;
}

/* People put a space after the # of a comment, and none in "issue #12" or "#urgent". */
static void check_comments(const pixiecore_loader *l, const abp_json *field)
{
    for (const abp_json *value = field;
         field && value < abp_json_next(field) && pixiecore_has_room_to_warn(l->job); value++) {
        abp_span comment = yaml_comment_after(&l->source->document, value);
        abp_span lost = lost_reference(comment, abp_json_text(value));
        if (lost.data || (comment.size > 1 && !abp_is_among(comment.data[1], " \t#")))
            pixiecore_warn(l->job, l->source, value,
                           "ends at \" #\", which starts a comment%s%.*s; to keep the rest, put "
                           "the text in quotes, or below a |",
                           lost.data ? " that holds " : "", (int)lost.size,
                           lost.data ? lost.data : "");
    }
}

static void check_tools(const pixiecore_loader *l, const abp_json *tools)
{
    if (abp_json_is(tools, ABP_JSON_STRING))
        pixiecore_warn(l->job, l->source, tools,
                       "is a string, which PixieCore splits into characters; write a list");
}

void pixiecore_find_slips(pixiecore_job *job, const pixiecore_source *source)
{
    const pixiecore_loader loader = {job, source, NULL};
    const abp_json *root = source->document.root;
    check_keys(&loader, ROOT, root);
    check_keys(&loader, PERMISSIONS, abp_json_get(root, "permissions"));
    ABP_JSON_EACH (item, abp_json_get(root, "input_placeholders"))
        check_keys(&loader, PLACEHOLDER, item);
    check_tools(&loader, abp_json_get(root, "tools"));
    check_comments(&loader, abp_json_get(root, "prompt"));
    check_comments(&loader, abp_json_get(root, "localization"));
}
