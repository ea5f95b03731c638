#include "json/value.h"

#include "json/number.h"

const abp_json *abp_json_item(const abp_json *array, size_t index)
{
    if (!abp_json_is(array, ABP_JSON_ARRAY) || index >= array->size)
        return NULL;
    const abp_json *item = array + 1;
    for (; index > 0; index--)
        item = abp_json_next(item);
    return item;
}

int64_t abp_json_integer(const abp_json *value)
{
    if (!abp_json_is_integer(value))
        return 0;
    bool negative = value->data[0] == '-';
    int64_t magnitude = 0;
    for (size_t i = negative; i < value->length; i++)
        magnitude = magnitude * 10 + (value->data[i] - '0');
    return negative ? -magnitude : magnitude;
}

double abp_json_number(const abp_json *value)
{
    if (!abp_json_is(value, ABP_JSON_NUMBER))
        return 0;
    if (value->integer)
        return (double)abp_json_integer(value);
    return abp_number_read((abp_span){value->data, value->length});
}

abp_index abp_json_index(abp_arena *arena, const abp_json *object)
{
    abp_index index = abp_index_new(arena, abp_json_count(object));
    if (abp_json_is(object, ABP_JSON_OBJECT)) {
        ABP_JSON_EACH (member, object)
            abp_index_add(&index, abp_json_name(member), member);
    }
    abp_index_sort(&index);
    return index;
}

abp_index abp_json_index_by(abp_arena *arena, const abp_json *array, const char *key)
{
    abp_index index = abp_index_new(arena, abp_json_count(array));
    ABP_JSON_EACH (item, array) {
        abp_span name = abp_json_text(abp_json_get(item, key));
        if (name.data)
            abp_index_add(&index, name, item);
    }
    abp_index_sort(&index);
    return index;
}

const abp_json *abp_json_lookup(const abp_index *index, abp_span name)
{
    const abp_entry *entry = abp_index_find(index, name);
    return entry ? entry->value : NULL;
}
