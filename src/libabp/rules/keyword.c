#include "rules/keyword.h"

const char *const abp_keyword_names[ABP_NO_KEYWORD + 1] = {
    "$ref",      "type",
    "enum",      "const",
    "minimum",   "maximum",
    "minLength", "maxLength",
    "minItems",  "maxItems",
    "required",  "properties",
    "items",     "additionalProperties",
    "oneOf",     "$defs",
    NULL,
};

const char *const abp_type_names[] = {
    "null", "boolean", "number", "string", "array", "object", "integer", NULL,
};

abp_keyword abp_keyword_of(const abp_json *member)
{
    int found = abp_span_find(abp_json_name(member), abp_keyword_names);
    return found < 0 ? ABP_NO_KEYWORD : (abp_keyword)found;
}

int abp_type_of(const abp_json *name)
{
    return abp_span_find(abp_json_text(name), abp_type_names);
}
