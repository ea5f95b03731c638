#include "formats/pixiecore/policy.h"

#include "base/typed.h"
#include "formats/pixiecore/blueprint.h"
#include "formats/pixiecore/text.h"
#include "json/canonical.h"
#include "json/write.h"

static const char *const contract_fields[] = {
    "role", "input_placeholders", "input_schema", "output_schema", "tools", "permissions", NULL};

/* A schema is the same whether it is written as a mapping or as a string of JSON. */
static const abp_json *comparable(abp_arena *arena, const abp_json *field)
{
    if (!abp_json_is(field, ABP_JSON_STRING) ||
        (!abp_span_is(abp_json_name(field), "input_schema") &&
         !abp_span_is(abp_json_name(field), "output_schema")))
        return field;
    abp_buffer text = {.arena = arena};
    abp_buffer_add_span(&text, abp_json_text(field));
    const abp_json *parsed = abp_put_finish(&text);
    return parsed ? parsed : field;
}

/* Raises `needed` for each field of `one` that `other` lacks or has with another value. */
static void compare_fields(abp_arena *arena, const abp_json *one, const abp_json *other,
                           pixiecore_bump *needed, abp_span *field)
{
    abp_index others = abp_json_index(arena, other);
    ABP_JSON_EACH (member, one) {
        abp_span name = abp_json_name(member);
        pixiecore_bump bump =
            abp_span_find(name, contract_fields) >= 0 ? PIXIECORE_MAJOR_BUMP : PIXIECORE_ANY_BUMP;
        if (bump <= *needed || abp_span_is(name, "version") ||
            abp_json_equal(arena, comparable(arena, member),
                           comparable(arena, abp_json_lookup(&others, name))))
            continue;
        *needed = bump;
        *field = name;
    }
}

pixiecore_bump pixiecore_bump_needed(abp_arena *arena, const abp_json *before,
                                     const abp_json *after, abp_span *field)
{
    pixiecore_bump needed = PIXIECORE_NO_BUMP;
    *field = ABP_NO_SPAN;
    compare_fields(arena, after, before, &needed, field);
    compare_fields(arena, before, after, &needed, field);
    return needed;
}

pixiecore_bump pixiecore_bump_made(abp_span before, abp_span after)
{
    double old[3];
    double new[3];
    if (!pixiecore_read_version(before, old) || !pixiecore_read_version(after, new))
        return PIXIECORE_NO_BUMP;
    for (size_t i = 0; i < ABP_COUNT(old); i++)
        if (new[i] != old[i])
            return new[i] < old[i] ? PIXIECORE_LOWERED
                   : i == 0        ? PIXIECORE_MAJOR_BUMP
                                   : PIXIECORE_ANY_BUMP;
    return PIXIECORE_NO_BUMP;
}

/* Whether some line starts with a blueprint's key; or, if `anywhere`, whether the text has one. */
static bool has_blueprint_key(abp_span rest, bool anywhere)
{
    static const char *const keys[] = {"prompt", "output_schema", "input_placeholders"};
    while ((rest = pixiecore_skip_space(rest)).size) {
        for (size_t i = 0; i < ABP_COUNT(keys); i++) {
            if (!abp_span_starts_with(rest, keys[i]))
                continue;
            abp_span after = pixiecore_skip_space(abp_span_after(rest, strlen(keys[i])));
            if (anywhere || abp_span_starts_with(after, ":"))
                return true;
        }
        do
            rest = abp_span_after(rest, 1);
        while (!anywhere && rest.size && rest.data[0] != '\n' && rest.data[0] != '\r');
    }
    return false;
}

/* The ASCII of UTF-16 and UTF-32, in either byte order. */
static abp_span without_nul(abp_arena *arena, abp_span bytes)
{
    if (!bytes.size || !memchr(bytes.data, '\0', bytes.size))
        return bytes;
    abp_buffer text = {.arena = arena};
    while (bytes.data)
        abp_buffer_add_span(&text, abp_span_split(&bytes, '\0'));
    return abp_buffer_span(&text);
}

/* Sets the source's document if the bytes are YAML. */
static bool is_blueprint(abp_arena *arena, pixiecore_source *source, abp_span bytes)
{
    yaml_fault fault;
    if (!source->path)
        return false;
    /* PixieCore reads what is past our limits or not UTF-8, so no form of key may hide there. */
    if (!yaml_load(arena, bytes, &source->document, &fault))
        return has_blueprint_key(without_nul(arena, bytes),
                                 fault.undecided || abp_typed_text(bytes).fault);
    const abp_json *root = source->document.root;
    return abp_json_get(root, "prompt") || abp_json_get(root, "output_schema") ||
           (abp_json_get(root, "role") && abp_json_get(root, "input_placeholders"));
}

static bool is_well_formed(pixiecore_job *job, pixiecore_source *source, abp_span bytes)
{
    job->undecided |= abp_typed_text(bytes).fault != NULL;
    return (source->document.root || pixiecore_parse_yaml(job, source, bytes)) &&
           pixiecore_has_required_fields(job, source) && pixiecore_has_version(job, source);
}

static void check_versions(pixiecore_job *job, const pixiecore_change *change,
                           const abp_json *before, const pixiecore_source *after)
{
    abp_span old = abp_json_text(abp_json_get(before, "version"));
    const abp_json *version = abp_json_get(after->document.root, "version");
    pixiecore_bump made = pixiecore_bump_made(old, abp_json_text(version));
    if (made == PIXIECORE_LOWERED) {
        pixiecore_refuse(job, after, version, "must not fall below %.*s", PIXIECORE_TEXT(old));
        return;
    }
    abp_span field;
    pixiecore_bump needed = pixiecore_bump_needed(job->arena, before, after->document.root, &field);
    if (made < needed)
        pixiecore_refuse(job, after, version, "must %s %.*s, because %.*s changed",
                         needed == PIXIECORE_MAJOR_BUMP ? "have a higher major number than"
                                                        : "be higher than",
                         PIXIECORE_TEXT(old), PIXIECORE_TEXT(field));
    if (made < PIXIECORE_MAJOR_BUMP && strcmp(change->old_path, change->new_path) != 0)
        pixiecore_refuse(job, after, version,
                         "must have a higher major number than %.*s, because the file was %s",
                         PIXIECORE_TEXT(old), change->old_path);
}

bool pixiecore_check_change(pixiecore_job *job, const pixiecore_change *change)
{
    pixiecore_source before = {.name = "the blueprint"};
    pixiecore_source after = {.path = change->new_path, .name = "the blueprint"};
    if (change->old_path)
        before.path = abp_format(job->arena, "%s (at the base)", change->old_path);
    bool was = is_blueprint(job->arena, &before, change->old_bytes);
    bool is = is_blueprint(job->arena, &after, change->new_bytes);
    if (was && !is && !change->may_remove)
        pixiecore_refuse_file(job, change->old_path,
                              "this is no longer a blueprint, and removing one needs a higher "
                              "major version in package.json");
    if (!is)
        return was;
    if (!was && change->doubt)
        return !pixiecore_give_up(
            job, change->new_path,
            abp_format(job->arena, "its text at the base is unknown, because %s", change->doubt));
    if (after.document.root)
        pixiecore_find_slips(job, &after);
    bool old_is_usable = was && is_well_formed(job, &before, change->old_bytes);
    if (is_well_formed(job, &after, change->new_bytes) && old_is_usable)
        check_versions(job, change, before.document.root, &after);
    return true;
}
