/* Text for a terminal: styled, and wrapped to its width. */
#ifndef ABP_BASE_SCREEN_H
#define ABP_BASE_SCREEN_H

#include "base/safe.h"

enum { ABP_SCREEN_WIDTH = 80 };

/* A style only stresses what the words say. From ABP_GOOD on, they rise in urgency. */
typedef enum abp_style { ABP_PLAIN, ABP_BOLD, ABP_GOOD, ABP_CAUTION, ABP_BAD } abp_style;

/* Appends text, escaped, and styled if `colour`. */
void abp_add_styled(abp_buffer *out, bool colour, abp_style style, const char *text);

/* The columns that safe text takes, by wcwidth(): under a locale that is not UTF-8, one each. */
size_t abp_screen_width(abp_span text);

/* The longest start of such text that takes at most `columns`. */
abp_span abp_screen_fit(abp_span text, size_t columns);

/* Appends trusted text and a line break, wrapped to a screen, each line after `indent`. */
void abp_add_wrapped(abp_buffer *out, const char *indent, const char *text);

#endif
