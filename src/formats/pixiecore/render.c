/* Templates, and the messages that are made of them. */
#include "formats/pixiecore/run.h"
#include "formats/pixiecore/template.h"
#include "formats/pixiecore/text.h"
#include "json/write.h"

/* One pass: what is put in is not read again. */
static bool substitute(pixiecore_job *job, const char *path, const abp_index *inputs, abp_span rest,
                       abp_buffer *out)
{
    abp_span whole;
    abp_span name;
    while (pixiecore_find_reference(rest, &whole, &name)) {
        const abp_json *value = abp_json_lookup(inputs, name);
        abp_buffer_add_span(out, abp_span_between(rest.data, whole.data));
        if (!value)
            abp_buffer_add_span(out, whole);
        else if (value->type == ABP_JSON_STRING)
            abp_buffer_add_span(out, abp_json_text(value));
        else if (value->type != ABP_JSON_NULL) /* binding wrote it as JavaScript does */
            abp_buffer_add(out, value->data, value->length);
        if (out->size > PIXIECORE_MAX_RENDERED)
            return pixiecore_give_up(job, path, "a message renders past the limit of 32 MiB");
        rest = abp_span_between(whole.data + whole.size, rest.data + rest.size);
    }
    abp_buffer_add_span(out, rest);
    return !job->arena->exhausted;
}

bool pixiecore_render_prompt(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                             const pixiecore_source *bound, abp_span *prompt)
{
    abp_index inputs = abp_json_index(job->arena, bound->document.root);
    abp_buffer text = {.arena = job->arena};
    bool rendered = substitute(job, blueprint->source.path, &inputs, blueprint->prompt, &text);
    *prompt = abp_buffer_span(&text);
    return rendered;
}

static void put_message(abp_buffer *out, const char *role, abp_span content)
{
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "role"), role);
    abp_put_string(abp_put_name(out, "content"), content);
    abp_put_close(out, '}');
}

static void put_two_parts(abp_buffer *out, const char *role, const char *first_label,
                          abp_span first, const char *second_label, const abp_json *second)
{
    abp_buffer text = {.arena = out->arena};
    abp_buffer_add_text(&text, first_label);
    abp_buffer_add_span(&text, first);
    abp_buffer_add_text(&text, second_label);
    abp_buffer_add_span(&text, pixiecore_json(out->arena, second));
    put_message(out, role, abp_buffer_span(&text));
}

static bool put_localization(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                             const pixiecore_source *bound, abp_buffer *out)
{
    abp_index inputs = abp_json_index(job->arena, bound->document.root);
    abp_index entries =
        pixiecore_members(job->arena, abp_json_get(blueprint->root, "localization"));
    abp_buffer text = {.arena = job->arena};
    abp_buffer_add_text(&text, "Localization requirements:");
    for (size_t i = 0; i < entries.count; i++) {
        abp_buffer_add_text(&text, "\n- ");
        abp_buffer_add_span(&text, entries.entries[i].key);
        abp_buffer_add_text(&text, ": ");
        if (!substitute(job, blueprint->source.path, &inputs,
                        abp_json_text(entries.entries[i].value), &text))
            return false;
    }
    if (entries.count)
        put_message(out, "system", abp_buffer_span(&text));
    return true;
}

bool pixiecore_put_messages(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                            const pixiecore_source *bound, abp_buffer *out)
{
    abp_put_open(abp_put_name(out, "messages"), '[');
    put_two_parts(out, "system", "Role: ", blueprint->role,
                  "\nReturn only JSON matching this schema:\n", blueprint->output_schema.json);
    abp_span prompt;
    if (!put_localization(job, blueprint, bound, out) ||
        !pixiecore_render_prompt(job, blueprint, bound, &prompt))
        return false;
    ABP_JSON_EACH (example, abp_json_get(blueprint->root, "examples"))
        put_two_parts(out, "user",
                      "input: ", pixiecore_json(job->arena, abp_json_get(example, "input")),
                      "\noutput: ", abp_json_get(example, "output"));
    put_message(out, "user", prompt);
    abp_put_close(out, ']');
    return !job->arena->exhausted;
}

void pixiecore_warn_of_attachments(pixiecore_job *job, const char *path,
                                   const pixiecore_source *bound)
{
    for (const char *const *name = ABP_WORDS("image_path", "file_path"); *name; name++) {
        const abp_json *paths = abp_json_get(bound->document.root, *name);
        if (abp_json_text(paths).size || abp_json_count(paths))
            pixiecore_warn_of_file(
                job, path,
                abp_format(job->arena,
                           "PixieCore would attach what %s names; these messages leave it out",
                           *name));
    }
}

void pixiecore_warn_of_role(pixiecore_job *job, const pixiecore_blueprint *blueprint)
{
    if (!pixiecore_has_built_in_role(blueprint))
        pixiecore_warn_of_file(job, blueprint->source.path,
                               "the role needs a plugin, which may send other messages");
}
