/*
 * What the parts of the parser share. It follows the standard's dhall.abnf by recursive descent,
 * and backs up over nothing but white space. Each rule starts at its first character and stops
 * after its last.
 */
#ifndef ABP_FORMATS_DHALL_SYNTAX_H
#define ABP_FORMATS_DHALL_SYNTAX_H

#include "formats/dhall/term.h"

typedef struct syntax {
    dhall *d;
    const char *start, *at, *end;
    dhall_position base;
    const char *space_start, *space_end; /* the last run of white space, which is often retried */
    const term *last_operand;            /* the import-expression that ended last */
} syntax;

/* scan.c */

static inline abp_span syntax_rest(const syntax *p)
{
    return abp_span_between(p->at, p->end);
}

/* NUL past the end; the source itself holds none. */
static inline char syntax_peek(const syntax *p, size_t ahead)
{
    return (char)(ahead < (size_t)(p->end - p->at) ? p->at[ahead] : '\0');
}

dhall_position syntax_position(const syntax *p);
_Noreturn void syntax_fail(const syntax *p, const char *message);
_Noreturn void syntax_expected(const syntax *p, const char *what);

/* Refuses characters that no part of the grammar allows. */
void syntax_check_characters(syntax *p);

/* Skips white space and comments, and says whether there were any. */
bool syntax_space(syntax *p);
void syntax_need_space(syntax *p);

bool syntax_take(syntax *p, const char *token);

/* These skip white space first; the first puts it back if the token does not follow. */
bool syntax_take_next(syntax *p, const char *token);
void syntax_need(syntax *p, const char *token);

/* The unquoted label or keyword that starts here, not consumed. It may be empty. */
abp_span syntax_word(const syntax *p);
bool syntax_is_keyword(abp_span word);
bool syntax_take_keyword(syntax *p, const char *keyword);

/* Takes `keyword` with the white space that must surround it, or nothing. */
bool syntax_take_infix(syntax *p, const char *keyword);

typedef enum label_kind { LABEL_VARIABLE, LABEL_SELECTOR, LABEL_FIELD } label_kind;
abp_span syntax_label(syntax *p, label_kind kind);

/* A node placed at the current position. */
term *syntax_node(const syntax *p, term_kind kind);

/* The rules. Those named `try` return NULL, having read nothing, if theirs does not start here. */

term *syntax_expression(syntax *p);
term *syntax_import_expression(syntax *p);
term *syntax_operators(syntax *p);
bool syntax_starts_path(const syntax *p);
term *syntax_try_import(syntax *p);
term *syntax_try_number(syntax *p); /* also bytes, dates and times */
abp_span syntax_hex_bytes(syntax *p);
term *syntax_try_text(syntax *p);
term *syntax_try_collection(syntax *p);
term *syntax_selectors(syntax *p, term *subject);

#endif
