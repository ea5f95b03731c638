/* The laws of canonical form, on seeded random values in random spellings. */
#include "support/table.h"
#include "json/canonical.h"
#include "json/write.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

enum { TRIALS = 3000, DEPTH = 4, WIDTH = 5 };

/* One generator fixes the value and another its spelling, so a value can be spelt twice. */
typedef struct dice {
    unsigned short state[3];
} dice;

static dice spelling = {{1, 2, 3}};

static size_t below(dice *from, size_t bound)
{
    return (size_t)nrand48(from->state) / 8 % bound;
}

static dice split(dice *from)
{
    dice part;
    for (size_t i = 0; i < ABP_COUNT(part.state); i++)
        part.state[i] = (unsigned short)below(from, 65536);
    return part;
}

static void add_space(abp_buffer *out)
{
    while (below(&spelling, 12) == 0)
        abp_buffer_add_char(out, " \t\r\n"[below(&spelling, 4)]);
}

static void add_number(abp_buffer *out, dice *value)
{
    double number = (double)below(value, 2000) - 1000;
    if (below(value, 2))
        number = ldexp(number / 7, (int)below(value, 2090) - 1080);
    if (below(&spelling, 2) && fabs(number) < 1e15)
        abp_buffer_printf(out, "%.17g", number);
    else
        abp_buffer_printf(out, "%.*E", 16 + (int)below(&spelling, 9), number);
}

/* With a `mark`, the text ends in that digit, which keeps the names of one object apart. */
static void add_string(abp_buffer *out, dice *value, const char *mark)
{
    static const char *const characters[][2] = {
        {"a", "\\u0061"},      {"/", "\\/"},           {"\\\"", "\\u0022"},
        {"\\n", "\\u000A"},    {"\\u001f", "\\u001F"}, {"\x7F", "\\u007f"},
        {"\u00E9", "\\u00e9"}, {"\uFF3A", "\\uFF3a"},  {"\U00010000", "\\uD800\\udc00"},
    };
    abp_buffer_add_char(out, '"');
    for (size_t left = below(value, 4); left; left--) {
        size_t which = below(value, ABP_COUNT(characters));
        abp_buffer_add_text(out, characters[which][below(&spelling, 4) == 0]);
    }
    abp_buffer_printf(out, "%s\"", mark);
}

static void add_value(abp_buffer *out, dice value, size_t depth);

static void add_container(abp_buffer *out, dice *value, size_t depth, bool is_object)
{
    dice children[WIDTH];
    size_t count = below(value, WIDTH + 1);
    for (size_t i = 0; i < count; i++)
        children[i] = split(value);
    size_t first = is_object ? below(&spelling, WIDTH) : 0;
    abp_buffer_add_char(out, is_object ? '{' : '[');
    for (size_t i = 0; i < count; i++) {
        size_t which = (first + i) % count;
        abp_buffer_add_text(out, i ? "," : "");
        if (is_object) {
            add_string(out, &children[which], (char[]){(char)('0' + which), '\0'});
            add_space(out);
            abp_buffer_add_char(out, ':');
        }
        add_value(out, children[which], depth - 1);
    }
    add_space(out);
    abp_buffer_add_char(out, is_object ? '}' : ']');
}

static void add_value(abp_buffer *out, dice value, size_t depth)
{
    static const char *const words[] = {"null", "true", "false"};
    size_t kind = below(&value, depth ? 6 : 3);
    add_space(out);
    if (kind == 0)
        abp_buffer_add_text(out, words[below(&value, ABP_COUNT(words))]);
    else if (kind == 1)
        add_number(out, &value);
    else if (kind == 2)
        add_string(out, &value, "");
    else
        add_container(out, &value, depth, kind > 3);
    add_space(out);
}

static abp_span spelt(dice value)
{
    abp_buffer out = {.arena = test_arena()};
    add_value(&out, value, DEPTH);
    return abp_buffer_span(&out);
}

static const abp_json *parsed(abp_span text)
{
    abp_document document;
    if (!abp_json_parse(test_pass(), text, &abp_protocol_limits, &document))
        cr_assert_fail("%s is %s", test_text(text), test_outcome(false));
    return document.root;
}

static abp_span canonical(abp_span text)
{
    return abp_json_canonical(test_arena(), parsed(text));
}

static bool passes_the_gate(abp_span text)
{
    abp_document document;
    return abp_json_parse_canonical(test_pass(), text, &abp_protocol_limits, &document);
}

static void for_each_value(bool (*law)(dice value))
{
    dice values = {{4, 5, 6}};
    for (int trial = 0; trial < TRIALS; trial++) {
        dice value = split(&values);
        if (!law(value))
            cr_assert_fail("trial %d, a spelling of %s", trial, test_text(spelt(value)));
        abp_arena_reset(test_arena());
    }
}

/* Canonical text is only copied, so it is also indented, which makes the writer do it all again. */
static bool is_idempotent(dice value)
{
    abp_span once = canonical(spelt(value));
    abp_buffer indented = {.arena = test_arena()};
    abp_put_pretty(&indented, parsed(once));
    return abp_span_equal(canonical(once), once) &&
           abp_span_equal(canonical(abp_buffer_span(&indented)), once);
}

static bool ignores_spelling(dice value)
{
    abp_span one = spelt(value);
    abp_span other = spelt(value);
    return abp_span_equal(canonical(one), canonical(other)) &&
           abp_json_equal(test_arena(), parsed(one), parsed(other));
}

static bool is_what_the_gate_passes(dice value)
{
    abp_span text = spelt(value);
    return passes_the_gate(canonical(text)) &&
           passes_the_gate(text) == abp_span_equal(text, canonical(text));
}

static bool keeps_the_value(dice value)
{
    size_t flags = JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL;
    abp_span text = spelt(value);
    abp_span exact = canonical(text);
    json_t *before = json_loadb(text.data, text.size, flags, NULL);
    json_t *after = json_loadb(exact.data, exact.size, flags, NULL);
    bool same = json_equal(before, after);
    json_decref(before);
    json_decref(after);
    return same;
}

Test(canonical_laws, a_second_pass_changes_nothing)
{
    for_each_value(is_idempotent);
}

Test(canonical_laws, two_spellings_of_a_value_have_one_form)
{
    for_each_value(ignores_spelling);
}

Test(canonical_laws, the_gate_passes_that_form_and_no_other)
{
    for_each_value(is_what_the_gate_passes);
}

Test(canonical_laws, jansson_reads_the_same_value_before_and_after)
{
    for_each_value(keeps_the_value);
}
