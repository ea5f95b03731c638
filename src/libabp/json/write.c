#include "json/write.h"

#include "base/utf8.h"
#include "json/escape.h"
#include "json/number.h"
#include "json/parse.h"
#include "json/scan.h"

/* No value ends with one of these bytes, so the last byte tells whether a value came before. */
static bool follows_value(const abp_buffer *out)
{
    char last = (char)(out->size ? out->data[out->size - 1] : '[');
    return last != '[' && last != '{' && last != ':' && last != ' ';
}

static void separate(abp_buffer *out)
{
    if (follows_value(out))
        abp_buffer_add_char(out, ',');
}

void abp_put_open(abp_buffer *out, char bracket)
{
    separate(out);
    abp_buffer_add_char(out, bracket);
}

void abp_put_close(abp_buffer *out, char bracket)
{
    abp_buffer_add_char(out, bracket);
}

void abp_put_raw(abp_buffer *out, abp_span json)
{
    separate(out);
    abp_buffer_add_span(out, json);
}

void abp_put_word(abp_buffer *out, abp_span word)
{
    size_t comma = follows_value(out);
    char *room = abp_buffer_extend(out, comma + word.size + 2);
    if (!room)
        return;
    room[0] = ',';
    room[comma] = room[comma + word.size + 1] = '"';
    memcpy(room + comma + 1, word.data, word.size);
}

void abp_put_string(abp_buffer *out, abp_span text)
{
    if (text.size && abp_scan_plain(text.data, text.data + text.size) == text.data + text.size) {
        abp_put_word(out, text);
        return;
    }
    abp_put_open(out, '"');
    while (text.size) {
        size_t plain = (size_t)(abp_scan_plain(text.data, text.data + text.size) - text.data);
        while (plain < text.size && (unsigned char)text.data[plain] >= 0x80)
            plain++;
        char escape[ABP_ESCAPE_SIZE];
        if (plain)
            abp_buffer_add(out, text.data, plain);
        else
            abp_buffer_add(out, escape, abp_escape_write((unsigned char)text.data[0], escape));
        text = abp_span_after(text, plain ? plain : 1);
    }
    abp_put_close(out, '"');
}

abp_buffer *abp_put_name_span(abp_buffer *out, abp_span name)
{
    abp_put_string(out, name);
    abp_buffer_add_char(out, ':');
    return out;
}

abp_buffer *abp_put_name(abp_buffer *out, const char *name)
{
    return abp_put_name_span(out, abp_span_of(name));
}

void abp_put_text(abp_buffer *out, const char *text)
{
    if (text)
        abp_put_string(out, abp_span_of(text));
    else
        abp_put_null(out);
}

void abp_put_integer(abp_buffer *out, int64_t value)
{
    separate(out);
    abp_buffer_add_integer(out, value);
}

void abp_put_number(abp_buffer *out, double finite)
{
    char text[ABP_NUMBER_SIZE];
    abp_put_raw(out, abp_number_write(finite, text));
}

void abp_put_bool(abp_buffer *out, bool value)
{
    abp_put_raw(out, abp_span_of(value ? "true" : "false"));
}

void abp_put_null(abp_buffer *out)
{
    abp_put_raw(out, abp_span_of("null"));
}

static void put_sorted_members(abp_buffer *out, const abp_json *object)
{
    abp_index members = abp_index_new(out->arena, object->size);
    ABP_JSON_EACH (member, object)
        abp_index_add(&members, abp_json_name(member), member);
    abp_index_sort_by(&members, abp_utf16_compare);
    abp_put_open(out, '{');
    for (size_t i = 0; i < members.count; i++)
        abp_put_value(abp_put_name_span(out, members.entries[i].key), members.entries[i].value);
    abp_put_close(out, '}');
}

void abp_put_value(abp_buffer *out, const abp_json *value)
{
    if (!value) {
        abp_put_null(out);
    } else if (value->type == ABP_JSON_STRING) {
        abp_put_string(out, abp_json_text(value));
    } else if (value->canonical) {
        abp_put_raw(out, (abp_span){value->data, value->length});
    } else if (value->type == ABP_JSON_NUMBER) {
        abp_put_number(out, abp_json_number(value));
    } else if (value->type == ABP_JSON_OBJECT) {
        put_sorted_members(out, value);
    } else {
        abp_put_open(out, '[');
        ABP_JSON_EACH (item, value)
            abp_put_value(out, item);
        abp_put_close(out, ']');
    }
}

void abp_put_subject(abp_buffer *out, const abp_denial *denial)
{
    abp_put_open(out, '[');
    for (size_t i = 0; i < denial->depth; i++) {
        if (denial->subject[i].name.data)
            abp_put_string(out, denial->subject[i].name);
        else
            abp_put_integer(out, (int64_t)denial->subject[i].index);
    }
    abp_put_close(out, ']');
}

static void put_indented(abp_buffer *out, const abp_json *value, int indent)
{
    if (abp_json_count(value) == 0) {
        abp_put_value(out, value);
        return;
    }
    bool is_object = value->type == ABP_JSON_OBJECT;
    abp_put_open(out, is_object ? '{' : '[');
    ABP_JSON_EACH (child, value) {
        separate(out);
        abp_buffer_printf(out, "\n%*s", indent + 2, "");
        if (is_object)
            abp_buffer_add_char(abp_put_name_span(out, abp_json_name(child)), ' ');
        put_indented(out, child, indent + 2);
    }
    abp_buffer_printf(out, "\n%*s%c", indent, "", is_object ? '}' : ']');
}

void abp_put_pretty(abp_buffer *out, const abp_json *value)
{
    put_indented(out, value, 0);
    abp_buffer_add_char(out, '\n');
}

const abp_json *abp_put_finish(const abp_buffer *out)
{
    abp_pass pass;
    abp_document document;
    abp_pass_init(&pass, out->arena);
    if (out->arena->exhausted ||
        !abp_json_parse(&pass, abp_buffer_span(out), &abp_open_limits, &document))
        return NULL;
    return document.root;
}
