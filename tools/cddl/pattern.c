/*
 * .regexp, for patterns that need no backtracking: a row of ASCII characters and [classes], each
 * once, {n} times or any number of times (*), where a repeated one shares nothing with the next.
 */
#include "model.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct atom {
    uint64_t set[2];
    unsigned long least;
    unsigned long most;
} atom;

static void require(const type *owner, bool holds)
{
    if (!holds)
        fail(owner->file, owner->line, "unsupported pattern", owner->pattern.chars);
}

static void add_range(atom *part, char low, char high)
{
    for (int c = (unsigned char)low; c <= high; c++)
        part->set[c / 64] |= UINT64_C(1) << c % 64;
}

static const char *read_class(const type *owner, const char *at, atom *part)
{
    if (*at != '[') {
        require(owner, !strchr(".?*+|(){}]", *at));
        add_range(part, *at, *at);
        return at + 1;
    }
    require(owner, at[1] != '^' && at[1] != ']');
    for (at++; *at != ']';) {
        require(owner, *at && *at != '[');
        bool is_range = at[1] == '-' && at[2] && at[2] != ']';
        add_range(part, at[0], at[is_range ? 2 : 0]);
        at += is_range ? 3 : 1;
    }
    return at + 1;
}

static const char *read_count(const type *owner, const char *at, atom *part)
{
    part->least = *at != '*';
    part->most = *at == '*' ? UINT32_MAX : 1;
    if (*at != '{')
        return at + (*at == '*');
    char *end;
    part->least = part->most = strtoul(at + 1, &end, 10);
    require(owner, *end == '}' && part->most > 0);
    return end + 1;
}

static void emit_atom(FILE *out, const atom *part)
{
    fputs("{{", out);
    for (int c = 0; c < 128; c++)
        fputs(part->set[c / 64] >> c % 64 & 1 ? "1," : "0,", out);
    fprintf(out, "}, %lu, %lu}, ", part->least, part->most);
}

void emit_pattern(FILE *out, const type *owner)
{
    atom open = {{0, 0}, 0, 0}; /* what a greedy match could still be taking */
    fputs("{", out);
    for (const char *at = owner->pattern.chars; *at;) {
        atom part = {{0, 0}, 0, 0};
        at = read_count(owner, read_class(owner, at, &part), &part);
        for (int i = 0; i < 2; i++) {
            require(owner, !(open.set[i] & part.set[i]));
            open.set[i] = part.least ? 0 : open.set[i] | part.set[i];
        }
        emit_atom(out, &part);
    }
    fputs("{{0}, 0, 0}}", out);
}
