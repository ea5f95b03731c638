#include "keys/armour.h"

#include "base/base64url.h"

#include <sodium.h>

#define DASHES "-----"
#define BEGIN DASHES "BEGIN "

bool abp_pem_next(abp_span *text, abp_pem_block *block)
{
    abp_span rest = abp_span_from(*text, BEGIN);
    if (!rest.data)
        return false;
    rest = abp_span_after(rest, strlen(BEGIN));
    abp_span body = abp_span_from(rest, DASHES);
    if (!body.data) {
        *block = (abp_pem_block){rest, ABP_NO_SPAN};
        *text = ABP_NO_SPAN;
        return true;
    }
    *block = (abp_pem_block){abp_span_between(rest.data, body.data), ABP_NO_SPAN};
    body = abp_span_after(body, strlen(DASHES));
    *text = abp_span_from(body, DASHES);
    if (abp_span_starts_with(*text, DASHES "END "))
        block->body = abp_span_between(body.data, text->data);
    return true;
}

static size_t gather_digits(abp_span text, char *digits)
{
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        bool is_escaped = i > 0 && text.data[i - 1] == '\\';
        if (abp_is_among(c, " \t\r\n\\=") || (is_escaped && abp_is_among(c, "nr")))
            continue;
        digits[count++] = (char)(c == '+' ? '-' : c == '/' ? '_' : c);
    }
    return count;
}

abp_span abp_armour_decode(abp_arena *arena, abp_span text)
{
    char *digits = abp_arena_alloc(arena, text.size + 1);
    unsigned char *bytes = abp_arena_alloc(arena, ABP_BASE64URL_DECODED_SIZE(text.size) + 1);
    if (!digits || !bytes)
        return ABP_NO_SPAN;
    size_t count = gather_digits(text, digits);
    size_t size = ABP_BASE64URL_DECODED_SIZE(count);
    bool decoded = count && abp_base64url_decode((abp_span){digits, count}, bytes) == ABP_NO_CODE;
    sodium_memzero(digits, count);
    if (!decoded)
        sodium_memzero(bytes, size);
    return decoded ? (abp_span){(const char *)bytes, size} : ABP_NO_SPAN;
}
