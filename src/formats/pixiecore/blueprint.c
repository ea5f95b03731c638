#include "formats/pixiecore/fields.h"
#include "json/write.h"

bool pixiecore_read_version(abp_span text, double parts[3])
{
    size_t count = 0;
    parts[0] = parts[1] = parts[2] = 0;
    for (; text.data && count < 3; count++) {
        abp_span digits = abp_span_split(&text, '.');
        for (size_t i = 0; i < digits.size; i++) {
            if (!abp_is_digit(digits.data[i]))
                return false;
            parts[count] = parts[count] * 10 + (digits.data[i] - '0');
        }
        if (digits.size == 0)
            return false;
    }
    return count >= 2 && !text.data;
}

static bool read_version(const pixiecore_loader *l, const abp_json *value)
{
    double parts[3];
    return pixiecore_expect(l, value, ABP_JSON_STRING) &&
           (pixiecore_read_version(abp_json_text(value), parts) ||
            pixiecore_refuse(l->job, l->source, value,
                             "must be two or three numbers joined by dots, such as 1.0.0"));
}

static bool warn_of_keyword(void *context, const abp_json *member, const char *advice)
{
    const pixiecore_loader *l = context;
    pixiecore_warn_of_key(l->job, l->source, member, advice);
    return pixiecore_has_room_to_warn(l->job);
}

static bool read_schema(const pixiecore_loader *l, const abp_json *value, pixiecore_schema *schema)
{
    pixiecore_source source = *l->source;
    schema->json = value;
    if (value->type == ABP_JSON_STRING) {
        const char *name = abp_format(l->job->arena, "%.*s", PIXIECORE_TEXT(abp_json_name(value)));
        source = pixiecore_derive(l->source, value, name, NULL);
        if (!pixiecore_parse_json(l->job, &source, ABP_NO_SPAN, abp_json_text(value)))
            return false;
        schema->json = source.document.root;
    }
    jsonschema_error error;
    schema->compiled = jsonschema_compile(l->job->arena, schema->json, &error);
    if (!schema->compiled) {
        l->job->undecided |= error.undecided;
        pixiecore_refuse(l->job, &source, error.value, "%s", error.message);
        if (!error.pardonable || !pixiecore_pardon(l->job))
            return false;
        schema->compiled = error.pardonable;
    }
    jsonschema_find_ignored(l->job->arena, schema->json, warn_of_keyword,
                            &(pixiecore_loader){l->job, &source, NULL});
    return true;
}

static bool read_output_schema(const pixiecore_loader *l, const abp_json *value)
{
    return read_schema(l, value, &l->blueprint->output_schema);
}

static bool read_input_schema(const pixiecore_loader *l, const abp_json *value)
{
    return read_schema(l, value, &l->blueprint->input_schema);
}

static bool read_temperature(const pixiecore_loader *l, const abp_json *value)
{
    return pixiecore_expect(l, value, ABP_JSON_NUMBER) &&
           (yaml_is_finite_number(value) ||
            pixiecore_refuse(l->job, l->source, value, "must be finite"));
}

static bool holds_strings(const pixiecore_loader *l, const abp_json *value, abp_json_type type)
{
    if (!pixiecore_expect(l, value, type))
        return false;
    ABP_JSON_EACH (child, value)
        if (!pixiecore_expect(l, child, ABP_JSON_STRING))
            return false;
    return true;
}

static bool read_localization(const pixiecore_loader *l, const abp_json *value)
{
    return holds_strings(l, value, ABP_JSON_OBJECT);
}

static bool read_permissions(const pixiecore_loader *l, const abp_json *value)
{
    if (!pixiecore_expect(l, value, ABP_JSON_OBJECT))
        return false;
    ABP_JSON_EACH (list, value)
        if (!holds_strings(l, list, ABP_JSON_ARRAY))
            return false;
    return true;
}

static bool read_examples(const pixiecore_loader *l, const abp_json *value)
{
    if (!pixiecore_expect(l, value, ABP_JSON_ARRAY))
        return false;
    ABP_JSON_EACH (example, value)
        if (!pixiecore_expect_keys(l, example, ABP_WORDS("input", "output")) ||
            !pixiecore_expect(l, abp_json_get(example, "input"), ABP_JSON_OBJECT) ||
            !pixiecore_expect(l, abp_json_get(example, "output"), ABP_JSON_OBJECT))
            return false;
    return true;
}

/* In PixieCore's order, so that the first fault is the same. */
static const struct {
    const char *name;
    bool (*read)(const pixiecore_loader *, const abp_json *);
} fields[] = {
    {"name", pixiecore_expect_filled},     {"role", pixiecore_expect_filled},
    {"prompt", pixiecore_read_prompt},     {"version", read_version},
    {"output_schema", read_output_schema}, {"input_placeholders", pixiecore_read_placeholders},
    {"model", pixiecore_expect_filled},    {"temperature", read_temperature},
    {"localization", read_localization},   {"input_schema", read_input_schema},
    {"permissions", read_permissions},     {"examples", read_examples},
};

bool pixiecore_has_required_fields(pixiecore_job *job, const pixiecore_source *source)
{
    return pixiecore_expect_keys(&(pixiecore_loader){job, source, NULL}, source->document.root,
                                 ABP_WORDS("name", "version", "role", "prompt", "output_schema"));
}

bool pixiecore_has_version(pixiecore_job *job, const pixiecore_source *source)
{
    return read_version(&(pixiecore_loader){job, source, NULL},
                        abp_json_get(source->document.root, "version"));
}

bool pixiecore_load_to_run(pixiecore_job *job, const char *path, abp_span bytes,
                           pixiecore_blueprint *blueprint)
{
    *blueprint = (pixiecore_blueprint){.source = {.path = path, .name = "the blueprint"},
                                       .inputs_by_name = abp_index_new(job->arena, 0),
                                       .tools = abp_index_new(job->arena, 0)};
    pixiecore_loader loader = {job, &blueprint->source, blueprint};
    if (!pixiecore_parse_yaml(job, &blueprint->source, bytes))
        return false;
    pixiecore_find_slips(job, &blueprint->source);
    if (!pixiecore_has_required_fields(job, &blueprint->source))
        return false;
    const abp_json *root = blueprint->root = blueprint->source.document.root;
    for (size_t i = 0; i < ABP_COUNT(fields); i++) {
        const abp_json *value = abp_json_get(root, fields[i].name);
        if (value && !fields[i].read(&loader, value))
            return false;
    }
    blueprint->name = abp_json_text(abp_json_get(root, "name"));
    blueprint->version = abp_json_text(abp_json_get(root, "version"));
    blueprint->role = abp_json_text(abp_json_get(root, "role"));
    return pixiecore_check_references(&loader) && !job->arena->exhausted;
}

/* PixieCore never checks `tools`; it spreads it into a list, so a string gives its characters. */
static bool read_tools(const pixiecore_loader *l, const abp_json *value)
{
    abp_index *tools = &l->blueprint->tools;
    if (!value || value->type == ABP_JSON_NULL)
        return true;
    if (value->type != ABP_JSON_STRING && !pixiecore_expect(l, value, ABP_JSON_ARRAY))
        return false;
    uint32_t unused = 0;
    for (abp_span rest = abp_json_text(value); rest.size;) {
        abp_span character = {rest.data, abp_utf8_decode(rest, &unused)};
        abp_index_add(tools, character, NULL);
        rest = abp_span_after(rest, character.size);
    }
    ABP_JSON_EACH (item, value) {
        if (item->type == ABP_JSON_STRING)
            abp_index_add(tools, abp_json_text(item), NULL);
        else
            abp_index_add(tools,
                          item->type == ABP_JSON_OBJECT ? abp_span_of("[object Object]")
                                                        : pixiecore_json(tools->arena, item),
                          item);
    }
    return abp_index_sort_by(tools, abp_utf16_compare);
}

bool pixiecore_load(pixiecore_job *job, const char *path, abp_span bytes,
                    pixiecore_blueprint *blueprint)
{
    return pixiecore_load_to_run(job, path, bytes, blueprint) &&
           read_tools(&(pixiecore_loader){job, &blueprint->source, blueprint},
                      abp_json_get(blueprint->root, "tools"));
}

void pixiecore_put_inspection(abp_buffer *out, const pixiecore_blueprint *blueprint)
{
    abp_put_open(out, '{');
    abp_put_string(abp_put_name(out, "name"), blueprint->name);
    abp_put_string(abp_put_name(out, "version"), blueprint->version);
    abp_put_string(abp_put_name(out, "role"), blueprint->role);
    abp_put_open(abp_put_name(out, "input_fields"), '[');
    for (size_t i = 0; i < blueprint->inputs_by_name.count; i++)
        abp_put_string(out, blueprint->inputs_by_name.entries[i].key);
    abp_put_close(out, ']');
    abp_put_bool(abp_put_name(out, "has_input_schema"), blueprint->input_schema.json != NULL);
    abp_put_open(abp_put_name(out, "tool_names"), '[');
    for (size_t i = 0; i < blueprint->tools.count; i++) {
        const abp_entry *tool = &blueprint->tools.entries[i];
        if (tool->value)
            pixiecore_put_json(out, tool->value);
        else
            abp_put_string(out, tool->key);
    }
    abp_put_close(out, ']');
    abp_put_close(out, '}');
}
