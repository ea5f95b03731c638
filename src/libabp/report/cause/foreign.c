/* Causes: the file is not UTF-8 JSON at all, but something that people mistake for it. */
#include "base/typed.h"
#include "report/cause/cause.h"

#define UNPACK "unpack it first, and give the JSON file that is inside"
#define FETCH_RAW "download the raw file, not the page that shows it"
#define WRONG_FILE "check the file's name: JSON is needed here"

typedef struct format {
    abp_span start;
    const char *name;
    const char *help;
} format;

static const char as_key[] = "only a public key is of use here, and it is loaded as a setting";

/* By the bytes that each format puts first. */
static const format marked[] = {
    {ABP_SPAN_INIT("\x1F\x8B"), "compressed with gzip", UNPACK},
    {ABP_SPAN_INIT("\x28\xB5\x2F\xFD"), "compressed with zstd", UNPACK},
    {ABP_SPAN_INIT("\xFD\x37zXZ"), "compressed with xz", UNPACK},
    {ABP_SPAN_INIT("BZh"), "compressed with bzip2", UNPACK},
    {ABP_SPAN_INIT("PK\x03\x04"), "a zip archive", UNPACK},
    {ABP_SPAN_INIT("%PDF-"), "a PDF document", WRONG_FILE},
    {ABP_SPAN_INIT("{\\rtf"), "rich text (RTF)", "save it as plain text"},
    {ABP_SPAN_INIT("<?xml"), "XML", WRONG_FILE},
    {ABP_SPAN_INIT("<"), "HTML, as a browser saves a page", FETCH_RAW},
    {ABP_SPAN_INIT("```"), "Markdown", "keep only what is between the ``` lines"},
    {ABP_SPAN_INIT("version https://git-lfs"), "a Git LFS pointer", "run `git lfs pull`"},
    {ABP_SPAN_INIT("-----BEGIN"), "a PEM key or certificate", as_key},
    {ABP_SPAN_INIT("ssh-"), "an OpenSSH public key", as_key},
    {ABP_SPAN_INIT("\x30\x2A\x30\x05"), "a public key in DER", as_key},
};

static const struct {
    const char *name;
    const char *starts[4];
    const char *tool;
    const char *title;
} sources[] = {
    {"Dhall", {"let ", "-- ", "{-"}, "seihou", "Seihou"},
    {"YAML", {"---", "%YAML"}, "pixiecore", "PixieCore"},
};
enum { DHALL, YAML };

static abp_span skip_space(abp_span text)
{
    while (text.size && text.data[0] && strchr(" \t\r\n", text.data[0]))
        text = abp_span_after(text, 1);
    return text;
}

static bool say_is(abp_case *c, const char *what, const char *help)
{
    c->offset = 0;
    return abp_say_of_file(c, abp_format(c->arena, "the file is %s", what), help);
}

/* The encoding may be a guess, so the advice leaves the file as it is. */
static const char *resave(abp_case *c, const char *encoding)
{
    if (c->source->role != ABP_WIRE_TEXT)
        return ABP_SAVE_AS_UTF8;
    abp_remedy(c, ABP_TO_RECODE, encoding);
    return "convert a copy of it back to UTF-8";
}

/* A map whose first key is text, or the tag that marks CBOR (RFC 8949 §3.1, §3.4.6). */
static bool is_cbor(abp_span text)
{
    const unsigned char *b = (const unsigned char *)text.data;
    return abp_span_starts_with(text, "\xD9\xD9\xF7") ||
           (text.size > 2 && b[0] > 0xA0 && b[0] <= 0xB7 && b[1] >> 5 == 3);
}

static size_t name_size(abp_span text)
{
    size_t size = 0;
    while (size < text.size && (abp_is_lower(text.data[size]) || text.data[size] == '_'))
        size++;
    return size;
}

/* It starts as "{ name = ...". */
static bool is_dhall_record(abp_span text)
{
    text = abp_span_take(&text, abp_span_of("{")) ? skip_space(text) : ABP_NO_SPAN;
    return name_size(text) &&
           abp_span_starts_with(skip_space(abp_span_after(text, name_size(text))), "=");
}

/* A first line of substance that reads "name: ...". */
static bool is_yaml(abp_span text)
{
    while (abp_span_starts_with(text, "#")) {
        abp_span_split(&text, '\n');
        text = skip_space(text);
    }
    size_t size = name_size(text);
    return size && size + 1 < text.size && text.data[size] == ':' &&
           skip_space(abp_span_after(text, size + 1)).size < text.size - size - 1;
}

static bool say_source(abp_case *c, size_t i)
{
    const char *what = abp_format(c->arena, "%s, not JSON", sources[i].name);
    if (c->source->role == ABP_SETTING_TEXT)
        return say_is(c, what, "write it as JSON");
    return say_is(c, what,
                  abp_format(c->arena,
                             "a %s blueprint is a source, from which a draft can be started",
                             sources[i].title)) &&
           abp_remedy(c, ABP_TO_READ_AS_SOURCE, sources[i].tool);
}

static bool find_source(abp_case *c, abp_span text)
{
    for (size_t i = 0; i < ABP_COUNT(sources); i++)
        for (const char *const *start = sources[i].starts; *start; start++)
            if (abp_span_starts_with(text, *start))
                return say_source(c, i);
    return is_dhall_record(text) ? say_source(c, DHALL) : is_yaml(text) && say_source(c, YAML);
}

static bool find_encoding(abp_case *c, abp_span text)
{
    if (is_cbor(text) && c->source->role != ABP_SETTING_TEXT)
        return say_is(c, "CBOR, not JSON", "read it as CBOR") &&
               abp_remedy(c, ABP_TO_READ_AS, "cbor");
    bool starts_as_json = text.data[0] == '{' || text.data[0] == '[';
    bool is_bad_utf8 = c->denial->code == ABP_INVALID_ENCODING;
    bool has_nul = memchr(text.data, '\0', text.size) != NULL;
    if (starts_as_json ? is_bad_utf8 && has_nul : is_bad_utf8 || has_nul)
        return say_is(c, "binary data, not text", WRONG_FILE);
    if (!is_bad_utf8)
        return false;
    if (c->source->text.size - c->offset < ABP_UTF8_MAX && !abp_span_ends_with(text, "}"))
        return abp_say(c, "the file ends in the middle of a character",
                       "it was cut short; copy or download it again");
    return abp_say(c, "this byte is not UTF-8; the file may be in Latin-1 or Windows-1252",
                   resave(c, "WINDOWS-1252"));
}

bool abp_cause_foreign(abp_case *c)
{
    abp_code code = c->denial->code;
    if (c->root ||
        (code != ABP_INVALID_SYNTAX && code != ABP_INVALID_ENCODING && code != ABP_TRAILING_BYTES))
        return false;
    abp_typed typed = abp_typed_text(c->source->text);
    abp_span text = skip_space(typed.text);
    if (!text.size)
        return say_is(c, typed.text.size ? "empty but for white space" : "empty",
                      "check the download or the command that was to write it; `>` empties a file "
                      "before the command reads it");
    if (typed.wide)
        return say_is(c, abp_format(c->arena, "in %s, not UTF-8", typed.wide),
                      resave(c, typed.wide));
    for (size_t i = 0; i < ABP_COUNT(marked); i++)
        if (abp_span_take(&text, marked[i].start))
            return say_is(c, marked[i].name, marked[i].help) &&
                   (marked[i].help != as_key || abp_remedy(c, ABP_TO_GIVE_AS, "keys"));
    return find_encoding(c, text) || find_source(c, text);
}
