#include "formats/yaml/scalar.h"

#include "formats/yaml/lines.h"
#include "formats/yaml/yaml.h"
#include "json/number.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

/* No number writer uses a capital E, so no finite scalar is spelt like these. */
#define INFINITY_STAND_IN "1.79769313486231570E+308"
#define NAN_STAND_IN "0.00000000000000000E+308"
#define TIMESTAMP_MEMBER "tag:yaml.org,2002:timestamp"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

static const struct word {
    const char *spellings; /* separated by spaces */
    bool only_1_1;
    yaml_type type;
    const char *key;
    const char *json;
} words[] = {
    {" ~ null Null NULL", false, YAML_NULL, "", "null"},
    {"true True TRUE", false, YAML_BOOLEAN, "true", "true"},
    {"false False FALSE", false, YAML_BOOLEAN, "false", "false"},
    {".inf .Inf .INF +.inf +.Inf +.INF", false, YAML_FLOAT, "Infinity", INFINITY_STAND_IN},
    {"-.inf -.Inf -.INF", false, YAML_FLOAT, "-Infinity", "-" INFINITY_STAND_IN},
    {".nan .NaN .NAN", false, YAML_FLOAT, "NaN", NAN_STAND_IN},
    {"y Y yes Yes YES on On ON", true, YAML_BOOLEAN, "true", "true"},
    {"n N no No NO off Off OFF", true, YAML_BOOLEAN, "false", "false"},
    {"<<", true, YAML_MERGE, "<<", "\"<<\""},
};

/* Whole numbers with a prefix. Only YAML 1.1 lets them have a sign. */
static const struct radix {
    const char *prefix;
    const char *digits;
    int base;
    bool version_1_1;
} radixes[] = {
    {"0o", "01234567", 8, false}, {"0x", HEX_DIGITS, 16, false},    {"0b", "01_", 2, true},
    {"0", "01234567_", 8, true},  {"0x", HEX_DIGITS "_", 16, true},
};

/* Takes at most `most` characters of `set` off the start of `rest`. */
static abp_span take(abp_span *rest, const char *set, size_t most)
{
    abp_span taken = {rest->data, rest->size < most ? rest->size : most};
    taken.size = yaml_run_of(taken, set);
    *rest = abp_span_after(*rest, taken.size);
    return taken;
}

static bool take_one(abp_span *rest, const char *set)
{
    return take(rest, set, 1).size == 1;
}

static double value_of(abp_span digits, int base)
{
    long double value = 0;
    for (size_t i = 0; i < digits.size && !isinf(value); i++)
        if (digits.data[i] != '_')
            value = value * base + abp_hex_value(digits.data[i]);
    return (double)value;
}

static double decimal_value(abp_arena *arena, abp_span text)
{
    abp_buffer digits = {.arena = arena};
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] != '_')
            abp_buffer_add_char(&digits, text.data[i]);
    return strtod(abp_buffer_text(&digits), NULL);
}

/* YAML 1.1's base 60, as in 1:30:15.5; `rest` is what follows the first colon. */
static yaml_type read_sexagesimal(abp_arena *arena, abp_span rest, double *value)
{
    do {
        abp_span part = take(&rest, DIGITS, 2);
        if (part.size == 0 || value_of(part, 10) >= 60)
            return YAML_STRING;
        *value = *value * 60 + value_of(part, 10);
    } while (take_one(&rest, ":"));
    *value += decimal_value(arena, rest);
    bool fraction = take_one(&rest, ".");
    take(&rest, DIGITS "_", fraction ? SIZE_MAX : 0);
    return rest.size ? YAML_STRING : fraction ? YAML_FLOAT : YAML_INTEGER;
}

static yaml_type read_decimal(abp_arena *arena, abp_span text, bool version_1_1, double *value)
{
    const char *set = version_1_1 ? DIGITS "_" : DIGITS;
    abp_span rest = text;
    abp_span whole = take(&rest, set, abp_span_starts_with(text, "_") ? 0 : SIZE_MAX);
    if (version_1_1 && whole.size && take_one(&rest, ":")) {
        *value = value_of(whole, 10);
        return read_sexagesimal(arena, rest, value);
    }
    bool point = take_one(&rest, ".");
    size_t digits = whole.size + (point ? take(&rest, set, SIZE_MAX).size : 0);
    bool exponent = take_one(&rest, "eE");
    if (exponent)
        take_one(&rest, "+-");
    if (!digits || (exponent && !take(&rest, DIGITS, SIZE_MAX).size) || rest.size)
        return YAML_STRING;
    *value = decimal_value(arena, text);
    return point || exponent ? YAML_FLOAT : YAML_INTEGER;
}

static yaml_type read_magnitude(abp_arena *arena, abp_span text, bool has_sign, bool version_1_1,
                                double *value)
{
    for (const struct radix *radix = radixes; radix < radixes + ABP_COUNT(radixes); radix++) {
        if (radix->version_1_1 != version_1_1 || (has_sign && !version_1_1) ||
            !abp_span_starts_with(text, radix->prefix))
            continue;
        abp_span rest = abp_span_after(text, strlen(radix->prefix));
        abp_span digits = take(&rest, radix->digits, SIZE_MAX);
        if (digits.size && !rest.size) {
            *value = value_of(digits, radix->base);
            return YAML_INTEGER;
        }
    }
    return read_decimal(arena, text, version_1_1, value);
}

static bool take_field(abp_span *rest, const char *separators, int *field)
{
    if (!take_one(rest, separators))
        return false;
    abp_span digits = take(rest, DIGITS, 2);
    *field = (int)value_of(digits, 10);
    return digits.size > 0;
}

/* The time of day and zone that may follow a date, as milliseconds from midnight UTC. */
static bool read_time(abp_span rest, int64_t *milliseconds)
{
    int hour = 0;
    int minute = 0;
    int second = 0;
    while (rest.size > 1 && strchr(" \t", rest.data[0]) && strchr(" \t", rest.data[1]))
        rest = abp_span_after(rest, 1);
    if (!take_field(&rest, "Tt \t", &hour) || !take_field(&rest, ":", &minute) ||
        !take_field(&rest, ":", &second))
        return false;
    abp_span fraction = take(&rest, DIGITS, take_one(&rest, ".") ? SIZE_MAX : 0);
    *milliseconds = ((hour * 60 + minute) * 60 + second) * INT64_C(1000);
    for (int64_t unit = 100; unit && fraction.size; unit /= 10)
        *milliseconds += unit * (int64_t)value_of(take(&fraction, DIGITS, 1), 10);
    take(&rest, " \t", SIZE_MAX);
    int64_t sign = abp_span_starts_with(rest, "-") ? -1 : 1;
    hour = minute = 0;
    if (!take_one(&rest, "Z") && take_field(&rest, "+-", &hour))
        take_field(&rest, ":", &minute);
    *milliseconds -= sign * (hour * 60 + minute) * 60000;
    return rest.size == 0;
}

/* Days from 1970-01-01, counting years from March so that the leap day comes last. */
static int64_t days_to(int64_t year, int64_t month, int64_t day)
{
    int64_t months = (year + 400) * 12 + month - 3;
    int64_t years = months / 12;
    return years * 365 + years / 4 - years / 100 + years / 400 + (153 * (months % 12) + 2) / 5 +
           day - 865566;
}

static yaml_scalar resolve_timestamp(abp_arena *arena, abp_span text)
{
    abp_span rest = text;
    abp_span year = take(&rest, DIGITS, 4);
    int month = 0;
    int day = 0;
    int64_t time = 0;
    if (year.size != 4 || !take_field(&rest, "-", &month) || !take_field(&rest, "-", &day) ||
        (rest.size && !read_time(rest, &time)))
        return (yaml_scalar){YAML_STRING, text, ABP_NO_SPAN};
    int fraction = (int)((time % 1000 + 1000) % 1000);
    time_t seconds = days_to((int64_t)value_of(year, 10), month, day) * 86400;
    seconds += (time - fraction) / 1000;
    struct tm utc = {0};
    gmtime_r(&seconds, &utc);
    const char *json =
        abp_format(arena, "{\"" TIMESTAMP_MEMBER "\":\"%04d-%02d-%02dT%02d:%02d:%02d.%03dZ\"}",
                   utc.tm_year + 1900, utc.tm_mon + 1, utc.tm_mday, utc.tm_hour, utc.tm_min,
                   utc.tm_sec, fraction);
    return (yaml_scalar){YAML_TIMESTAMP, text, abp_span_of(json)};
}

static bool is_spelt(const struct word *word, abp_span text)
{
    for (abp_span rest = abp_span_of(word->spellings); rest.data;)
        if (abp_span_equal(abp_span_split(&rest, ' '), text))
            return true;
    return false;
}

yaml_scalar yaml_resolve(abp_arena *arena, abp_span text, bool version_1_1)
{
    for (size_t i = 0; text.size <= strlen("false") && i < ABP_COUNT(words); i++)
        if ((version_1_1 || !words[i].only_1_1) && is_spelt(&words[i], text))
            return (yaml_scalar){words[i].type, abp_span_of(words[i].key),
                                 abp_span_of(words[i].json)};
    abp_span rest = text;
    bool has_sign = take_one(&rest, "+-");
    bool negative = has_sign && text.data[0] == '-';
    double value = 0;
    yaml_type type = read_magnitude(arena, rest, has_sign, version_1_1, &value);
    if (type == YAML_STRING)
        return version_1_1 ? resolve_timestamp(arena, text)
                           : (yaml_scalar){YAML_STRING, text, ABP_NO_SPAN};
    if (isinf(value))
        return yaml_resolve(arena, abp_span_of(negative ? "-.inf" : ".inf"), false);
    char digits[ABP_NUMBER_SIZE];
    abp_span json = abp_arena_copy(arena, abp_number_write(negative ? -value : value, digits));
    return (yaml_scalar){type, json, json};
}

bool yaml_is_finite_number(const abp_json *value)
{
    if (!abp_json_is(value, ABP_JSON_NUMBER))
        return false;
    abp_span lexeme = {value->data, value->length};
    return !abp_span_ends_with(lexeme, INFINITY_STAND_IN) && !abp_span_is(lexeme, NAN_STAND_IN);
}

abp_span yaml_timestamp(const abp_json *value)
{
    return abp_json_text(abp_json_count(value) == 1 ? abp_json_get(value, TIMESTAMP_MEMBER) : NULL);
}
