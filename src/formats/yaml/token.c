#include "formats/yaml/token.h"

#include "formats/yaml/lines.h"

#define BLANKS " \t\n"
#define BRACKETS "[]{},"

static abp_span rest_at(const yaml_scanner *s, size_t at)
{
    return abp_span_after(s->text, at < s->text.size ? at : s->text.size);
}

static char char_at(const yaml_scanner *s, size_t at)
{
    return (char)(at < s->text.size ? s->text.data[at] : '\n');
}

static size_t next_of(const yaml_scanner *s, size_t at, const char *set)
{
    while (at < s->text.size && !abp_is_among(s->text.data[at], set))
        at++;
    return at;
}

static size_t after_blanks(const yaml_scanner *s, size_t at)
{
    return at + yaml_run_of(rest_at(s, at), BLANKS);
}

static const char *separators(const yaml_scanner *s)
{
    return s->depth ? BLANKS BRACKETS : BLANKS;
}

static bool is_marker(const yaml_scanner *s, size_t at)
{
    abp_span rest = rest_at(s, at);
    return (at == 0 || char_at(s, at - 1) == '\n') &&
           (abp_span_starts_with(rest, "---") || abp_span_starts_with(rest, "...")) &&
           abp_is_among(char_at(s, at + 3), BLANKS);
}

/* YAML 1.2 §7.3.1 and §7.3.2. Two single quotes in a row stand for one. */
static size_t quoted_end(const yaml_scanner *s, size_t at)
{
    char quote = char_at(s, at++);
    for (; at < s->text.size; at++) {
        if (abp_span_starts_with(rest_at(s, at), quote == '"' ? "\\" : "''"))
            at++;
        else if (char_at(s, at) == quote)
            return at + 1;
    }
    return s->text.size;
}

/* §8.1.1.1 */
static size_t block_end(const yaml_scanner *s, size_t at)
{
    size_t digit = at + 1 + yaml_run_of(rest_at(s, at + 1), "+-");
    bool is_set = abp_is_digit(char_at(s, digit));
    size_t indent = s->margin;
    if (is_set)
        indent += (size_t)(char_at(s, digit) - '0') - (s->margin > 0);
    for (at = next_of(s, at, "\n"); at < s->text.size; at = next_of(s, at + 1, "\n")) {
        size_t spaces = yaml_run_of(rest_at(s, at + 1), " ");
        if (char_at(s, at + 1 + spaces) == '\n')
            continue;
        if (spaces < indent || is_marker(s, at + 1))
            break;
        indent = is_set ? indent : spaces;
        is_set = true;
    }
    return at;
}

/* Whether a plain scalar goes on at `next`, after the white space from `at`. */
static bool goes_on(const yaml_scanner *s, size_t at, size_t next)
{
    size_t line = next;
    while (line > at && char_at(s, line - 1) != '\n')
        line--;
    return next < s->text.size && char_at(s, next) != '#' && !is_marker(s, next) &&
           (s->depth || line == at || yaml_run_of(rest_at(s, line), " ") >= s->margin);
}

/* §7.3.3 */
static size_t plain_end(const yaml_scanner *s, size_t at)
{
    size_t end = at + 1;
    for (at = end; at < s->text.size; end = ++at) {
        size_t next = after_blanks(s, at);
        if (next > at && !goes_on(s, at, next))
            break;
        at = next;
        if (abp_is_among(char_at(s, at + (char_at(s, at) == ':')), separators(s)))
            break;
    }
    return end;
}

static yaml_token_kind kind_at(const yaml_scanner *s, size_t at)
{
    static const struct {
        const char *starts;
        yaml_token_kind kind;
        bool stands_alone;
    } kinds[] = {
        {"[{", YAML_TOKEN_OPEN, false},     {"]}", YAML_TOKEN_CLOSE, false},
        {",", YAML_TOKEN_COMMA, false},     {"\"'", YAML_TOKEN_QUOTED, false},
        {"&!", YAML_TOKEN_PROPERTY, false}, {"*", YAML_TOKEN_ALIAS, false},
        {"-", YAML_TOKEN_ENTRY, true},      {"?", YAML_TOKEN_KEY, true},
        {":", YAML_TOKEN_VALUE, true},
    };
    char c = char_at(s, at);
    if (is_marker(s, at))
        return YAML_TOKEN_MARKER;
    if (c == '%' && at == s->line)
        return YAML_TOKEN_DIRECTIVE;
    if (c == ':' && s->depth && (s->latest == YAML_TOKEN_QUOTED || s->latest == YAML_TOKEN_CLOSE))
        return YAML_TOKEN_VALUE;
    for (size_t i = 0; i < ABP_COUNT(kinds); i++)
        if (abp_is_among(c, kinds[i].starts) &&
            (!kinds[i].stands_alone || abp_is_among(char_at(s, at + 1), separators(s))))
            return kinds[i].kind;
    return !s->depth && abp_is_among(c, "|>") ? YAML_TOKEN_BLOCK : YAML_TOKEN_PLAIN;
}

static size_t end_of(const yaml_scanner *s, yaml_token_kind kind, size_t at)
{
    switch (kind) {
    case YAML_TOKEN_PLAIN:
        return plain_end(s, at);
    case YAML_TOKEN_QUOTED:
        return quoted_end(s, at);
    case YAML_TOKEN_BLOCK:
        return block_end(s, at);
    case YAML_TOKEN_ALIAS:
    case YAML_TOKEN_PROPERTY:
        return next_of(s, at,
                       abp_span_starts_with(rest_at(s, at), "!<") ? BLANKS : BLANKS BRACKETS);
    case YAML_TOKEN_MARKER:
        return next_of(s, at, BLANKS);
    case YAML_TOKEN_DIRECTIVE:
        return next_of(s, at, "\n");
    default:
        return at + 1;
    }
}

static void move_to(yaml_scanner *s, size_t to)
{
    for (; s->at < to; s->at++)
        if (s->text.data[s->at] == '\n')
            s->line = s->at + 1;
}

static void follow_indentation(yaml_scanner *s, yaml_token token)
{
    if (token.starts_line || s->latest >= YAML_TOKEN_ENTRY)
        s->key_column = token.offset - s->line;
    if (token.kind >= YAML_TOKEN_ENTRY)
        s->margin = token.kind == YAML_TOKEN_MARKER ? 0 : s->key_column + 1;
}

yaml_token yaml_scan(yaml_scanner *s)
{
    size_t line = s->line;
    size_t at = after_blanks(s, s->at);
    while (char_at(s, at) == '#')
        at = after_blanks(s, next_of(s, at, "\n"));
    move_to(s, at);
    if (at == s->text.size)
        return (yaml_token){YAML_TOKEN_END, at, true, s->margin > 0};
    yaml_token token = {.kind = kind_at(s, at),
                        .offset = at,
                        .starts_line = s->line != line || s->latest == YAML_TOKEN_END};
    token.is_outdented = token.starts_line && !s->depth && at - s->line < s->margin;
    if (!s->depth)
        follow_indentation(s, token);
    move_to(s, end_of(s, token.kind, at));
    s->depth += token.kind == YAML_TOKEN_OPEN;
    s->depth -= token.kind == YAML_TOKEN_CLOSE && s->depth;
    s->latest = token.kind;
    return token;
}
