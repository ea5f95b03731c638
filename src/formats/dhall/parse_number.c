/* Parsing numbers, bytes, dates and times. */
#include "base/timestamp.h"
#include "formats/dhall/number.h"
#include "formats/dhall/parse.h"
#include "formats/dhall/syntax.h"

#include <math.h>

/* In a form, 0 stands for a digit and + for a sign. `at` is where it lies in a timestamp. */
static const struct {
    const char *form;
    size_t at;
    const char *field;
} temporals[] = {
    {"0000-00-00", 0, "date"},
    {"00:00:00", 11, "time"},
    {"+00:00", 10, "timeZone"},
};

static bool has_form(term_kind kind, abp_span text)
{
    const char *form = temporals[kind - TERM_DATE].form;
    if (text.size < strlen(form))
        return false;
    for (size_t i = 0; form[i]; i++) {
        char c = text.data[i];
        if (form[i] == '0' ? !abp_is_digit(c) : c != form[i] && !(form[i] == '+' && c == '-'))
            return false;
    }
    return true;
}

/* The ranges are those of a timestamp with this part put in. */
bool dhall_is_temporal(term_kind kind, abp_span text)
{
    char timestamp[] = "2000-01-01T00:00:00Z";
    int64_t seconds;
    size_t size = strlen(temporals[kind - TERM_DATE].form);
    if (!has_form(kind, text) ||
        (text.size > size && (kind != TERM_TIME || text.data[size] != '.')))
        return false;
    memcpy(timestamp + temporals[kind - TERM_DATE].at, text.data, size);
    timestamp[10] = 'T';
    return abp_timestamp_parse(abp_span_of(timestamp), &seconds);
}

static abp_span digits(syntax *p, int base)
{
    const char *start = p->at;
    while (abp_hex_value(syntax_peek(p, 0)) >= 0 && abp_hex_value(*p->at) < base)
        p->at++;
    return abp_span_between(start, p->at);
}

static bool take_fraction(syntax *p)
{
    return abp_is_digit(syntax_peek(p, 1)) && syntax_take(p, ".") && digits(p, 10).size;
}

static term *temporal_part(syntax *p, term_kind kind)
{
    if (!has_form(kind, syntax_rest(p)))
        return NULL;
    term *t = syntax_node(p, kind);
    const char *start = p->at;
    p->at += strlen(temporals[kind - TERM_DATE].form);
    if (kind == TERM_TIME)
        take_fraction(p);
    t->text = abp_span_between(start, p->at);
    if (t->text.size > strlen("00:00:00.") + DHALL_MAX_FRACTION)
        dhall_fail(p->d, DHALL_LIMIT, t->position, "a time has more decimals than the limit of %d",
                   DHALL_MAX_FRACTION);
    if (!dhall_is_temporal(kind, t->text))
        dhall_fail(p->d, DHALL_INVALID, t->position, "there is no such date, time or zone");
    return t;
}

/* A time with a date or a zone is a record of its parts. */
static term *temporal(syntax *p)
{
    term *date = temporal_part(p, TERM_DATE);
    if (date && !syntax_take(p, "T") && !syntax_take(p, "t"))
        return date;
    term *time = temporal_part(p, TERM_TIME);
    if (date && !time)
        syntax_expected(p, "a time as hh:mm:ss");
    term *zone = time && (syntax_take(p, "Z") || syntax_take(p, "z"))
                     ? term_leaf(p->d, TERM_ZONE, abp_span_of("+00:00"))
                     : temporal_part(p, TERM_ZONE);
    if (!time || (!date && !zone))
        return time ? time : zone;
    const term *parts[] = {date, time, zone};
    abp_buffer fields = dhall_buffer(p->d);
    for (size_t i = 0; i < ABP_COUNT(parts); i++)
        if (parts[i])
            term_add_item(&fields, abp_span_of(temporals[i].field), parts[i]);
    term *record = term_new(p->d, TERM_RECORD, NULL, NULL);
    record->position = date ? date->position : time->position;
    return term_take_items(p->d, record, &fields);
}

abp_span syntax_hex_bytes(syntax *p)
{
    abp_span hex = digits(p, 16);
    if (hex.size % 2)
        syntax_expected(p, "another hexadecimal digit");
    char *bytes = dhall_alloc(p->d, hex.size / 2, 1);
    for (size_t i = 0; i < hex.size; i += 2)
        bytes[i / 2] = (char)(abp_hex_value(hex.data[i]) * 16 + abp_hex_value(hex.data[i + 1]));
    return (abp_span){bytes, hex.size / 2};
}

static bool take_exponent(syntax *p)
{
    size_t sign = abp_is_among(syntax_peek(p, 1), "+-");
    if (abp_to_lower(syntax_peek(p, 0)) != 'e' || !abp_is_digit(syntax_peek(p, 1 + sign)))
        return false;
    p->at += 1 + sign;
    return digits(p, 10).size;
}

static term *numeral(syntax *p)
{
    const char *start = p->at;
    term *t = syntax_node(p, abp_is_digit(*start) ? TERM_NATURAL : TERM_INTEGER);
    p->at += t->kind == TERM_INTEGER;
    int base = syntax_take(p, "0x") ? 16 : syntax_take(p, "0b") ? 2 : 10;
    abp_span whole = digits(p, base);
    bool fraction = base == 10 && take_fraction(p);
    if ((base == 10 && take_exponent(p)) || fraction) {
        t->kind = TERM_DOUBLE;
        t->number = dhall_double_read(p->d, abp_span_between(start, p->at));
        if (isinf(t->number))
            dhall_fail(p->d, DHALL_INVALID, t->position, "this number is too large for a Double");
        return t;
    }
    if (!whole.size)
        syntax_expected(p, "a digit");
    if (base == 10 && whole.size > 1 && whole.data[0] == '0')
        dhall_fail(p->d, DHALL_INVALID, t->position, "a whole number cannot start with 0");
    t->text = magnitude_read(p->d, whole, base);
    t->op = *start == '-' && t->text.size;
    return t;
}

static term *named_double(syntax *p)
{
    dhall_position position = syntax_position(p);
    double value = syntax_take_keyword(p, "NaN")        ? NAN
                   : syntax_take_keyword(p, "Infinity") ? INFINITY
                   : syntax_take(p, "-Infinity")        ? -INFINITY
                                                        : 0;
    if (value == 0)
        return NULL;
    term *t = term_double(p->d, value);
    t->position = position;
    return t;
}

term *syntax_try_number(syntax *p)
{
    if (!abp_is_digit(syntax_peek(p, abp_is_among(syntax_peek(p, 0), "+-"))))
        return named_double(p);
    if (syntax_take(p, "0x\"")) {
        term *t = syntax_node(p, TERM_BYTES);
        t->text = syntax_hex_bytes(p);
        if (!syntax_take(p, "\""))
            syntax_expected(p, "a hexadecimal digit or a closing `\"`");
        return t;
    }
    term *t = temporal(p);
    return t ? t : numeral(p);
}
