/* A PixieCore file as a source. */
#include "artifact/source.h"
#include "files/path.h"
#include "files/read.h"
#include "formats/pixiecore/blueprint.h"
#include "formats/pixiecore/policy.h"
#include "formats/source/format.h"

enum { MOST_REFERENCES = 8 };

/* What input_schema says about the object of all inputs. */
typedef struct input_rules {
    const jsonschema *compiled;
    abp_index properties;
    const abp_json *others; /* the schema of an input that is no property, or NULL */
    const abp_json *required;
    bool says_more; /* than each port can: a rule joins inputs, or counts them */
} input_rules;

static bool recognises(abp_arena *arena, const char *path)
{
    (void)arena;
    return pixiecore_names_yaml(path) && !file_is_directory(path);
}

static bool has_other_rules(const abp_json *schema, const char *const *known)
{
    ABP_JSON_EACH (member, abp_json_is(schema, ABP_JSON_OBJECT) ? schema : NULL)
        if (source_is_rule(abp_json_name(member)) &&
            abp_span_find(abp_json_name(member), known) < 0)
            return true;
    return abp_json_is(schema, ABP_JSON_BOOLEAN) && !abp_json_is_true(schema);
}

static input_rules read_input_rules(abp_arena *arena, const pixiecore_schema *schema)
{
    static const char *const reference[] = {"$ref", NULL};
    static const char *const by_member[] = {"type", "properties", "required",
                                            "additionalProperties", NULL};
    const abp_json *top = schema->json;
    for (int i = 0; i < MOST_REFERENCES && abp_json_get(top, "$ref") &&
                    !has_other_rules(top, reference) && jsonschema_target(schema->compiled, top);
         i++)
        top = jsonschema_target(schema->compiled, top);
    return (input_rules){.compiled = schema->compiled,
                         .properties = abp_json_index(arena, abp_json_get(top, "properties")),
                         .others = abp_json_get(top, "patternProperties")
                                       ? NULL
                                       : abp_json_get(top, "additionalProperties"),
                         .required = abp_json_get(top, "required"),
                         .says_more = has_other_rules(top, by_member)};
}

static void add_input(source_job *job, source *into, const input_rules *rules, source_port port)
{
    if (rules->says_more)
        port.lost = abp_format(job->arena, "%s%sthe rules of input_schema that span inputs",
                               port.lost ? port.lost : "", port.lost ? ", " : "");
    source_add_input(into, port);
}

static source_schema schema_of(const input_rules *rules, abp_span name)
{
    const abp_json *own = abp_json_lookup(&rules->properties, name);
    if (source_is_inherited(name))
        return (source_schema){0};
    return (source_schema){.compiled = rules->compiled, .value = own ? own : rules->others};
}

/* A port describes the bound value: PixieCore has coerced it, and lets null pass as any type. */
static bool add_placeholders(source_job *job, source *into, const pixiecore_blueprint *blueprint,
                             const input_rules *rules)
{
    static const unsigned types[] = {
        [PIXIECORE_STRING] = ABP_TYPE(STRING),
        [PIXIECORE_INTEGER] = ABP_INTEGERS,
        [PIXIECORE_FLOAT] = ABP_NUMBERS,
        [PIXIECORE_NUMBER] = ABP_NUMBERS,
        [PIXIECORE_BOOLEAN] = ABP_TYPE(BOOLEAN),
        [PIXIECORE_ARRAY] = ABP_TYPE(ARRAY),
        [PIXIECORE_OBJECT] = ABP_TYPE(OBJECT),
        [PIXIECORE_FILE] = ABP_TYPE(STRING) | ABP_TYPE(ARRAY),
        [PIXIECORE_IMAGE] = ABP_TYPE(STRING) | ABP_TYPE(ARRAY),
    };
    if (!source_has_room(job, into, blueprint->input_count))
        return false;
    for (size_t i = 0; i < blueprint->input_count; i++) {
        const pixiecore_input *input = &blueprint->inputs[i];
        source_schema schema = schema_of(rules, input->name);
        schema.types = types[input->type] | ABP_TYPE(NULL);
        schema.holds_strings = input->type == PIXIECORE_FILE || input->type == PIXIECORE_IMAGE;
        source_port port = source_own_port(job, into, input->name, schema);
        port.required = input->required;
        add_input(job, into, rules, port);
    }
    return true;
}

/* Each name once, in order. Its value is not NULL if it is required. */
static abp_index named_inputs(abp_arena *arena, const input_rules *rules)
{
    abp_index all = abp_index_new(arena, 0);
    ABP_JSON_EACH (name, rules->required)
        if (name->type == ABP_JSON_STRING)
            abp_index_add(&all, abp_json_text(name),
                          source_is_inherited(abp_json_text(name)) ? NULL : name);
    for (size_t i = 0; i < rules->properties.count; i++)
        abp_index_add(&all, rules->properties.entries[i].key, NULL);
    abp_index_sort(&all);
    abp_index names = abp_index_new(arena, 0);
    for (size_t i = 0; i < all.count; i++)
        if (!i || !abp_span_equal(all.entries[i - 1].key, all.entries[i].key))
            abp_index_add(&names, all.entries[i].key, all.entries[i].value);
    return names;
}

/* Without placeholders any input is let through, unless input_schema is closed. */
static bool add_free_inputs(source_job *job, source *into, const input_rules *rules)
{
    abp_index names = named_inputs(job->arena, rules);
    bool is_open = !abp_json_is(rules->others, ABP_JSON_BOOLEAN) || abp_json_is_true(rules->others);
    if (!source_has_room(job, into, names.count + is_open))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        abp_span name = names.entries[i].key;
        source_port port = source_own_port(job, into, name, schema_of(rules, name));
        port.required = names.entries[i].value != NULL;
        add_input(job, into, rules, port);
    }
    if (is_open) {
        source_port port = source_made_up_port(job, "pixiecore.other-inputs",
                                               (source_schema){.types = ABP_TYPE(OBJECT)});
        port.lost = abp_json_count(rules->others) ? "additionalProperties" : NULL;
        add_input(job, into, rules, port);
    }
    return true;
}

/* What PixieCore makes of `tools` that is no list is not defined, so the worst is assumed. */
static void add_tools(source_job *job, source *into, const pixiecore_blueprint *blueprint)
{
    const abp_json *tools = abp_json_get(blueprint->root, "tools");
    bool are_names = abp_json_is(tools, ABP_JSON_ARRAY) && tools->size;
    ABP_JSON_EACH (tool, tools)
        are_names &= tool->type == ABP_JSON_STRING;
    into->allows_any_tool = !are_names;
    if (!are_names)
        source_add_made_up_capability(job, into, ABP_ANY_TOOL, ABP_NO_SPAN);
    ABP_JSON_EACH (tool, are_names ? tools : NULL)
        source_add_tool(job, into, abp_json_text(tool));
}

static bool load(source_job *job, const char *path, pixiecore_blueprint *blueprint)
{
    pixiecore_job own = {.arena = job->arena, .is_sealed = job->sealed_by != 0};
    abp_span bytes;
    int error = file_read_regular(job->arena, path, PIXIECORE_MAX_BYTES, &bytes);
    if (error)
        return source_cannot_read(job, path, error);
    bool loaded = pixiecore_load(&own, path, bytes, blueprint);
    abp_buffer_add(&job->warnings, own.warnings, own.warning_count * sizeof *own.warnings);
    if (loaded)
        return true;
    job->undecided |= own.undecided;
    for (size_t i = 0; i < own.count && i < PIXIECORE_MAX_FAULTS; i++)
        source_refuse(job, own.faults[i]);
    return false;
}

static bool read_source(source_job *job, source *into)
{
    pixiecore_blueprint blueprint = {0};
    if (!load(job, into->path, &blueprint))
        return false;
    into->name = blueprint.name;
    into->version = blueprint.version;
    into->record = blueprint.root;
    into->output = source_made_up_port(job, "pixiecore.output",
                                       (source_schema){.compiled = blueprint.output_schema.compiled,
                                                       .value = blueprint.output_schema.json});
    into->output.required = true;
    add_tools(job, into, &blueprint);
    input_rules rules = read_input_rules(job->arena, &blueprint.input_schema);
    return blueprint.input_count ? add_placeholders(job, into, &blueprint, &rules)
                                 : add_free_inputs(job, into, &rules);
}

/* The field is named only if it is one of PixieCore's own, since this is shown as our words. */
static const char *advise(abp_arena *arena, const source *before, const source *after)
{
    static const char *const needs[] = {
        [PIXIECORE_NO_BUMP] = "no version bump",
        [PIXIECORE_ANY_BUMP] = "a minor or patch version bump",
        [PIXIECORE_MAJOR_BUMP] = "a major version bump",
    };
    abp_span field;
    pixiecore_bump needed = pixiecore_bump_needed(arena, before->record, after->record, &field);
    pixiecore_bump made = pixiecore_bump_made(before->version, after->version);
    abp_buffer out = {.arena = arena};
    abp_buffer_printf(&out, "By PixieCore's policy this change needs %s", needs[needed]);
    if (needed == PIXIECORE_MAJOR_BUMP)
        abp_buffer_printf(&out, ", because %.*s changed", (int)field.size, field.data);
    const char *verdict = made >= needed ? "is enough" : "is not enough";
    if (needed != PIXIECORE_NO_BUMP || made == PIXIECORE_LOWERED)
        abp_buffer_printf(&out, "; going from %.*s to %.*s %s", (int)before->version.size,
                          before->version.data, (int)after->version.size, after->version.data,
                          made == PIXIECORE_LOWERED ? "is never allowed" : verdict);
    abp_buffer_add_char(&out, '.');
    return abp_buffer_text(&out);
}

const source_format source_pixiecore = {
    .name = ABP_SOURCE_PIXIECORE,
    .title = "PixieCore",
    .shape = "a .yaml or .yml file",
    .mapping = 1,
    .recognises = recognises,
    .read = read_source,
    .tools_field = "tools",
    .inert_fields = (const char *const[]){NULL},
    .advise = advise,
};
