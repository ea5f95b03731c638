#include "formats/pixiecore/fields.h"

static const char *const kinds[] = {
    [ABP_JSON_NULL] = "null",       [ABP_JSON_BOOLEAN] = "a boolean",
    [ABP_JSON_NUMBER] = "a number", [ABP_JSON_STRING] = "a string",
    [ABP_JSON_ARRAY] = "a list",    [ABP_JSON_OBJECT] = "a mapping",
};

bool pixiecore_expected(const pixiecore_loader *loader, const abp_json *value, const char *wanted)
{
    bool is_date = yaml_timestamp(value).data;
    bool lacks_quotes =
        is_date || value->type == ABP_JSON_NUMBER || value->type == ABP_JSON_BOOLEAN;
    return pixiecore_refuse(loader->job, loader->source, value, "must be %s, not %s%s", wanted,
                            is_date ? "a date" : kinds[value->type],
                            lacks_quotes && strstr(wanted, "a string") ? "; put it in quotes" : "");
}

bool pixiecore_expect(const pixiecore_loader *loader, const abp_json *value, abp_json_type type)
{
    return !value || value->type == type || pixiecore_expected(loader, value, kinds[type]);
}

bool pixiecore_expect_filled(const pixiecore_loader *loader, const abp_json *value)
{
    return !value || pixiecore_is_filled(value) ||
           (pixiecore_expect(loader, value, ABP_JSON_STRING) &&
            pixiecore_refuse(loader->job, loader->source, value, "must not be blank"));
}

bool pixiecore_expect_keys(const pixiecore_loader *loader, const abp_json *value,
                           const char *const *keys)
{
    if (!pixiecore_expect(loader, value, ABP_JSON_OBJECT))
        return false;
    for (; *keys; keys++)
        if (!abp_json_get(value, *keys))
            return pixiecore_refuse(loader->job, loader->source, value, "must have the key %s",
                                    *keys);
    return true;
}
