#include "base/buffer.h"

#include <stdio.h>

enum { FIRST_CAPACITY = 128 };

/* One byte beyond the contents is always spare, for a NUL. */
static bool reserve(abp_buffer *buffer, size_t more)
{
    if (buffer->arena->exhausted)
        return false;
    if (more < buffer->capacity - buffer->size)
        return true;
    size_t needed = more < SIZE_MAX - buffer->size ? buffer->size + more + 1 : SIZE_MAX;
    size_t doubled = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
    size_t capacity = needed > doubled ? needed : doubled;
    char *data = abp_arena_grow(buffer->arena, buffer->data, buffer->size, capacity);
    if (!data)
        return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void *abp_buffer_extend(abp_buffer *buffer, size_t size)
{
    if (!reserve(buffer, size))
        return NULL;
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void abp_buffer_add(abp_buffer *buffer, const void *bytes, size_t size)
{
    void *room = size ? abp_buffer_extend(buffer, size) : NULL;
    if (room)
        memcpy(room, bytes, size);
}

void abp_buffer_add_char(abp_buffer *buffer, char c)
{
    abp_buffer_add(buffer, &c, 1);
}

/* It avoids printf(), because each line of a registry's report has two numbers. */
void abp_buffer_add_integer(abp_buffer *buffer, int64_t value)
{
    char text[sizeof "-9223372036854775808"];
    char *first = text + sizeof text;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--first = '-';
    abp_buffer_add_span(buffer, abp_span_between(first, text + sizeof text));
}

void abp_buffer_vprintf(abp_buffer *buffer, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int size = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    char *room = size > 0 ? abp_buffer_extend(buffer, (size_t)size) : NULL;
    if (room)
        vsnprintf(room, (size_t)size + 1, format, arguments);
}

void abp_buffer_printf(abp_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    abp_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

abp_span abp_buffer_span(const abp_buffer *buffer)
{
    return (abp_span){buffer->data ? buffer->data : "", buffer->size};
}

const char *abp_buffer_text(abp_buffer *buffer)
{
    if (!buffer->data)
        return "";
    buffer->data[buffer->size] = '\0';
    return buffer->data;
}

const char *abp_format(abp_arena *arena, const char *format, ...)
{
    abp_buffer out = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    abp_buffer_vprintf(&out, format, arguments);
    va_end(arguments);
    return abp_buffer_text(&out);
}
