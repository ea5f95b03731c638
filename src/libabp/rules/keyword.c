#include "rules/keyword.h"

#define NAME(constant, spelling) [constant] = (spelling),

const char *const abp_keyword_names[ABP_NO_KEYWORD + 1] = {ABP_KEYWORDS(NAME)};
const char *const abp_type_names[ABP_TYPE_INTEGER + 2] = {ABP_TYPES(NAME)};

static unsigned types_of_name(const abp_json *name)
{
    int type = abp_type_of(name);
    if (type < 0)
        return ABP_ANY_TYPE;
    return type == ABP_JSON_NUMBER ? ABP_NUMBERS : 1U << type;
}

unsigned abp_types_named(const abp_json *type)
{
    if (!abp_json_is(type, ABP_JSON_ARRAY) || !type->size || type->size > ABP_TYPE_INTEGER + 1)
        return types_of_name(type);
    unsigned types = 0;
    ABP_JSON_EACH (name, type)
        types |= types_of_name(name);
    return types;
}
