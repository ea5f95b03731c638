#include "report/page/phrase.h"

#include "base/safe.h"
#include "base/utf8.h"
#include "grammar/names.h"
#include "rules/keyword.h"
#include "json/canonical.h"
#include "json/edit.h"

#include <inttypes.h>

enum { LONGEST = 160, LEAD_IN = 40, MILLION = 1000000, SECOND = 1000 };

static size_t character_start(abp_span text, size_t offset)
{
    while (offset < text.size && (text.data[offset] & 0xC0) == 0x80)
        offset--;
    return offset;
}

/* At most LONGEST bytes of `text` from about `start`. `size` is what to call the whole. */
static const char *excerpt(abp_arena *arena, abp_span text, size_t start, size_t size)
{
    if (text.size <= LONGEST)
        return abp_safe(arena, text);
    abp_span part = abp_span_after(text, character_start(text, start));
    bool goes_on = part.size > LONGEST;
    if (goes_on)
        part.size = character_start(part, LONGEST);
    return abp_format(arena, "%s%s%s (%s bytes)", part.data == text.data ? "" : "...",
                      abp_safe(arena, part), goes_on ? "..." : "",
                      abp_phrase_count(arena, (int64_t)size));
}

static bool is_bare(abp_span name)
{
    for (size_t i = 0; i < name.size; i++) {
        char c = name.data[i];
        if (!abp_is_letter(c) && !abp_is_digit(c) && !(c && strchr("._-/:", c)))
            return false;
    }
    return name.size > 0;
}

const char *abp_phrase_name(abp_arena *arena, abp_span name)
{
    return excerpt(arena, is_bare(name) ? name : abp_json_quote(arena, name), 0, name.size);
}

const char *abp_phrase_step(abp_arena *arena, abp_span name)
{
    bool is_plain = is_bare(name) && !memchr(name.data, '.', name.size);
    return excerpt(arena, is_plain ? name : abp_json_quote(arena, name), 0, name.size);
}

const char *abp_phrase_prose(abp_arena *arena, abp_span text, size_t most)
{
    abp_buffer out = {.arena = arena};
    text = abp_utf8_trim(text, abp_is_white_space);
    for (size_t count = 0; text.size && count < most; count++) {
        uint32_t code_point;
        abp_span rest = abp_utf8_skip(text, abp_is_white_space);
        abp_span character = {text.data, abp_utf8_decode(text, &code_point)};
        abp_add_safe(&out, rest.size < text.size ? abp_span_of(" ") : character);
        text = rest.size < text.size ? rest : abp_span_after(text, character.size);
    }
    abp_buffer_add_text(&out, text.size ? "..." : "");
    return out.size ? abp_buffer_text(&out) : NULL;
}

const char *abp_phrase_value(abp_arena *arena, const abp_json *value)
{
    return abp_json_is(value, ABP_JSON_STRING) ? abp_phrase_name(arena, abp_json_text(value))
                                               : abp_phrase_json(arena, value, NULL);
}

void abp_phrase_add_member(abp_buffer *out, const abp_json *member)
{
    abp_buffer_printf(out, "%s%s=%s", out->size ? " " : "",
                      abp_phrase_name(out->arena, abp_json_name(member)),
                      abp_phrase_value(out->arena, member));
}

const char *abp_phrase_json(abp_arena *arena, const abp_json *value, const abp_json *other)
{
    abp_span text = abp_json_canonical(arena, value);
    abp_span rival = other ? abp_json_canonical(arena, other) : ABP_NO_SPAN;
    size_t shared = 0;
    while (shared < text.size && shared < rival.size && text.data[shared] == rival.data[shared])
        shared++;
    return excerpt(arena, text, shared > LONGEST - LEAD_IN ? shared - LEAD_IN : 0, text.size);
}

const char *abp_phrase_word(abp_arena *arena, abp_span word)
{
    abp_buffer out = {.arena = arena};
    while (word.data) {
        abp_buffer_add_span(&out, abp_span_split(&word, '_'));
        abp_buffer_add_text(&out, word.data ? " " : "");
    }
    return abp_buffer_text(&out);
}

const char *abp_phrase_types(abp_arena *arena, unsigned types, const char *const *words)
{
    abp_buffer out = {.arena = arena};
    types &= types & ABP_TYPE(NUMBER) ? ~ABP_INTEGERS : ABP_ANY_TYPE;
    for (size_t type = ABP_TYPE_INTEGER + 1; type-- > 0;)
        if (types >> type & 1)
            abp_buffer_printf(&out, "%s%s", out.size ? " or " : "", words[type]);
    return abp_buffer_text(&out);
}

const char *abp_phrase_count(abp_arena *arena, int64_t count)
{
    if (count < 0)
        return abp_format(arena, "-%s", abp_phrase_count(arena, -count));
    return count < 1000 ? abp_format(arena, "%" PRId64, count)
                        : abp_format(arena, "%s,%03" PRId64, abp_phrase_count(arena, count / 1000),
                                     count % 1000);
}

const char *abp_phrase_counted(abp_arena *arena, size_t count, const char *noun)
{
    return abp_format(arena, "%s %s%s", abp_phrase_count(arena, (int64_t)count), noun,
                      count == 1 ? "" : "s");
}

/* `amount` in units of `scale`, a power of ten, with at least `places` decimals. */
static const char *decimal(abp_arena *arena, int64_t amount, int64_t scale, int places)
{
    abp_buffer out = {.arena = arena};
    abp_buffer_add_text(&out, abp_phrase_count(arena, amount / scale));
    for (int place = 0; amount % scale || place < places; place++) {
        amount %= scale;
        scale /= 10;
        abp_buffer_printf(&out, "%s%" PRId64, place ? "" : ".", amount / scale);
    }
    return abp_buffer_text(&out);
}

static const char *duration(abp_arena *arena, int64_t milliseconds)
{
    static const struct {
        int64_t size;
        const char *symbol;
    } units[] = {{86400000, "d"}, {3600000, "h"}, {60000, "min"}};
    abp_buffer out = {.arena = arena};
    for (size_t i = 0; i < ABP_COUNT(units); i++) {
        if (milliseconds >= units[i].size)
            abp_buffer_printf(&out, "%s%s %s", out.size ? " " : "",
                              abp_phrase_count(arena, milliseconds / units[i].size),
                              units[i].symbol);
        milliseconds %= units[i].size;
    }
    if (milliseconds)
        abp_buffer_printf(&out, "%s%s s", out.size ? " " : "",
                          decimal(arena, milliseconds, SECOND, 0));
    return abp_buffer_text(&out);
}

const char *abp_phrase_cost(abp_arena *arena, int64_t millionths, abp_span currency)
{
    return abp_format(arena, "%s %s", decimal(arena, millionths, MILLION, 2),
                      abp_phrase_name(arena, currency));
}

const char *abp_phrase_ceiling(abp_arena *arena, const abp_json *ceiling)
{
    abp_span name = abp_json_name(ceiling);
    if (abp_span_is(name, ABP_M_MAX_ELAPSED_MS))
        return duration(arena, abp_json_integer(ceiling));
    if (!abp_span_is(name, ABP_M_MAX_COST))
        return abp_phrase_count(arena, abp_json_integer(ceiling));
    return abp_phrase_cost(arena, abp_json_integer(abp_json_get(ceiling, ABP_M_AMOUNT)),
                           abp_json_text(abp_json_get(ceiling, ABP_M_CURRENCY)));
}
