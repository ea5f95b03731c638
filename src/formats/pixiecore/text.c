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

size_t pixiecore_name_size(abp_span text)
{
    size_t size = 0;
    for (; size < text.size; size++) {
        char c = text.data[size];
        bool may_follow = abp_is_digit(c) || c == '.' || c == '-';
        if (!abp_is_letter(c) && c != '_' && !(size && may_follow))
            break;
    }
    return size;
}

static abp_span skip_padding(abp_span text)
{
    while (text.size && (text.data[0] == ' ' || text.data[0] == '\t'))
        text = abp_span_after(text, 1);
    return text;
}

bool pixiecore_find_reference(abp_span text, abp_span *whole, abp_span *name)
{
    for (size_t at = 0; at < text.size; at++) {
        if (text.data[at] != '{')
            continue;
        abp_span rest = skip_padding(abp_span_after(text, at + 1));
        *name = (abp_span){rest.data, pixiecore_name_size(rest)};
        rest = skip_padding(abp_span_after(rest, name->size));
        if (!name->size || !abp_span_starts_with(rest, "}"))
            continue;
        size_t doubled = at > 0 && text.data[at - 1] == '{' && abp_span_starts_with(rest, "}}");
        *whole = abp_span_between(text.data + at - doubled, rest.data + 1 + doubled);
        return true;
    }
    return false;
}

const char *pixiecore_missing_gherkin(abp_span prompt)
{
    static const char *const words[] = {"Feature", "Scenario", "Given", "When", "Then"};
    enum { HEADERS = 2 };
    bool found[ABP_COUNT(words)] = {false};
    bool has_header = false;
    for (abp_span line = pixiecore_skip_space(prompt); line.size;
         line = pixiecore_skip_space(line)) {
        for (size_t i = 0; i < ABP_COUNT(words); i++) {
            if (!abp_span_starts_with(line, words[i]))
                continue;
            abp_span after = abp_span_after(line, strlen(words[i]));
            abp_span text = pixiecore_skip_space(after);
            if (i >= HEADERS) {
                found[i] |= text.size && text.size < after.size;
            } else if (abp_span_starts_with(text, ":")) {
                has_header = true;
                found[i] |= pixiecore_skip_space(abp_span_after(text, 1)).size > 0;
            }
        }
        abp_span_split(&line, '\n');
    }
    for (size_t i = 0; has_header && i < ABP_COUNT(words); i++)
        if (!found[i])
            return words[i];
    return NULL;
}
