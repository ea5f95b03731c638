/* The tokens of a CDDL file (RFC 8610, Appendix B). */
#ifndef CDDL_LEXER_H
#define CDDL_LEXER_H

#include "model.h"

typedef enum token_kind { END, NAME, LITERAL, DIGITS, SYMBOL } token_kind;

typedef struct lexer {
    FILE *in;
    const char *file;
    int line;
    token_kind kind; /* of the token that is next to be taken */
    text token;
    note about; /* that token */
} lexer;

void lexer_advance(lexer *in);

/* Takes the next token if it is this symbol or control operator. */
bool lexer_accept(lexer *in, const char *symbol);

/* These take the next token, and fail if it is of another kind. */
void lexer_expect(lexer *in, const char *symbol);
text lexer_take(lexer *in, token_kind kind);
int64_t lexer_take_number(lexer *in);

#endif
