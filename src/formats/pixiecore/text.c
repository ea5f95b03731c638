#include "formats/pixiecore/text.h"

#include "base/utf8.h"
#include "formats/yaml/yaml.h"
#include "json/write.h"

static bool is_space(uint32_t c)
{
    return abp_is_white_space(c) || c == 0x2028 || c == 0x2029 || c == 0xfeff;
}

abp_span pixiecore_skip_space(abp_span text)
{
    return abp_utf8_skip(text, is_space);
}

abp_span pixiecore_trim(abp_span text)
{
    return abp_utf8_trim(text, is_space);
}

bool pixiecore_is_filled(const abp_json *value)
{
    return pixiecore_skip_space(abp_json_text(value)).size > 0;
}

bool pixiecore_is_string_list(const abp_json *value)
{
    ABP_JSON_EACH (item, value)
        if (item->type != ABP_JSON_STRING)
            return false;
    return abp_json_is(value, ABP_JSON_ARRAY);
}

static bool is_array_index(abp_span name)
{
    abp_span largest = abp_span_of("4294967294");
    if (!name.size || name.size > largest.size || (name.size > 1 && name.data[0] == '0'))
        return false;
    for (size_t i = 0; i < name.size; i++)
        if (!abp_is_digit(name.data[i]))
            return false;
    return name.size < largest.size || abp_span_compare(name, largest) <= 0;
}

static int compare_names(abp_span a, abp_span b)
{
    if (!is_array_index(a) || !is_array_index(b))
        return is_array_index(b) - is_array_index(a);
    return a.size == b.size ? abp_span_compare(a, b) : (int)a.size - (int)b.size;
}

abp_index pixiecore_members(abp_arena *arena, const abp_json *object)
{
    abp_index members = abp_index_new(arena, abp_json_count(object));
    ABP_JSON_EACH (member, object)
        abp_index_add(&members, abp_json_name(member), member);
    abp_index_sort_by(&members, compare_names);
    return members;
}

void pixiecore_put_json(abp_buffer *out, const abp_json *value)
{
    if (yaml_timestamp(value).data) {
        abp_put_string(out, yaml_timestamp(value));
    } else if (abp_json_is(value, ABP_JSON_OBJECT)) {
        abp_index members = pixiecore_members(out->arena, value);
        abp_put_open(out, '{');
        for (const abp_entry *m = members.entries; m && m < members.entries + members.count; m++)
            pixiecore_put_json(abp_put_name_span(out, m->key), m->value);
        abp_put_close(out, '}');
    } else if (abp_json_is(value, ABP_JSON_ARRAY)) {
        abp_put_open(out, '[');
        ABP_JSON_EACH (item, value)
            pixiecore_put_json(out, item);
        abp_put_close(out, ']');
    } else {
        bool is_lost = abp_json_is(value, ABP_JSON_NUMBER) && !yaml_is_finite_number(value);
        abp_put_value(out, is_lost ? NULL : value);
    }
}

abp_span pixiecore_json(abp_arena *arena, const abp_json *value)
{
    abp_buffer out = {.arena = arena};
    pixiecore_put_json(&out, value);
    return abp_buffer_span(&out);
}
