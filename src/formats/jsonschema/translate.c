/*
 * Reads a pattern by the grammar of ECMA-262 §22.2.1 in Unicode mode, and writes it for PCRE2.
 * Every literal is written as a code point, so nothing can take on a meaning that only PCRE2 has.
 */
#include "formats/jsonschema/translate.h"

#include "base/index.h"
#include "base/utf8.h"

enum { LONGEST_SOURCE = 64 << 10, MOST_GROUP_DEPTH = 200 };
enum { LAST_CODE_POINT = 0x10ffff, A_SET = LAST_CODE_POINT + 1 };

/* A round that calls a group takes 16 bytes of code, so four groups of MOST_CALLS nearly fill it.
 */
enum { MOST_CALLS = 1000, FREE_ROUNDS = 8, LAST_CALLOUT = 254 };
#define NO_END UINT32_MAX

/* A class member that matches no character. PCRE2 drops the quantifier after an empty class. */
#define NOTHING "\\p{Cs}"

#define SPACES                                                                                     \
    "\\x{9}-\\x{d}\\x{20}\\x{a0}\\x{1680}\\x{2000}-\\x{200a}\\x{2028}\\x{2029}\\x{202f}\\x{205f}"  \
    "\\x{3000}\\x{feff}"
#define NON_SPACES                                                                                 \
    "\\x{0}-\\x{8}\\x{e}-\\x{1f}\\x{21}-\\x{9f}\\x{a1}-\\x{167f}\\x{1681}-\\x{1fff}"               \
    "\\x{200b}-\\x{2027}\\x{202a}-\\x{202e}\\x{2030}-\\x{205e}\\x{2060}-\\x{2fff}"                 \
    "\\x{3001}-\\x{fefe}\\x{ff00}-\\x{10ffff}"

/* Beside \p in a negated class, PCRE2 10.42 forgets what \D and \W hold above U+00FF. */
#define NON_DIGITS "\\x{0}-\\x{2f}\\x{3a}-\\x{10ffff}"
#define NON_WORD "\\x{0}-\\x{2f}\\x{3a}-\\x{40}\\x{5b}-\\x{5e}\\x{60}\\x{7b}-\\x{10ffff}"

typedef struct translator {
    abp_buffer *out;
    abp_span rest;
    js_form form;
    js_translation found;
    size_t groups;
    size_t backreferences;
    size_t highest_reference;
    abp_index names;      /* of groups */
    abp_index references; /* to them by name */
    abp_buffer called;    /* the groups that are called, in the order of their numbers */
    size_t calls;
    bool consumes; /* what was read last cannot match an empty text */
} translator;

static bool read_alternatives(translator *t, size_t depth);

static bool fail(translator *t, const char *reason)
{
    t->found.fault = reason;
    return false;
}

static bool give_up(translator *t, const char *limit)
{
    t->found.past_limit = true;
    return fail(t, limit);
}

static char peek(const translator *t)
{
    return (char)(t->rest.size ? t->rest.data[0] : '\0');
}

static bool next_is_in(const translator *t, const char *set)
{
    return abp_is_among(peek(t), set);
}

static bool accept(translator *t, const char *text)
{
    bool found = abp_span_starts_with(t->rest, text);
    t->rest = abp_span_after(t->rest, found ? strlen(text) : 0);
    return found;
}

static bool replace(translator *t, const char *text, const char *replacement)
{
    bool found = accept(t, text);
    abp_buffer_add_text(t->out, found ? replacement : "");
    return found;
}

static uint32_t take_character(translator *t)
{
    uint32_t code_point = 0;
    size_t size = abp_utf8_decode(t->rest, &code_point);
    t->rest = abp_span_after(t->rest, size ? size : t->rest.size);
    return code_point;
}

/* Reads `least` to `most` digits. A value too large for any use stays at INT32_MAX. */
static bool read_number(translator *t, int base, size_t least, size_t most, uint32_t *value)
{
    size_t count = 0;
    int64_t sum = 0;
    for (; count < most && abp_hex_value(peek(t)) >= 0 && abp_hex_value(peek(t)) < base; count++) {
        sum = sum * base + abp_hex_value((char)take_character(t));
        sum = sum < INT32_MAX ? sum : INT32_MAX;
    }
    *value = (uint32_t)sum;
    return count >= least;
}

static bool read_unicode_escape(translator *t, uint32_t *c)
{
    if (accept(t, "{"))
        return read_number(t, 16, 1, SIZE_MAX, c) && *c <= LAST_CODE_POINT && accept(t, "}");
    if (!read_number(t, 16, 4, 4, c))
        return false;
    abp_span after_first = t->rest;
    uint32_t low = 0;
    if (*c >> 10 == 0x36 && accept(t, "\\u") && read_number(t, 16, 4, 4, &low) && low >> 10 == 0x37)
        *c = 0x10000 + ((*c & 0x3ff) << 10) + (low & 0x3ff);
    else
        t->rest = after_first;
    return true;
}

static bool read_property(translator *t, uint32_t letter)
{
    bool opens = accept(t, "{");
    abp_span rest = t->rest;
    abp_span name = abp_span_split(&rest, '}');
    abp_buffer_printf(t->out, "\\%c{", (char)letter);
    js_property found = opens && rest.data ? js_property_translate(t->out, name) : JS_NO_PROPERTY;
    if (found == JS_NO_PROPERTY)
        return fail(t, "\\p names no Unicode property");
    t->found.misspells_script |= found == JS_MISSPELT_SCRIPT;
    t->found.needs_ascii |= found == JS_INEXACT_PROPERTY;
    t->rest = rest;
    abp_buffer_add_char(t->out, '}');
    return true;
}

/* After a backslash. Gives a character, or writes the members of a class and gives A_SET. */
static bool read_escape(translator *t, uint32_t *c)
{
    static const char letters[] = "tnvfr";
    *c = A_SET;
    if (replace(t, "s", SPACES) || replace(t, "S", NON_SPACES) || replace(t, "d", "0-9") ||
        replace(t, "D", NON_DIGITS) || replace(t, "w", "0-9A-Z_a-z") || replace(t, "W", NON_WORD))
        return true;
    if (next_is_in(t, "pP"))
        return read_property(t, take_character(t));
    bool known = next_is_in(t, "^$\\.*+?()[]{}|/");
    if (known) {
        *c = take_character(t);
    } else if (next_is_in(t, letters)) {
        known = true;
        *c = '\t' + (uint32_t)(strchr(letters, (char)take_character(t)) - letters);
    } else if (accept(t, "c")) {
        known = abp_is_letter(peek(t));
        *c = take_character(t) % 32;
    } else if (accept(t, "0")) {
        known = !abp_is_digit(peek(t));
        *c = 0;
    } else if (accept(t, "x")) {
        known = read_number(t, 16, 2, 2, c);
    } else if (accept(t, "u")) {
        known = read_unicode_escape(t, c);
    }
    return known ||
           fail(t, "it has an escape that Unicode mode does not allow, such as \\- or \\_");
}

/* UTF-8 text holds no surrogates, and PCRE2 refuses to name them. */
static void put_range(translator *t, uint32_t low, uint32_t high)
{
    low = low >> 11 == 0x1b ? 0xe000 : low;
    high = high >> 11 == 0x1b ? 0xd7ff : high;
    if (low == high)
        abp_buffer_printf(t->out, "\\x{%x}", low);
    else if (low < high)
        abp_buffer_printf(t->out, "\\x{%x}-\\x{%x}", low, high);
    else
        abp_buffer_add_text(t->out, NOTHING);
}

static bool read_class_atom(translator *t, uint32_t *c)
{
    if (!t->rest.size)
        return fail(t, "a [ is never closed");
    if (!accept(t, "\\") || peek(t) == '-')
        *c = take_character(t);
    else if (accept(t, "b"))
        *c = '\b';
    else
        return read_escape(t, c);
    return true;
}

static bool read_class(translator *t)
{
    replace(t, "^", "^");
    abp_buffer_add_text(t->out, peek(t) == ']' ? NOTHING : "");
    while (!replace(t, "]", "]")) {
        uint32_t low = 0;
        if (!read_class_atom(t, &low))
            return false;
        uint32_t high = low;
        if (!abp_span_starts_with(t->rest, "-]") && accept(t, "-")) {
            if (!read_class_atom(t, &high))
                return false;
            if (high == A_SET || low > high)
                return fail(t, "a range needs two characters, the lower one first");
        }
        if (low != A_SET)
            put_range(t, low, high);
    }
    return true;
}

/* Reads a name and its closing bracket. PCRE2 has no $ in names, so that is respelt. */
static bool read_name(translator *t, abp_index *list)
{
    abp_span rest = t->rest;
    abp_span name = abp_span_split(&rest, '>');
    bool valid = rest.data && name.size && !abp_is_digit(name.data[0]);
    for (size_t i = 0; valid && i < name.size; i++) {
        char c = name.data[i];
        valid = abp_is_letter(c) || abp_is_digit(c) || c == '_' || c == '$' || (c & 0x80);
        abp_buffer_add_span(t->out, c == '$' ? abp_span_of("_24_") : (abp_span){&c, 1});
    }
    if (!valid)
        return fail(t, "a group's name must be an identifier in angle brackets");
    t->rest = rest;
    abp_index_add(list, name, NULL);
    abp_buffer_add_char(t->out, '>');
    return true;
}

static bool read_group_body(translator *t, size_t depth)
{
    if (depth == MOST_GROUP_DEPTH)
        return give_up(t, "has groups that nest deeper than the limit of 200");
    return read_alternatives(t, depth + 1) &&
           (replace(t, ")", ")") || fail(t, "a ( is never closed"));
}

static bool read_group(translator *t, size_t depth)
{
    if (replace(t, "?:", "?:"))
        return read_group_body(t, depth);
    t->groups++;
    size_t start = t->out->size;
    if (replace(t, "?<", "?<") && !read_name(t, &t->names))
        return false;
    if (t->form != JS_AS_WRITTEN) {
        t->out->size = start;
        abp_buffer_add_text(t->out, "?:");
    }
    return peek(t) == '?' ? fail(t, "ECMAScript has no such group, and no flags such as (?i)")
                          : read_group_body(t, depth);
}

static bool read_escaped_atom(translator *t)
{
    uint32_t value = 0;
    t->consumes = !next_is_in(t, "k123456789");
    t->backreferences += !t->consumes;
    if (replace(t, "k<", "\\k<"))
        return read_name(t, &t->references);
    if (peek(t) != '0' && read_number(t, 10, 1, SIZE_MAX, &value)) {
        t->highest_reference = value > t->highest_reference ? value : t->highest_reference;
        abp_buffer_printf(t->out, "\\g{%u}", value);
        return true;
    }
    abp_buffer_add_char(t->out, '[');
    if (!read_escape(t, &value))
        return false;
    if (value != A_SET)
        put_range(t, value, value);
    abp_buffer_add_char(t->out, ']');
    return true;
}

static bool read_atom(translator *t, size_t depth)
{
    if (replace(t, ".", "[^\\n\\r\\x{2028}\\x{2029}]"))
        return true;
    if (replace(t, "[", "["))
        return read_class(t);
    if (replace(t, "(", "("))
        return read_group(t, depth);
    if (accept(t, "\\"))
        return read_escaped_atom(t);
    if (next_is_in(t, "*+?{}]"))
        return fail(t, "one of * + ? { } ] stands where it means nothing; escape it");
    uint32_t c = take_character(t);
    put_range(t, c, c);
    return true;
}

/* Moves the group that was written from `start` on to the called ones, and writes a call of it. */
static void call_group(translator *t, size_t start)
{
    if (t->out->arena->exhausted)
        return;
    abp_buffer_add_char(&t->called, '(');
    abp_buffer_add_span(&t->called, abp_span_after(abp_buffer_span(t->out), start + strlen("(?:")));
    t->out->size = start;
    abp_buffer_printf(t->out, "(?%zu)", ++t->calls);
}

/* PCRE2 nests the optional rounds of a group, and leaves them one by one with no callout. */
static void put_callout(translator *t, uint32_t rounds)
{
    uint32_t number = rounds / JS_ROUNDS_PER_CALLOUT + 1;
    if (rounds > FREE_ROUNDS)
        abp_buffer_printf(t->out, "(?C%u)", number < LAST_CALLOUT ? number : LAST_CALLOUT);
}

static void put_count(translator *t, uint32_t least, uint32_t most, bool of_group)
{
    if (least > t->found.longest_count)
        t->found.longest_count = least;
    if (t->form == JS_WITH_OPEN_COUNTS && most != NO_END && most > least &&
        most > (of_group ? MOST_CALLS : UINT16_MAX)) {
        t->found.longest_text = most < t->found.longest_text ? most : t->found.longest_text;
        most = NO_END;
    }
    abp_buffer_printf(t->out, "{%u,", least);
    if (most != NO_END)
        abp_buffer_printf(t->out, "%u", most);
    abp_buffer_add_char(t->out, '}');
    replace(t, "?", "?");
    if (of_group && most != NO_END)
        put_callout(t, most - least);
}

/* After a brace. */
static bool read_count(translator *t, bool of_group)
{
    uint32_t least = 0;
    bool valid = read_number(t, 10, 1, SIZE_MAX, &least);
    uint32_t most = least;
    if (accept(t, ",") && !read_number(t, 10, 1, SIZE_MAX, &most))
        most = NO_END;
    if (!valid || least > most || !accept(t, "}"))
        return fail(t, "a count is {n}, {n,} or {n,m} with n at most m; escape any other {");
    t->consumes &= least > 0;
    put_count(t, least, most, of_group);
    return true;
}

static bool read_quantifier(translator *t, bool of_group)
{
    t->consumes &= !next_is_in(t, "*?");
    if (accept(t, "{"))
        return read_count(t, of_group);
    if (replace(t, "*", "*") || replace(t, "+", "+") || replace(t, "?", "?"))
        replace(t, "?", "?");
    return true;
}

/* §22.2.2.3.1: each round clears the captures in it, and an empty round is undone with its own. */
static bool read_quantified_atom(translator *t, size_t depth)
{
    bool is_group = peek(t) == '(';
    bool captures = is_group && !abp_span_starts_with(t->rest, "(?:");
    size_t groups = t->groups + captures;
    size_t backreferences = t->backreferences;
    size_t start = t->out->size;
    t->consumes = true;
    if (!read_atom(t, depth))
        return false;
    bool could_see_old = t->groups > groups || (captures && t->backreferences > backreferences);
    t->found.repeats_empty |= is_group && !t->consumes && next_is_in(t, "*+?{");
    t->found.captures_differ |= t->found.repeats_empty || (could_see_old && next_is_in(t, "*+{"));
    if (is_group && peek(t) == '{' && t->form != JS_AS_WRITTEN)
        call_group(t, start);
    return read_quantifier(t, is_group);
}

/* ECMAScript matches a lookbehind from right to left, and PCRE2 from left to right. */
static bool read_lookaround(translator *t, size_t depth, bool is_behind)
{
    size_t before = t->groups + t->backreferences;
    bool read = read_group_body(t, depth);
    t->found.captures_differ |= is_behind && t->groups + t->backreferences > before;
    t->consumes = false;
    return read;
}

static bool read_term(translator *t, size_t depth)
{
    t->consumes = false;
    if (replace(t, "^", "\\A") || replace(t, "$", "\\z") || replace(t, "\\b", "\\b") ||
        replace(t, "\\B", "\\B"))
        return true;
    if (replace(t, "(?=", "(?=") || replace(t, "(?!", "(?!"))
        return read_lookaround(t, depth, false);
    if (replace(t, "(?<=", "(?<=") || replace(t, "(?<!", "(?<!"))
        return read_lookaround(t, depth, true);
    return read_quantified_atom(t, depth);
}

static bool read_alternatives(translator *t, size_t depth)
{
    bool all_consume = true;
    for (size_t bars = 0;; bars++) {
        t->found.most_bars = bars > t->found.most_bars ? bars : t->found.most_bars;
        bool consumes = false;
        for (; t->rest.size && !next_is_in(t, "|)"); consumes |= t->consumes)
            if (!read_term(t, depth))
                return false;
        t->consumes = all_consume &= consumes;
        if (!replace(t, "|", "|"))
            return true;
    }
}

static bool read_pattern(translator *t)
{
    if (t->rest.size > LONGEST_SOURCE)
        return give_up(t, "is a pattern longer than the limit of 64 KiB");
    if (!read_alternatives(t, 0))
        return false;
    if (t->rest.size)
        return fail(t, "a ) closes nothing");
    if (abp_index_sort(&t->names) && abp_index_repeat(&t->names))
        return fail(t, "two groups have one name");
    bool dangling = t->highest_reference > t->groups;
    for (size_t i = 0; i < t->references.count; i++)
        dangling |= !abp_index_find(&t->names, t->references.entries[i].key);
    return !dangling || fail(t, "a backreference names no group");
}

js_translation js_pattern_translate(abp_buffer *out, abp_span source, js_form form)
{
    translator t = {.out = out,
                    .rest = source,
                    .form = form,
                    .found.longest_text = SIZE_MAX,
                    .called.arena = out->arena,
                    .names = abp_index_new(out->arena, 0),
                    .references = abp_index_new(out->arena, 0)};
    t.found.has_backreference = read_pattern(&t) && t.backreferences;
    if (t.calls)
        abp_buffer_printf(out, "(?(DEFINE)%s)", abp_buffer_text(&t.called));
    return t.found;
}
