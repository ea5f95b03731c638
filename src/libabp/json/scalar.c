/* Strings, numbers and literals in all their forms, and how the parser notes what it finds. */
#include "json/parser.h"

#include "base/utf8.h"
#include "json/escape.h"
#include "json/number.h"
#include "json/scan.h"

#include <math.h>

/* Bad UTF-8 anywhere, even further on, turns a fault of grammar into one of encoding. */
const char *abp_parser_malformed(abp_parser *p, const char *at, const char *reason)
{
    abp_span text = abp_span_between(p->start, p->end);
    size_t valid = abp_utf8_valid_size(text);
    if (valid < text.size)
        abp_deny(p->pass, ABP_INVALID_ENCODING, valid, "the input is not UTF-8");
    else if (text.size == 0)
        abp_deny(p->pass, ABP_INVALID_SYNTAX, 0, "the input is empty");
    else if (at == p->end)
        abp_deny(p->pass, ABP_INVALID_SYNTAX, text.size, "the input ends before the JSON does");
    else
        abp_deny(p->pass, ABP_INVALID_SYNTAX, abp_parser_offset(p, at), reason);
    return NULL;
}

void abp_parser_depart(abp_parser *p, const char *at, abp_departure departure)
{
    if (p->departures++ == 0 || abp_parser_offset(p, at) < p->document->departure_offset) {
        p->document->departure = departure;
        p->document->departure_offset = abp_parser_offset(p, at);
    }
}

/* ---- Strings ---- */

static const char *read_escape(abp_parser *p, const char *at)
{
    uint32_t code_point;
    size_t size = abp_escape_read(abp_span_between(at, p->end), &code_point);
    if (size == 0)
        return abp_parser_malformed(p, at,
                                    "a string holds a bad escape, or half of a surrogate pair");
    bool is_canonical =
        size == 2 ? code_point != '/' : abp_escape_is_canonical((abp_span){at, size}, code_point);
    if (!is_canonical)
        abp_parser_depart(p, at, ABP_DEPARTS_BY_ESCAPE);
    p->unescaped += abp_utf8_encode(code_point, p->unescaped);
    return at + size;
}

/* Goes on to the next quote or backslash, checking the characters on the way. */
static const char *read_characters(abp_parser *p, const char *at)
{
    for (;;) {
        at = abp_scan_plain(at, p->end);
        if (abp_parser_peek(p, at) == '"' || abp_parser_peek(p, at) == '\\')
            return at;
        do {
            uint32_t code_point;
            size_t size = abp_utf8_decode(abp_span_between(at, p->end), &code_point);
            if (size < 2)
                return abp_parser_malformed(p, at,
                                            "a string holds a raw control character or line break");
            at += size;
        } while ((unsigned char)abp_parser_peek(p, at) >= 0x80);
    }
}

static bool copy_characters(abp_parser *p, const char *from, const char *to)
{
    memcpy(p->unescaped, from, (size_t)(to - from));
    p->unescaped += to - from;
    return *to == '"';
}

const char *abp_parser_string(abp_parser *p, const char *at, abp_span *text)
{
    const char *first = at + 1;
    at = read_characters(p, first);
    if (!at)
        return NULL;
    if (*at == '"') {
        *text = abp_span_between(first, at);
        return at + 1;
    }
    if (!p->unescaped)
        p->unescaped = abp_arena_alloc(p->pass->arena, (size_t)(p->end - first));
    const char *copy = p->unescaped;
    if (!copy)
        return NULL;
    while (!copy_characters(p, first, at)) {
        first = read_escape(p, at);
        at = first ? read_characters(p, first) : NULL;
        if (!at)
            return NULL;
    }
    *text = abp_span_between(copy, p->unescaped);
    return at + 1;
}

/* ---- Numbers ---- */

static const char *read_digits(abp_parser *p, const char *at)
{
    if (!abp_is_digit(abp_parser_peek(p, at)))
        return abp_parser_malformed(p, at, "a number needs a digit here");
    while (abp_is_digit(abp_parser_peek(p, at)))
        at++;
    return at;
}

/* Leaves `integer` true for plain digits of any size; check_number() applies the range. */
static const char *read_number(abp_parser *p, const char *at, abp_json *node)
{
    at += *at == '-';
    if (abp_parser_peek(p, at) == '0' && abp_is_digit(abp_parser_peek(p, at + 1)))
        return abp_parser_malformed(p, at, "a number cannot have a leading zero");
    at = read_digits(p, at);
    const char *whole = at;
    if (at && abp_parser_peek(p, at) == '.')
        at = read_digits(p, at + 1);
    if (at && abp_to_lower(abp_parser_peek(p, at)) == 'e') {
        char sign = abp_parser_peek(p, at + 1);
        at = read_digits(p, at + 1 + (sign == '+' || sign == '-'));
    }
    node->type = ABP_JSON_NUMBER;
    node->integer = at == whole;
    return at;
}

static bool is_safe_integer(abp_span lexeme)
{
    abp_span largest = abp_span_of("9007199254740991");
    abp_span digits = abp_span_after(lexeme, lexeme.data[0] == '-');
    return digits.size == largest.size ? abp_span_compare(digits, largest) <= 0
                                       : digits.size < largest.size;
}

static bool check_number(abp_parser *p, abp_json *node)
{
    abp_span lexeme = {node->data, node->length};
    if (node->length > p->limits.most[ABP_LIMIT_NUMBER_LEXEME])
        return abp_deny_limit(p->pass, &p->limits, ABP_LIMIT_NUMBER_LEXEME, node->offset);
    bool plain = node->integer;
    node->integer = plain && is_safe_integer(lexeme);
    if (node->integer ? !abp_span_is(lexeme, "-0") : abp_number_is_plain_fraction(lexeme))
        return true;
    double value = abp_number_read(lexeme);
    if (isinf(value))
        return abp_deny_at(p->pass, ABP_INVALID_NUMBER, node, "the number overflows a double");
    char canonical[ABP_NUMBER_SIZE];
    if (abp_span_equal(lexeme, abp_number_write(value, canonical)))
        return true;
    if (plain && !node->integer)
        return p->limits.keeps_digits ||
               abp_deny_at(p->pass, ABP_NUMBER_NOT_DOUBLE_EXPRESSIBLE, node,
                           "an integer beyond 2^53 - 1 changes when it is read as a double");
    abp_parser_depart(p, node->data, ABP_DEPARTS_BY_NUMBER);
    node->canonical = false;
    return true;
}

/* ---- Any scalar ---- */

static const char *read_literal(abp_parser *p, const char *at, abp_json *node)
{
    abp_span rest = abp_span_between(at, p->end);
    node->type = ABP_JSON_BOOLEAN;
    if (abp_span_starts_with(rest, "true"))
        return at + strlen("true");
    if (abp_span_starts_with(rest, "false"))
        return at + strlen("false");
    node->type = ABP_JSON_NULL;
    if (abp_span_starts_with(rest, "null"))
        return at + strlen("null");
    return abp_parser_malformed(p, at, "expected a JSON value");
}

const char *abp_parser_scalar(abp_parser *p, const char *at, abp_json *node)
{
    char first = abp_parser_peek(p, at);
    node->data = at;
    node->size = 0;
    node->integer = false;
    node->canonical = true;
    if (first != '"')
        return first == '-' || abp_is_digit(first) ? read_number(p, at, node)
                                                   : read_literal(p, at, node);
    uint32_t departures = p->departures;
    abp_span text = {at, 0};
    const char *after = abp_parser_string(p, at, &text);
    node->type = ABP_JSON_STRING;
    node->data = text.data;
    node->size = (uint32_t)text.size;
    node->canonical = p->departures == departures;
    return after;
}

bool abp_parser_check_scalar(abp_parser *p, abp_json *node)
{
    if (node->type == ABP_JSON_STRING && node->size > p->limits.most[ABP_LIMIT_STRING])
        return abp_deny_limit(p->pass, &p->limits, ABP_LIMIT_STRING, node->offset);
    return node->type != ABP_JSON_NUMBER || check_number(p, node);
}
