/* Inputs to placeholders: defaults, coercion and input_schema. */
#include "formats/pixiecore/run.h"
#include "formats/pixiecore/text.h"
#include "formats/yaml/scalar.h"
#include "json/write.h"

#include <math.h>

static const char *const identity_names[] = {"user_role", "user_id", "user_scopes", NULL};

static abp_span lower_case(abp_arena *arena, abp_span text)
{
    abp_buffer lower = {.arena = arena};
    for (size_t i = 0; i < text.size; i++)
        abp_buffer_add_char(&lower, abp_to_lower(text.data[i]));
    return abp_buffer_span(&lower);
}

/* JavaScript's Number() takes what the core schema does, in any case, and binary as well. */
static bool put_spelt_number(abp_buffer *out, abp_span text, bool whole)
{
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (c == '_' || (whole && !abp_is_digit(c) && c != '+' && c != '-'))
            return false;
    }
    text = lower_case(out->arena, pixiecore_trim(text));
    yaml_scalar number = yaml_resolve(out->arena, text, abp_span_starts_with(text, "0b"));
    bool is_finite = (number.type == YAML_INTEGER || number.type == YAML_FLOAT) &&
                     abp_span_equal(number.key, number.json);
    if (is_finite)
        abp_put_raw(out, number.json);
    return is_finite;
}

static bool put_spelt_boolean(abp_buffer *out, abp_span text)
{
    text = lower_case(out->arena, text);
    abp_put_bool(out, abp_span_is(text, "true"));
    return abp_span_is(text, "true") || abp_span_is(text, "false");
}

static bool has_type(const abp_json *value, pixiecore_type type)
{
    switch (type) {
    case PIXIECORE_STRING:
        return value->type == ABP_JSON_STRING;
    case PIXIECORE_INTEGER:
        return yaml_is_finite_number(value) &&
               abp_json_number(value) == floor(abp_json_number(value));
    case PIXIECORE_FLOAT:
    case PIXIECORE_NUMBER:
        return yaml_is_finite_number(value);
    case PIXIECORE_BOOLEAN:
        return value->type == ABP_JSON_BOOLEAN;
    case PIXIECORE_ARRAY:
        return value->type == ABP_JSON_ARRAY;
    case PIXIECORE_OBJECT:
        return value->type == ABP_JSON_OBJECT;
    default:
        return value->type == ABP_JSON_STRING || pixiecore_is_string_list(value);
    }
}

static bool put_coerced(abp_buffer *out, const abp_json *value, pixiecore_type type)
{
    if (!value || value->type == ABP_JSON_NULL || has_type(value, type)) {
        pixiecore_put_json(out, value);
        return true;
    }
    if (value->type != ABP_JSON_STRING || type > PIXIECORE_BOOLEAN)
        return false;
    return type == PIXIECORE_BOOLEAN
               ? put_spelt_boolean(out, abp_json_text(value))
               : put_spelt_number(out, abp_json_text(value), type == PIXIECORE_INTEGER);
}

/* Such an input is there for the permissions, and goes round the placeholders and the schema. */
static bool is_identity(const pixiecore_blueprint *blueprint, abp_span name)
{
    return abp_span_find(name, identity_names) >= 0 &&
           abp_json_get(blueprint->root, "permissions") &&
           !abp_index_find(&blueprint->inputs_by_name, name) &&
           !abp_json_find(abp_json_get(blueprint->input_schema.json, "properties"), name);
}

static void put_declared(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                         const pixiecore_source *source, const abp_json *given, abp_buffer *out)
{
    abp_index members = abp_json_index(job->arena, given);
    for (size_t i = 0; i < blueprint->input_count; i++) {
        const pixiecore_input *input = &blueprint->inputs[i];
        const abp_json *value = abp_json_lookup(&members, input->name);
        const abp_json *taken = value ? value : input->fallback;
        if (!value && input->required)
            pixiecore_refuse(job, source, given, "must have the required input %.*s",
                             PIXIECORE_TEXT(input->name));
        else if (!put_coerced(abp_put_name_span(out, input->name), taken, input->type))
            pixiecore_refuse(job, value ? source : &blueprint->source, taken,
                             "must be of type %s%s", pixiecore_type_names[input->type],
                             input->type >= PIXIECORE_FILE ? ": a path or a list of paths" : "");
    }
}

static const abp_json *with_identity(const pixiecore_blueprint *blueprint, const abp_json *given,
                                     const abp_buffer *members)
{
    abp_buffer out = {.arena = members->arena};
    abp_buffer_add_span(&out, abp_buffer_span(members));
    ABP_JSON_EACH (member, given)
        if (is_identity(blueprint, abp_json_name(member)))
            pixiecore_put_json(abp_put_name_span(&out, abp_json_name(member)), member);
    abp_put_close(&out, '}');
    return abp_put_finish(&out);
}

bool pixiecore_bind(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                    const pixiecore_source *source, const abp_json *given, bool strict,
                    pixiecore_source *bound)
{
    size_t faults = job->count;
    abp_buffer members = {.arena = job->arena};
    abp_put_open(&members, '{');
    ABP_JSON_EACH (member, given) {
        abp_span name = abp_json_name(member);
        if (is_identity(blueprint, name))
            continue;
        if (blueprint->input_count == 0)
            pixiecore_put_json(abp_put_name_span(&members, name), member);
        else if (strict && !abp_index_find(&blueprint->inputs_by_name, name))
            pixiecore_refuse(job, source, member, "is not declared in input_placeholders");
    }
    put_declared(job, blueprint, source, given, &members);
    if (job->count > faults)
        return false;
    *bound = pixiecore_derive(source, given, "inputs", with_identity(blueprint, NULL, &members));
    jsonschema *schema = blueprint->input_schema.compiled;
    if (!bound->document.root ||
        (schema && !pixiecore_conform(job, bound, bound->document.root, schema)))
        return false;
    bound->document.root = with_identity(blueprint, given, &members);
    return bound->document.root != NULL;
}
