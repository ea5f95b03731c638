#include "json/path.h"

enum { LONGEST_INDEX = 9 };

static const abp_json *item_at(const abp_json *array, abp_span digits)
{
    if (digits.size == 0 || digits.size > LONGEST_INDEX ||
        (digits.size > 1 && digits.data[0] == '0'))
        return NULL;
    size_t index = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (!abp_is_digit(digits.data[i]))
            return NULL;
        index = index * 10 + (size_t)(digits.data[i] - '0');
    }
    return abp_json_item(array, index);
}

const abp_json *abp_json_step(const abp_json *container, abp_span step)
{
    return abp_json_is(container, ABP_JSON_ARRAY) ? item_at(container, step)
                                                  : abp_json_find(container, step);
}

bool abp_pointer_is_valid(abp_span pointer)
{
    for (size_t i = 0; i < pointer.size; i++) {
        bool escapes =
            i + 1 < pointer.size && (pointer.data[i + 1] == '0' || pointer.data[i + 1] == '1');
        if (pointer.data[i] == '~' && !escapes)
            return false;
    }
    return pointer.size == 0 || pointer.data[0] == '/';
}

static bool token_spells(abp_span token, abp_span name)
{
    for (;;) {
        abp_span plain = abp_span_split(&token, '~');
        if (!token.data)
            return abp_span_equal(plain, name);
        if (name.size <= plain.size || memcmp(name.data, plain.data, plain.size) != 0 ||
            name.data[plain.size] != (token.data[0] == '1' ? '/' : '~'))
            return false;
        name = abp_span_after(name, plain.size + 1);
        token = abp_span_after(token, 1);
    }
}

static const abp_json *follow_token(const abp_json *container, abp_span token)
{
    if (container->type != ABP_JSON_OBJECT || !memchr(token.data, '~', token.size))
        return abp_json_step(container, token);
    ABP_JSON_EACH (member, container)
        if (token_spells(token, abp_json_name(member)))
            return member;
    return NULL;
}

const abp_json *abp_json_at_pointer(const abp_json *root, abp_span pointer)
{
    if (!abp_pointer_is_valid(pointer))
        return NULL;
    abp_span_split(&pointer, '/');
    const abp_json *value = root;
    while (value && pointer.data)
        value = follow_token(value, abp_span_split(&pointer, '/'));
    return value;
}

const char *abp_json_source_at(const abp_json *root, const char *pointer, size_t *size)
{
    const abp_json *value =
        root && pointer ? abp_json_at_pointer(root, abp_span_of(pointer)) : NULL;
    abp_span source = value ? abp_json_source(root, value) : ABP_NO_SPAN;
    if (size)
        *size = source.size;
    return source.data;
}

const abp_json *abp_json_child_at(const abp_json *container, size_t offset)
{
    ABP_JSON_EACH (child, container)
        if (offset >= child->offset && offset - child->offset < child->length)
            return child;
    return NULL;
}

const abp_json *abp_json_at_offset(const abp_json *root, size_t offset)
{
    const abp_json *child = abp_json_child_at(root, offset);
    return child ? abp_json_at_offset(child, offset) : root;
}

const abp_json *abp_json_toward(const abp_json *parent, const abp_json *value, size_t *index)
{
    const abp_json *child = parent + 1;
    for (*index = 0; abp_json_next(child) <= value; child = abp_json_next(child))
        ++*index;
    return child;
}

void abp_json_path(abp_buffer *out, const abp_json *root, const abp_json *value)
{
    size_t index;
    for (const abp_json *node = root; node != value;) {
        const char *joint = node == root ? "" : ".";
        node = abp_json_toward(node, value, &index);
        if (!node->name) {
            abp_buffer_printf(out, "[%zu]", index);
        } else {
            abp_buffer_add_text(out, joint);
            abp_buffer_add_span(out, abp_json_name(node));
        }
    }
}

/* RFC 6901 §3. */
void abp_pointer_add(abp_buffer *out, abp_span name, size_t index)
{
    abp_buffer_add_char(out, '/');
    if (!name.data)
        abp_buffer_printf(out, "%zu", index);
    for (size_t i = 0; name.data && i < name.size; i++) {
        if (name.data[i] == '~' || name.data[i] == '/')
            abp_buffer_add_text(out, name.data[i] == '~' ? "~0" : "~1");
        else
            abp_buffer_add_char(out, name.data[i]);
    }
}

abp_span abp_json_pointer(abp_arena *arena, const abp_json *root, const abp_json *value)
{
    abp_buffer out = {.arena = arena};
    size_t index;
    for (const abp_json *node = root; node != value;) {
        node = abp_json_toward(node, value, &index);
        abp_pointer_add(&out, abp_json_name(node), index);
    }
    return abp_buffer_span(&out);
}
