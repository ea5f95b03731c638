#include "rules/portability.h"

#include "json/scan.h"

enum { SHORTEST_BLOB = 32, KEY_LENGTH = 43, MOST_PADDING = 6, FINGERPRINT_GROUPS = 24 };

#define KELVIN_SIGN "\xE2\x84\xAA"

/* ---- Names ---- */

#define LETTER(c) ((unsigned char)(c) % 32) /* the same in either case */
#define BIT(c) (UINT32_C(1) << LETTER(c))

/*
 * By first letter, with the sets of second and of last letters, so that almost every name passes
 * after one look. No word has a k in those places: that letter has a spelling outside ASCII.
 */
static const struct {
    uint32_t seconds;
    uint32_t endings;
    const char *const *words;
} denied_names[32] = {
    [LETTER('a')] = {BIT('c') | BIT('p'), BIT('d') | BIT('y'), ABP_WORDS("account_id", "api_key")},
    [LETTER('b')] = {BIT('i'), BIT('t'), ABP_WORDS("billing_account")},
    [LETTER('c')] = {BIT('o') | BIT('r'), BIT('g') | BIT('l') | BIT('s'),
                     ABP_WORDS("connection_string", "credential", "credentials")},
    [LETTER('d')] = {BIT('a') | BIT('e') | BIT('s'), BIT('l') | BIT('n'),
                     ABP_WORDS("database_url", "decision", "dsn")},
    [LETTER('e')] = {BIT('n'), BIT('t') | BIT('e') | BIT('d'),
                     ABP_WORDS("endpoint", "engine", "engine_id")},
    [LETTER('g')] = {BIT('r'), BIT('t') | BIT('d'), ABP_WORDS("grant", "grant_id")},
    [LETTER('h')] = {BIT('r'), BIT('f'), ABP_WORDS("href")},
    [LETTER('o')] = {BIT('r'), BIT('d'), ABP_WORDS("org_id")},
    [LETTER('p')] = {BIT('a') | BIT('r'), BIT('e') | BIT('d') | BIT('y'),
                     ABP_WORDS("passphrase", "password", "primary_key", "private_key",
                               "provider_key")},
    [LETTER('r')] = {BIT('o'), BIT('d'), ABP_WORDS("row_id")},
    [LETTER('s')] = {BIT('e'), BIT('t') | BIT('s'), ABP_WORDS("secret", "secrets")},
    [LETTER('t')] = {BIT('e') | BIT('o'), BIT('d') | BIT('n'), ABP_WORDS("tenant_id", "token")},
    [LETTER('u')] = {BIT('r') | BIT('s'), BIT('i') | BIT('l') | BIT('d'),
                     ABP_WORDS("uri", "url", "user_id")},
};

/* The Kelvin sign is the one character outside ASCII whose lower case is inside it. */
static inline char take_folded(abp_span *name)
{
    char c = name->data[0];
    bool is_kelvin = c == KELVIN_SIGN[0] && abp_span_starts_with(*name, KELVIN_SIGN);
    *name = abp_span_after(*name, is_kelvin ? strlen(KELVIN_SIGN) : 1);
    return (char)(is_kelvin ? 'k' : c == '-' ? '_' : abp_to_lower(c));
}

/* A name has all of the word's underscores, or none. */
bool abp_name_spells(abp_span name, const char *word)
{
    bool kept = false;
    bool dropped = false;
    for (; *word; word++) {
        abp_span rest = name;
        bool matches = name.size && take_folded(&rest) == *word;
        if (!matches && *word != '_')
            return false;
        kept |= matches && *word == '_';
        dropped |= !matches;
        name = matches ? rest : name;
    }
    return name.size == 0 && !(kept && dropped);
}

ABP_HOT bool may_be_denied(abp_span name)
{
    return name.size > 2 &&
           denied_names[LETTER(name.data[0])].endings >> LETTER(name.data[name.size - 1]) & 1 &&
           denied_names[LETTER(name.data[0])].seconds >> LETTER(name.data[1]) & 1;
}

/* The second and third letters of a word are no underscores, though the third may be a k. */
static bool starts_like(abp_span name, const char *word)
{
    return LETTER(name.data[1]) == LETTER(word[1]) &&
           (LETTER(name.data[2]) == LETTER(word[2]) || name.data[2] == KELVIN_SIGN[0]);
}

static bool is_denied_name(abp_span name)
{
    if (!may_be_denied(name))
        return false;
    for (const char *const *word = denied_names[LETTER(name.data[0])].words; *word; word++)
        if (starts_like(name, *word) && abp_name_spells(name, *word))
            return true;
    return false;
}

const char *abp_portability_name_fault(abp_span name)
{
    return is_denied_name(name)
               ? "a member with this name usually holds a secret, an endpoint or a tenant"
               : NULL;
}

/* ---- Values ---- */

static bool is_joiner(char c)
{
    return c == '-' || c == '_';
}

static bool is_base64url_digit(char c)
{
    return abp_is_alphanumeric(c) || is_joiner(c);
}

static bool is_base64_digit(char c)
{
    return abp_is_alphanumeric(c) || c == '+' || c == '/';
}

static bool is_padding(char c)
{
    return c == '=';
}

static bool is_hex_digit(char c)
{
    return abp_hex_value(c) >= 0;
}

/* Takes the longest run of a class off the front of `text`, and returns its size. */
static size_t take_run(abp_span *text, bool (*belongs)(char))
{
    size_t run = 0;
    while (run < text->size && belongs(text->data[run]))
        run++;
    *text = abp_span_after(*text, run);
    return run;
}

static bool take_char(abp_span *text, char c)
{
    bool found = text->size && text->data[0] == c;
    *text = abp_span_after(*text, found);
    return found;
}

static bool is_identifier(abp_span text)
{
    bool lower = false;
    bool upper = false;
    bool joined = false;
    for (size_t i = 0; i < text.size; i++) {
        if (!is_base64url_digit(text.data[i]))
            return false;
        lower |= abp_is_lower(text.data[i]);
        upper |= abp_is_upper(text.data[i]);
        joined |= is_joiner(text.data[i]);
    }
    return joined && !(lower && upper);
}

static bool has_armour(abp_span text)
{
    for (abp_span_split(&text, '-'); text.data; abp_span_split(&text, '-'))
        if (abp_span_starts_with(text, "----BEGIN"))
            return true;
    return false;
}

static bool starts_authority(abp_span text)
{
    if (text.size < 3 || !abp_span_starts_with(text, "//"))
        return false;
    char c = text.data[2];
    return c != '/' && c != '?' && c != '#' && c != ' ' && (c < '\t' || c > '\r');
}

/* Looks back from the colon, and never past the one before, so the whole scan stays linear. */
static bool ends_with_scheme(abp_span text)
{
    for (size_t i = text.size; i-- > 0;) {
        char c = text.data[i];
        if (!abp_is_digit(c) && c != '+' && c != '-' && c != '.')
            return abp_is_letter(c);
    }
    return false;
}

static bool has_address(abp_span text)
{
    if (starts_authority(text))
        return true;
    for (abp_span before = abp_span_split(&text, ':'); text.data;
         before = abp_span_split(&text, ':'))
        if (starts_authority(text) && ends_with_scheme(before))
            return true;
    return false;
}

static bool is_token(abp_span text)
{
    if (!take_run(&text, is_base64url_digit) || !take_char(&text, '.'))
        return false;
    take_run(&text, is_base64url_digit);
    return take_char(&text, '.') && take_run(&text, is_base64url_digit) >= KEY_LENGTH && !text.size;
}

static bool is_base64url(abp_span text)
{
    size_t size = text.size;
    bool plain = take_run(&text, abp_is_alphanumeric) == size;
    take_run(&text, is_base64url_digit);
    return !text.size && size % 4 != 1 && size >= (plain ? SHORTEST_BLOB : KEY_LENGTH);
}

static bool is_base64(abp_span text)
{
    size_t digits = take_run(&text, is_base64_digit);
    size_t padding = take_run(&text, is_padding);
    return !text.size && padding <= MOST_PADDING &&
           digits >= (padding ? SHORTEST_BLOB : KEY_LENGTH);
}

static bool is_fingerprint(abp_span text)
{
    size_t groups = 0;
    do {
        size_t digits = take_run(&text, is_hex_digit);
        if (digits < 1 || digits > 2)
            return false;
        groups++;
    } while (take_char(&text, ':'));
    return !text.size && groups >= FINGERPRINT_GROUPS;
}

/* The first two may lie anywhere in a string. The others are all of it, and have no space. */
enum { ANYWHERE_SHAPES = 2 };

static const struct {
    bool (*matches)(abp_span text);
    const char *reason;
} shapes[] = {
    {has_address, "the string holds a network address"},
    {has_armour, "the string holds the start of a PEM key or certificate"},
    {is_base64url, "the string is a long unbroken run that could be a key or a hash"},
    {is_base64, "the string could be a key in base64"},
    {is_token, "the string has the shape of a signed token"},
    {is_fingerprint, "the string has the shape of a key fingerprint"},
};

static bool has_pair(abp_span text)
{
    return text.size && abp_scan_pair(text.data, text.data + text.size) != text.data + text.size;
}

static const char *value_fault(abp_span text, abp_strictness strictness, bool may_have_pair)
{
    bool is_unbroken = text.size >= SHORTEST_BLOB && !memchr(text.data, ' ', SHORTEST_BLOB);
    size_t end = is_unbroken ? ABP_COUNT(shapes) : ANYWHERE_SHAPES;
    for (size_t i = may_have_pair && has_pair(text) ? 0 : ANYWHERE_SHAPES; i < end; i++)
        if (shapes[i].matches(text))
            return strictness == ABP_LENIENT && is_identifier(text) ? NULL : shapes[i].reason;
    return NULL;
}

const char *abp_portability_value_fault(abp_span text, abp_strictness strictness)
{
    return value_fault(text, strictness, true);
}

ABP_APART static bool check_node(abp_pass *pass, const abp_json *node, bool has_name,
                                 abp_strictness strictness, bool may_have_pair)
{
    const char *fault = has_name ? abp_portability_name_fault(abp_json_name(node)) : NULL;
    if (!fault && node->type == ABP_JSON_STRING)
        fault = value_fault(abp_json_text(node), strictness, may_have_pair);
    return !fault || abp_deny_at(pass, ABP_FORBIDDEN_PORTABLE_VALUE, node, fault);
}

/*
 * A subtree is a run of the node array, so the scan is one loop. Canonical text escapes neither a
 * slash nor a hyphen, so one look at all of it usually leaves only the long strings to examine.
 */
bool abp_portability_check(abp_pass *pass, const abp_json *value, abp_strictness strictness)
{
    if (!abp_json_count(value))
        return !abp_json_is(value, ABP_JSON_STRING) ||
               check_node(pass, value, false, strictness, true);
    bool may_have_pair = !value->canonical || has_pair((abp_span){value->data, value->length});
    uint32_t shortest = may_have_pair ? 0 : SHORTEST_BLOB;
    for (const abp_json *node = value + 1, *end = abp_json_next(value); node != end; node++)
        if (!ABP_USUALLY(node->size < shortest && !may_be_denied(abp_json_name(node))) &&
            !check_node(pass, node, true, strictness, may_have_pair))
            return false;
    return true;
}
