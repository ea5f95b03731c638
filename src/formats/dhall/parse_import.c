/* Parsing imports: paths, URLs, environment variables and pins. */
#include "formats/dhall/syntax.h"

#include <arpa/inet.h>
#include <sys/socket.h>

/* RFC 3986's unreserved marks and sub-delims, without the three that Dhall needs: ( ) , */
#define URL_MARKS "-._~!$&'*+;="

static const struct {
    const char *prefix;
    import_scheme scheme;
} anchors[] = {
    {"../", IMPORT_PARENT},
    {"./", IMPORT_HERE},
    {"~/", IMPORT_HOME},
    {"/", IMPORT_ABSOLUTE},
};

static const struct {
    const char *name;
    import_mode mode;
} modes[] = {{"Text", AS_TEXT}, {"Location", AS_LOCATION}, {"Bytes", AS_BYTES}};

static bool is_path_character(char c)
{
    return c > ' ' && c <= '~' && !strchr("\"#(),/<>?[\\]{}", c);
}

static bool starts_component(char c)
{
    return c == '"' || is_path_character(c);
}

/* The position in `anchors` of the one that starts a path here, or -1. */
static int find_anchor(const syntax *p)
{
    for (int i = 0; i < (int)ABP_COUNT(anchors); i++)
        if (abp_span_starts_with(syntax_rest(p), anchors[i].prefix) &&
            starts_component(syntax_peek(p, strlen(anchors[i].prefix))))
            return i;
    return -1;
}

bool syntax_starts_path(const syntax *p)
{
    return abp_is_among(syntax_peek(p, 0), "./~") && find_anchor(p) >= 0;
}

static abp_span path_component(syntax *p)
{
    bool quoted = syntax_take(p, "\"");
    const char *start = p->at;
    for (char c; (c = syntax_peek(p, 0)); p->at++)
        if (quoted ? (unsigned char)c < ' ' || c == '"' || c == '/' : !is_path_character(c))
            break;
    abp_span component = abp_span_between(start, p->at);
    if (quoted && (!component.size || !syntax_take(p, "\"")))
        syntax_expected(p, "a file name and a closing `\"`");
    return component;
}

static void local(syntax *p, term *t, abp_buffer *path)
{
    int anchor = find_anchor(p);
    t->op = (uint8_t)anchors[anchor].scheme;
    p->at += strlen(anchors[anchor].prefix);
    do
        term_add_item(path, path_component(p), NULL);
    while (starts_component(syntax_peek(p, 1)) && syntax_take(p, "/"));
}

/* Letters, digits, percent escapes and `marks`. */
static abp_span url_run(syntax *p, const char *marks)
{
    for (const char *start = p->at;;) {
        char c = syntax_peek(p, 0);
        if (c == '%' && abp_hex_value(syntax_peek(p, 1)) >= 0 &&
            abp_hex_value(syntax_peek(p, 2)) >= 0)
            p->at += 3;
        else if (abp_is_alphanumeric(c) || abp_is_among(c, marks))
            p->at++;
        else
            return abp_span_between(start, p->at);
    }
}

static void address_literal(syntax *p)
{
    unsigned char address[16];
    abp_span text = url_run(p, URL_MARKS ":");
    const char *copy = abp_format(&p->d->arena, "%.*s", (int)text.size, text.data);
    size_t version = abp_to_lower(copy[0]) == 'v' ? strspn(copy + 1, "0123456789abcdefABCDEF") : 0;
    bool future = version && copy[1 + version] == '.' && copy[2 + version] && !strchr(copy, '%');
    if ((!future && inet_pton(AF_INET6, copy, address) != 1) || !syntax_take(p, "]"))
        syntax_fail(p, "this is not an IPv6 address in brackets");
}

static void domain(syntax *p)
{
    do {
        if (!abp_is_alphanumeric(syntax_peek(p, 0)))
            syntax_expected(p, "a host name");
        while (abp_is_alphanumeric(syntax_peek(p, 0)) || syntax_peek(p, 0) == '-')
            p->at++;
        while (p->at[-1] == '-')
            p->at--;
    } while (syntax_take(p, ".") && abp_is_alphanumeric(syntax_peek(p, 0)));
}

static abp_span authority(syntax *p)
{
    const char *start = p->at;
    url_run(p, URL_MARKS ":");
    if (!syntax_take(p, "@"))
        p->at = start;
    if (syntax_take(p, "["))
        address_literal(p);
    else
        domain(p);
    if (syntax_take(p, ":"))
        while (abp_is_digit(syntax_peek(p, 0)))
            p->at++;
    return abp_span_between(start, p->at);
}

static void remote(syntax *p, term *t, abp_buffer *path)
{
    t->op = syntax_take(p, "https://") ? IMPORT_HTTPS : IMPORT_HTTP;
    p->at += t->op == IMPORT_HTTP ? strlen("http://") : 0;
    term_add_item(path, authority(p), NULL);
    if (syntax_peek(p, 0) != '/')
        term_add_item(path, abp_span_of(""), NULL);
    while (syntax_take(p, "/"))
        term_add_item(path, url_run(p, URL_MARKS ":@"), NULL);
    if (syntax_take(p, "?"))
        t->text = url_run(p, URL_MARKS ":@/?");
    if (syntax_take_infix(p, "using"))
        t->a = syntax_import_expression(p);
}

static abp_span quoted_variable(syntax *p)
{
    static const char names[] = "\"\\abfnrtv";
    static const char meanings[] = "\"\\\a\b\f\n\r\t\v";
    abp_buffer name = dhall_buffer(p->d);
    do {
        bool escaped = syntax_take(p, "\\");
        char c = syntax_peek(p, 0);
        if (escaped ? !abp_is_among(c, names) : c < ' ' || c > '~' || c == '"' || c == '=')
            syntax_expected(p, "the name of an environment variable");
        abp_buffer_add(&name, escaped ? &meanings[strchr(names, c) - names] : &c, 1);
        p->at++;
    } while (!syntax_take(p, "\""));
    return dhall_finish(p->d, &name);
}

static void environment(syntax *p, term *t, abp_buffer *path)
{
    t->op = IMPORT_ENVIRONMENT;
    p->at += strlen("env:");
    const char *start = p->at;
    while (abp_is_alphanumeric(syntax_peek(p, 0)) || syntax_peek(p, 0) == '_')
        p->at++;
    bool quoted = p->at == start && syntax_take(p, "\"");
    term_add_item(path, quoted ? quoted_variable(p) : abp_span_between(start, p->at), NULL);
}

static void missing(syntax *p, term *t, abp_buffer *path)
{
    (void)path;
    t->op = IMPORT_MISSING;
    p->at += strlen("missing");
}

typedef void target_rule(syntax *p, term *t, abp_buffer *path);

/* `env: T` is a variable with a type, so an import needs the start of a name after the colon. */
static target_rule *find_target(const syntax *p)
{
    abp_span rest = syntax_rest(p);
    char after_env = syntax_peek(p, strlen("env:"));
    if (syntax_starts_path(p))
        return local;
    if (abp_span_starts_with(rest, "https://") || abp_span_starts_with(rest, "http://"))
        return remote;
    if (abp_span_starts_with(rest, "env:") &&
        (abp_is_letter(after_env) || abp_is_among(after_env, "_\"")))
        return environment;
    return abp_span_is(syntax_word(p), "missing") ? missing : NULL;
}

static const term *pin(syntax *p)
{
    const char *end = p->at;
    if (!syntax_space(p) || !syntax_take(p, "sha256:") || abp_hex_value(syntax_peek(p, 0)) < 0) {
        p->at = end;
        return NULL;
    }
    term *t = syntax_node(p, TERM_BYTES);
    t->text = syntax_hex_bytes(p);
    if (t->text.size != DHALL_PIN_SIZE)
        dhall_fail(p->d, DHALL_INVALID, t->position, "a sha256 pin has 64 hexadecimal digits");
    return t;
}

static import_mode mode(syntax *p)
{
    if (!syntax_take_infix(p, "as"))
        return AS_CODE;
    for (size_t i = 0; i < ABP_COUNT(modes); i++)
        if (syntax_take_keyword(p, modes[i].name))
            return modes[i].mode;
    syntax_expected(p, "Text, Bytes or Location");
}

term *syntax_try_import(syntax *p)
{
    target_rule *target = find_target(p);
    if (!target)
        return NULL;
    term *t = syntax_node(p, TERM_IMPORT);
    abp_buffer path = dhall_buffer(p->d);
    target(p, t, &path);
    t->b = pin(p);
    t->mode = mode(p);
    return term_take_items(p->d, t, &path);
}
