#include "lexer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static int is_name_part(int c)
{
    return isalnum(c) || c == '_' || c == '-';
}

static int is_literal_part(int c)
{
    return isprint(c) && c != '"' && c != '\\';
}

static int is_dot(int c)
{
    return c == '.';
}

static int is_arrow_head(int c)
{
    return c == '>';
}

static void append_while(lexer *in, int (*belongs)(int))
{
    size_t size = strlen(in->token.chars);
    int c;
    while ((c = getc(in->in)) != EOF && belongs(c)) {
        if (size + 1 == MOST_TEXT)
            fail(in->file, in->line, "token too long", in->token.chars);
        in->token.chars[size++] = (char)c;
    }
    ungetc(c, in->in);
}

/* The space after each semicolon joins the lines. What does not fit is left out. */
static void read_comment(lexer *in)
{
    size_t size = strlen(in->about.chars);
    for (int c; (c = getc(in->in)) != EOF && c != '\n';)
        if (size + 1 < MOST_NOTE && (size || c != ' '))
            in->about.chars[size++] = (char)c;
    in->line++;
}

/* A line break outside a comment parts that from the token. */
static int first_of_token(lexer *in)
{
    in->about = (note){{0}};
    for (;;) {
        int c = getc(in->in);
        if (c == ';') {
            read_comment(in);
        } else if (c == '\n') {
            in->line++;
            in->about = (note){{0}};
        } else if (!isspace(c)) {
            return c;
        }
    }
}

void lexer_advance(lexer *in)
{
    int c = first_of_token(in);
    in->token = (text){{(char)(c == EOF || c == '"' ? '\0' : c)}};
    in->kind = c == EOF ? END : SYMBOL;
    if (c == '"') {
        in->kind = LITERAL;
        append_while(in, is_literal_part);
        if (getc(in->in) != '"')
            fail(in->file, in->line, "unsupported character in text", in->token.chars);
    } else if (isalpha(c) || c == '$') {
        in->kind = NAME;
        append_while(in, is_name_part);
    } else if (isdigit(c)) {
        in->kind = DIGITS;
        append_while(in, isdigit);
    } else if (c == '.') {
        append_while(in, is_dot);
        append_while(in, isalpha);
    } else if (c == '=') {
        append_while(in, is_arrow_head);
    }
}

bool lexer_accept(lexer *in, const char *symbol)
{
    if (in->kind != SYMBOL || strcmp(in->token.chars, symbol) != 0)
        return false;
    lexer_advance(in);
    return true;
}

void lexer_expect(lexer *in, const char *symbol)
{
    if (!lexer_accept(in, symbol))
        fail(in->file, in->line, "unsupported CDDL; expected", symbol);
}

text lexer_take(lexer *in, token_kind kind)
{
    text token = in->token;
    if (in->kind != kind)
        fail(in->file, in->line, "unsupported CDDL at", token.chars);
    lexer_advance(in);
    return token;
}

int64_t lexer_take_number(lexer *in)
{
    text digits = lexer_take(in, DIGITS);
    return strtoll(digits.chars, NULL, 10);
}
