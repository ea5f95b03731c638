/* Doubles to and from text, as ECMAScript does it (RFC 8785 §3.2.2.3), in any locale. */
#ifndef ABP_JSON_NUMBER_H
#define ABP_JSON_NUMBER_H

#include "base/span.h"

enum { ABP_NUMBER_SIZE = 32, ABP_MAX_LEXEME = 64 };

/* The value of a JSON number of at most ABP_MAX_LEXEME bytes. Overflow gives an infinity. */
double abp_number_read(abp_span lexeme);

/* The shortest text that reads back as the finite `value`, ended with NUL, in `out`. */
abp_span abp_number_write(double value, char out[ABP_NUMBER_SIZE]);

/* True if a JSON number is a fraction that is canonical at sight. False says nothing. */
bool abp_number_is_plain_fraction(abp_span lexeme);

#endif
