/*
 * Bytes that grow in an arena: text being written, or an array of any one type.
 *
 * Start one as `abp_buffer out = {.arena = arena};`. Appending reports nothing: when memory runs
 * out the arena is marked exhausted and the buffer takes no more.
 */
#ifndef ABP_BASE_BUFFER_H
#define ABP_BASE_BUFFER_H

#include "base/arena.h"

#include <stdarg.h>

typedef struct abp_buffer {
    abp_arena *arena;
    char *data; /* moves when the buffer grows */
    size_t size;
    size_t capacity;
} abp_buffer;

/* Adds `size` bytes for the caller to fill. NULL when out of memory. */
void *abp_buffer_extend(abp_buffer *buffer, size_t size);

void abp_buffer_add(abp_buffer *buffer, const void *bytes, size_t size);
void abp_buffer_add_char(abp_buffer *buffer, char c);
void abp_buffer_add_integer(abp_buffer *buffer, int64_t value);
void abp_buffer_printf(abp_buffer *buffer, const char *format, ...) ABP_PRINTF(2, 3);
void abp_buffer_vprintf(abp_buffer *buffer, const char *format, va_list arguments) ABP_PRINTF(2, 0);

static inline void abp_buffer_add_span(abp_buffer *buffer, abp_span text)
{
    abp_buffer_add(buffer, text.data, text.size);
}

static inline void abp_buffer_add_text(abp_buffer *buffer, const char *text)
{
    abp_buffer_add(buffer, text, strlen(text));
}

/* The contents so far, valid until the next append. Never NULL. */
abp_span abp_buffer_span(const abp_buffer *buffer);
const char *abp_buffer_text(abp_buffer *buffer); /* the same, ended with NUL */

/* Formatted text in the arena; "" when out of memory. */
const char *abp_format(abp_arena *arena, const char *format, ...) ABP_PRINTF(2, 3);

/* Visits the items of a buffer that holds an array of `type`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a name being declared. */
#define ABP_EACH(type, item, buffer)                                                               \
    for (const type *item = (const void *)(buffer)->data,                                          \
                    *item##_end = item ? item + (buffer)->size / sizeof(type) : NULL;              \
         item != item##_end; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
