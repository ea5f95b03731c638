/* The types of variables, and the values that each makes of text. */
#include "formats/seihou/text.h"
#include "formats/seihou/token.h"

#include <inttypes.h>

bool seihou_read_type(abp_span text, seihou_type *type)
{
    static const char *const names[] = {"text", "bool", "int", "choice", "list text", NULL};
    int found = seihou_find_word(text, names);
    *type = found < 0 ? SEIHOU_OTHER_LIST : (seihou_type)found;
    return found >= 0 || starts_with_word(text, "list ");
}

const char *seihou_type_takes(seihou_type type)
{
    static const char *const texts[] = {
        [SEIHOU_TEXT] = "text takes anything",
        [SEIHOU_BOOL] = "a bool takes true, yes, 1, false, no or 0",
        [SEIHOU_INT] = "an int takes a whole number",
        [SEIHOU_CHOICE] = "a choice has no options, so it takes only its default",
        [SEIHOU_TEXT_LIST] = "a list of text takes anything",
        [SEIHOU_OTHER_LIST] = "Seihou can fill no list but a `list text`",
    };
    return texts[type];
}

/* As Haskell's `read` gives an Int. */
static abp_span coerce_int(abp_arena *arena, abp_span text)
{
    abp_span rest = seihou_trim(text);
    size_t open = 0;
    while (take(&rest, "("))
        open++;
    bool negative = take(&rest, "-");
    int base = starts_with_word(rest, "0x") ? 16 : starts_with_word(rest, "0o") ? 8 : 10;
    rest = abp_span_after(rest, base == 10 ? 0 : 2);
    uint64_t value = 0;
    size_t size = 0;
    for (int digit;
         size < rest.size && (digit = abp_hex_value(rest.data[size])) >= 0 && digit < base; size++)
        value = value * (uint64_t)base + (uint64_t)digit;
    take_run(&rest, size);
    while (open && take(&rest, ")"))
        open--;
    if (!size || open || rest.size)
        return ABP_NO_SPAN;
    return abp_span_of(abp_format(arena, "%" PRId64, (int64_t)(negative ? 0 - value : value)));
}

static abp_span coerce_list(abp_arena *arena, abp_span text)
{
    abp_buffer out = {.arena = arena};
    while (text.data) {
        abp_buffer_add_span(&out, seihou_trim(abp_span_split(&text, ',')));
        abp_buffer_add_text(&out, text.data ? "," : "");
    }
    return abp_buffer_span(&out);
}

abp_span seihou_coerce(abp_arena *arena, seihou_type type, abp_span text)
{
    static const char *const booleans[] = {"false", "true", "no", "yes", "0", "1", NULL};
    if (type == SEIHOU_BOOL) {
        int found = seihou_find_word(seihou_trim(text), booleans);
        return found < 0 ? ABP_NO_SPAN : abp_span_of(booleans[found % 2]);
    }
    if (type == SEIHOU_INT)
        return coerce_int(arena, text);
    if (type == SEIHOU_TEXT_LIST)
        return coerce_list(arena, text);
    return type == SEIHOU_OTHER_LIST ? ABP_NO_SPAN : text;
}
