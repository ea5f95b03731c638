#include "rules/portability.h"

enum { SHORTEST_BLOB = 32, KEY_LENGTH = 43, MOST_PADDING = 6, FINGERPRINT_GROUPS = 24 };

#define KELVIN_SIGN "\xE2\x84\xAA"

/* ---- Names ---- */

static const char *const denied_names[] = {
    "account_id",
    "api_key",
    "billing_account",
    "connection_string",
    "credential",
    "credentials",
    "database_url",
    "decision",
    "dsn",
    "endpoint",
    "engine",
    "engine_id",
    "grant",
    "grant_id",
    "href",
    "org_id",
    "passphrase",
    "password",
    "primary_key",
    "private_key",
    "provider_key",
    "row_id",
    "secret",
    "secrets",
    "tenant_id",
    "token",
    "uri",
    "url",
    "user_id",
};

/* The Kelvin sign is the one character outside ASCII whose lower case is inside it. */
static char take_folded(abp_span *name)
{
    bool is_kelvin = abp_span_starts_with(*name, KELVIN_SIGN);
    char c = (char)(is_kelvin ? 'k' : abp_to_lower(name->data[0]));
    *name = abp_span_after(*name, is_kelvin ? strlen(KELVIN_SIGN) : 1);
    return (char)(c == '-' ? '_' : c);
}

static bool spells(abp_span name, const char *word, bool joined)
{
    for (; *word; word++)
        if (!(joined && *word == '_') && (name.size == 0 || take_folded(&name) != *word))
            return false;
    return name.size == 0;
}

bool abp_name_spells(abp_span name, const char *word)
{
    return spells(name, word, false) || spells(name, word, true);
}

const char *abp_portability_name_fault(abp_span name)
{
    for (size_t i = 0; i < ABP_COUNT(denied_names); i++)
        if (abp_name_spells(name, denied_names[i]))
            return "a member with this name usually holds a secret, an endpoint or a tenant";
    return NULL;
}

/* ---- Values ---- */

static bool is_alphanumeric(char c)
{
    return abp_is_letter(c) || abp_is_digit(c);
}

static bool is_joiner(char c)
{
    return c == '-' || c == '_';
}

static bool is_base64url_digit(char c)
{
    return is_alphanumeric(c) || is_joiner(c);
}

static bool is_base64_digit(char c)
{
    return is_alphanumeric(c) || c == '+' || c == '/';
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
    bool plain = take_run(&text, is_alphanumeric) == size;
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

static const struct {
    size_t shortest;
    bool (*matches)(abp_span text);
    const char *reason;
} shapes[] = {
    {3, has_address, "the string holds a network address"},
    {10, has_armour, "the string holds the start of a PEM key or certificate"},
    {SHORTEST_BLOB, is_base64url,
     "the string is a long unbroken run that could be a key or a hash"},
    {SHORTEST_BLOB, is_base64, "the string could be a key in base64"},
    {KEY_LENGTH, is_token, "the string has the shape of a signed token"},
    {KEY_LENGTH, is_fingerprint, "the string has the shape of a key fingerprint"},
};

const char *abp_portability_value_fault(abp_span text, abp_strictness strictness)
{
    for (size_t i = 0; i < ABP_COUNT(shapes) && text.size >= shapes[i].shortest; i++)
        if (shapes[i].matches(text))
            return strictness == ABP_LENIENT && is_identifier(text) ? NULL : shapes[i].reason;
    return NULL;
}

/* A subtree is a run of the node array, so the scan is one loop. */
bool abp_portability_check(abp_pass *pass, const abp_json *value, abp_strictness strictness)
{
    for (const abp_json *node = value, *end = abp_json_end(value); node != end; node++) {
        const char *fault = NULL;
        if (node->name && node != value)
            fault = abp_portability_name_fault(abp_json_name(node));
        if (!fault && node->type == ABP_JSON_STRING)
            fault = abp_portability_value_fault(abp_json_text(node), strictness);
        if (fault)
            return abp_deny_at(pass, ABP_FORBIDDEN_PORTABLE_VALUE, node, fault);
    }
    return true;
}
