/* The `input_placeholders` field, and the references to what it declares. */
#include "formats/pixiecore/fields.h"
#include "formats/pixiecore/template.h"

const char *const pixiecore_type_names[] = {"string", "integer", "float", "number", "boolean",
                                            "array",  "object",  "file",  "image",  NULL};

static bool read_name(const pixiecore_loader *l, const abp_json *name, pixiecore_input *input)
{
    input->name = abp_json_text(name);
    return pixiecore_expect_filled(l, name) &&
           (pixiecore_name_size(input->name) == input->name.size ||
            pixiecore_refuse(
                l->job, l->source, name,
                "must start with a letter or _, and go on with those, digits, . or -"));
}

static bool read_input(const pixiecore_loader *l, const abp_json *item, pixiecore_input *input)
{
    *input = (pixiecore_input){.type = PIXIECORE_STRING, .required = true, .declaration = item};
    if (item->type == ABP_JSON_STRING)
        return read_name(l, item, input);
    if (item->type != ABP_JSON_OBJECT)
        return pixiecore_expected(l, item, "a string or a mapping");
    if (!pixiecore_expect_keys(l, item, ABP_WORDS("name", "type")) ||
        !read_name(l, abp_json_get(item, "name"), input))
        return false;
    const abp_json *type = abp_json_get(item, "type");
    int known = abp_span_find(abp_json_text(type), pixiecore_type_names);
    if (known < 0)
        return pixiecore_refuse(
            l->job, l->source, type,
            "must be string, integer, float, number, boolean, array, object, file or image");
    input->type = (pixiecore_type)known;
    input->required = abp_json_is_true(abp_json_get(item, "required"));
    input->fallback = abp_json_get(item, "default");
    return pixiecore_expect(l, abp_json_get(item, "required"), ABP_JSON_BOOLEAN) &&
           pixiecore_expect(l, abp_json_get(item, "description"), ABP_JSON_STRING);
}

bool pixiecore_read_placeholders(const pixiecore_loader *loader, const abp_json *value)
{
    pixiecore_blueprint *blueprint = loader->blueprint;
    if (value->type == ABP_JSON_NULL)
        return true;
    if (!pixiecore_expect(loader, value, ABP_JSON_ARRAY))
        return false;
    blueprint->inputs = abp_arena_array(loader->job->arena, value->size, sizeof(pixiecore_input));
    ABP_JSON_EACH (item, blueprint->inputs ? value : NULL) {
        pixiecore_input *input = &blueprint->inputs[blueprint->input_count++];
        if (!read_input(loader, item, input))
            return false;
        abp_index_add(&blueprint->inputs_by_name, input->name, input);
    }
    if (!abp_index_sort(&blueprint->inputs_by_name))
        return false;
    const abp_entry *repeat = abp_index_repeat(&blueprint->inputs_by_name);
    return !repeat || pixiecore_refuse(loader->job, loader->source,
                                       ((const pixiecore_input *)repeat->value)->declaration,
                                       "declares %.*s again", PIXIECORE_TEXT(repeat->key));
}

/* The first reference in `rest` to a name that is not declared, or no span. */
static abp_span find_undeclared(const pixiecore_blueprint *blueprint, abp_span rest)
{
    abp_span whole;
    abp_span name;
    while (pixiecore_find_reference(rest, &whole, &name)) {
        if (!abp_index_find(&blueprint->inputs_by_name, name))
            return whole;
        rest = abp_span_between(whole.data + whole.size, rest.data + rest.size);
    }
    return ABP_NO_SPAN;
}

/* A Scenario's `template` is made of many strings, so the fault is looked for in each of them. */
static bool uses_only_declared(const pixiecore_loader *l, const abp_json *value, abp_span template)
{
    abp_span undeclared = find_undeclared(l->blueprint, template);
    if (!undeclared.data)
        return true;
    const yaml_document *document = &l->source->document;
    abp_place place = pixiecore_place_of(l->source, value);
    for (const abp_json *part = value; part < abp_json_next(value); part++) {
        abp_span own = find_undeclared(l->blueprint, abp_json_text(part));
        if (abp_span_equal(own, undeclared)) {
            size_t at = (size_t)(own.data - part->data);
            place = abp_place_of(document->text, yaml_offset_within(document, part, at));
            value = part;
            break;
        }
    }
    pixiecore_refuse(l->job, l->source, value,
                     "uses %.*s, which input_placeholders does not declare",
                     PIXIECORE_TEXT(undeclared));
    pixiecore_move_fault(l->job, place);
    return false;
}

bool pixiecore_check_references(const pixiecore_loader *loader)
{
    const pixiecore_blueprint *blueprint = loader->blueprint;
    if (blueprint->input_count == 0)
        return true;
    if (!uses_only_declared(loader, abp_json_get(blueprint->root, "prompt"), blueprint->prompt))
        return false;
    ABP_JSON_EACH (entry, abp_json_get(blueprint->root, "localization"))
        if (!uses_only_declared(loader, entry, abp_json_text(entry)))
            return false;
    return true;
}
