/* An evaluation dataset, checked by a schema. */
#include "formats/pixiecore/text.h"
#include "formats/pixiecore/unit.h"

#define NUMBER "(0|[1-9][0-9]*)"
#define LABELS "[0-9A-Za-z-]+(\\.[0-9A-Za-z-]+)*"

/* A comparison has exactly the keys of its mode. */
#define MODE(name, keys, more)                                                                     \
    "    - if: {required: [mode], properties: {mode: {const: " name "}}}\n"                        \
    "      then: {additionalProperties: false, properties: {mode: {}, " keys "}, " more "}\n"

/* clang-format off */
static const char dataset_schema[] =
    "$defs:\n"
    "  text: &text {type: string, pattern: '\\S'}\n"
    "  tags: &tags {type: array, minItems: 1, uniqueItems: true,\n"
    "    items: {type: string, maxLength: 80, pattern: '^[A-Za-z0-9][A-Za-z0-9._:-]*$'}}\n"
    "  pointer: &pointer {type: string, pattern: '^(/([^~/]|~[01])*)*$'}\n"
    "  pointers: &pointers {type: array, minItems: 1, uniqueItems: true, items: *pointer}\n"
    "  tolerance: &tolerance {type: number, minimum: 0}\n"
    "  comparator: &comparator {type: string, maxLength: 160, pattern: '^[a-z0-9][a-z0-9._-]*$'}\n"
    "  comparison: &comparison\n"
    "    type: object\n"
    "    required: [mode]\n"
    "    properties: {mode: {enum: [exact, schema, fields, set, numeric_tolerance, custom]}}\n"
    "    allOf:\n"
    MODE("exact", "", "")
    MODE("schema", "", "")
    MODE("fields", "pointers: *pointers", "required: [pointers]")
    MODE("set", "pointer: *pointer", "required: [pointer]")
    MODE("numeric_tolerance",
         "pointers: *pointers, absolute_tolerance: *tolerance, relative_tolerance: *tolerance",
         "required: [pointers], "
         "anyOf: [{required: [absolute_tolerance]}, {required: [relative_tolerance]}]")
    MODE("custom", "comparator: *comparator, config: {type: object}", "required: [comparator]")
    "type: object\n"
    "additionalProperties: false\n"
    "required: [schema, name, version, blueprint, tags, cases]\n"
    "properties:\n"
    "  schema: {const: " PIXIECORE_DATASET_SCHEMA "}\n"
    "  name: *text\n"
    "  description: *text\n"
    "  version: {type: string, pattern: '^" NUMBER "(\\." NUMBER "){2}"
        "(-" LABELS ")?(\\+" LABELS ")?$'}\n"
    "  blueprint:\n"
    "    type: object\n"
    "    additionalProperties: false\n"
    "    required: [path]\n"
    "    properties:\n"
    "      path: *text\n"
    "      version: {type: string, pattern: '^" NUMBER "(\\." NUMBER "){1,2}$'}\n"
    "  tags: *tags\n"
    "  cases:\n"
    "    type: array\n"
    "    minItems: 1\n"
    "    items:\n"
    "      type: object\n"
    "      additionalProperties: false\n"
    "      required: [id, tags, inputs, expected_output, comparison]\n"
    "      properties:\n"
    "        id: {type: string, maxLength: 120, pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$'}\n"
    "        description: *text\n"
    "        tags: *tags\n"
    "        inputs: {type: object}\n"
    "        expected_output: {type: object}\n"
    "        comparison: *comparison\n";
/* clang-format on */

bool pixiecore_load_dataset(pixiecore_job *job, const char *path, abp_span bytes,
                            pixiecore_source *dataset)
{
    pixiecore_source rules = {.path = "the schema of datasets"};
    *dataset = (pixiecore_source){.path = path, .name = "the dataset"};
    if (!pixiecore_parse_yaml(job, dataset, bytes) ||
        !pixiecore_parse_yaml(job, &rules, abp_span_of(dataset_schema)))
        return false;
    jsonschema_error error;
    jsonschema *schema = jsonschema_compile(job->arena, rules.document.root, &error);
    if (!schema || !pixiecore_conform(job, dataset, dataset->document.root, schema))
        return false;
    ABP_JSON_EACH (item, abp_json_get(dataset->document.root, "cases"))
        ABP_JSON_EACH (setting, abp_json_get(item, "comparison"))
            if (setting->type == ABP_JSON_NUMBER && !yaml_is_finite_number(setting))
                return pixiecore_refuse(job, dataset, setting, "must be finite");
    return true;
}

bool pixiecore_check_pin(pixiecore_job *job, const pixiecore_source *dataset,
                         const pixiecore_blueprint *blueprint)
{
    const abp_json *pin =
        abp_json_get(abp_json_get(dataset->document.root, "blueprint"), "version");
    return !pin || abp_span_equal(abp_json_text(pin), blueprint->version) ||
           pixiecore_refuse(job, dataset, pin, "is %.*s, but the blueprint's version is %.*s",
                            PIXIECORE_TEXT(abp_json_text(pin)), PIXIECORE_TEXT(blueprint->version));
}
