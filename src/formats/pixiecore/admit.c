/* Whether a call may go ahead: its role, its caller's permissions and its attachments. */
#include "formats/pixiecore/run.h"
#include "formats/pixiecore/text.h"

typedef enum demand { NONE_OF, ONE_OF, ALL_OF } demand;

/* In the order of enforcement. */
static const struct rule {
    const char *list;
    const char *input;
    demand demand;
    bool holds_many;
} rules[] = {
    {"deny_roles", "user_role", NONE_OF, false},   {"allow_roles", "user_role", ONE_OF, false},
    {"deny_users", "user_id", NONE_OF, false},     {"allow_users", "user_id", ONE_OF, false},
    {"deny_scopes", "user_scopes", NONE_OF, true}, {"allow_scopes", "user_scopes", ALL_OF, true},
};

static void add_words(abp_index *held, abp_span rest)
{
    while (rest.size) {
        abp_span word = {rest.data, 0};
        while (rest.size && rest.data[0] != ',' && pixiecore_skip_space(rest).size == rest.size) {
            rest = abp_span_after(rest, 1);
            word.size++;
        }
        if (word.size)
            abp_index_add(held, word, NULL);
        rest = pixiecore_skip_space(abp_span_after(rest, abp_span_starts_with(rest, ",")));
    }
}

/* The roles, users or scopes that the input names. Whatever is not a string names none. */
static abp_index held_by(abp_arena *arena, const abp_json *input, bool holds_many)
{
    abp_index held = abp_index_new(arena, 0);
    abp_span text = abp_json_text(input);
    if (holds_many)
        add_words(&held, text);
    else if (text.size)
        abp_index_add(&held, text, NULL);
    ABP_JSON_EACH (item, holds_many && abp_json_is(input, ABP_JSON_ARRAY) ? input : NULL)
        if (item->type == ABP_JSON_STRING)
            abp_index_add(&held, abp_json_text(item), NULL);
    abp_index_sort(&held);
    return held;
}

static bool obeys(pixiecore_job *job, const pixiecore_blueprint *blueprint, const abp_json *inputs,
                  const struct rule *rule)
{
    const pixiecore_source *source = &blueprint->source;
    const abp_json *list = abp_json_get(abp_json_get(blueprint->root, "permissions"), rule->list);
    abp_index held = held_by(job->arena, abp_json_get(inputs, rule->input), rule->holds_many);
    bool any = false;
    ABP_JSON_EACH (entry, list) {
        bool holds = abp_index_find(&held, abp_json_text(entry)) != NULL;
        if (rule->demand == (holds ? NONE_OF : ALL_OF))
            return pixiecore_refuse(
                job, source, entry, "%s %.*s, which the input %s %s", holds ? "denies" : "requires",
                PIXIECORE_TEXT(abp_json_text(entry)), rule->input, holds ? "names" : "lacks");
        any |= holds;
    }
    return any || rule->demand != ONE_OF || !abp_json_count(list) ||
           pixiecore_refuse(job, source, list, "%s the input %s",
                            held.count ? "does not list" : "needs a string in", rule->input);
}

static bool is_attachable(pixiecore_job *job, const pixiecore_source *bound, const char *name)
{
    const abp_json *value = abp_json_get(bound->document.root, name);
    return !value || value->type == ABP_JSON_NULL || value->type == ABP_JSON_STRING ||
           pixiecore_is_string_list(value) ||
           pixiecore_refuse(job, bound, value, "must be a path or a list of paths");
}

bool pixiecore_admit(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                     const pixiecore_source *bound)
{
    for (size_t i = 0; i < ABP_COUNT(rules); i++)
        if (!obeys(job, blueprint, bound->document.root, &rules[i]))
            return false;
    return is_attachable(job, bound, "image_path") && is_attachable(job, bound, "file_path") &&
           !job->arena->exhausted;
}

bool pixiecore_has_built_in_role(const pixiecore_blueprint *blueprint)
{
    return abp_span_is(blueprint->role, "assistant") || abp_span_is(blueprint->role, "default");
}
