#include "base/utf8.h"

size_t abp_utf8_encode(uint32_t code_point, char out[ABP_UTF8_MAX])
{
    static const unsigned char lead[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    size_t size = 1U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, code_point >>= 6)
        out[i] = (char)(0x80 | (code_point & 0x3F));
    out[0] = (char)(lead[size] | code_point);
    return size;
}

/* The size of a word if the text starts with that much ASCII, and otherwise 0. */
static size_t ascii_word(abp_span text)
{
    uint64_t word;
    if (text.size < sizeof word)
        return 0;
    memcpy(&word, text.data, sizeof word);
    return word & UINT64_C(0x8080808080808080) ? 0 : sizeof word;
}

size_t abp_utf8_valid_size(abp_span text)
{
    size_t valid = 0;
    while (valid < text.size) {
        uint32_t code_point;
        abp_span rest = abp_span_after(text, valid);
        size_t size = ascii_word(rest);
        size = size ? size : abp_utf8_decode(rest, &code_point);
        if (size == 0)
            break;
        valid += size;
    }
    return valid;
}

size_t abp_utf8_count(abp_span text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += !abp_utf8_continues((unsigned char)text.data[i]);
    return count;
}

abp_span abp_utf8_skip_bom(abp_span text)
{
    return abp_span_starts_with(text, "\xEF\xBB\xBF") ? abp_span_after(text, 3) : text;
}

bool abp_is_white_space(uint32_t code_point)
{
    uint32_t c = code_point;
    return (c >= '\t' && c <= '\r') || c == ' ' || c == 0xa0 || c == 0x1680 ||
           (c >= 0x2000 && c <= 0x200a) || c == 0x202f || c == 0x205f || c == 0x3000;
}

abp_span abp_utf8_skip(abp_span text, abp_character_class *skipped)
{
    uint32_t c = 0;
    for (size_t size; text.size && (size = abp_utf8_decode(text, &c)) && skipped(c);)
        text = abp_span_after(text, size);
    return text;
}

/* The later bytes of a character that is kept start none, so they are kept too. */
abp_span abp_utf8_trim(abp_span text, abp_character_class *skipped)
{
    abp_span rest = abp_utf8_skip(text, skipped);
    abp_span kept = {rest.data, 0};
    for (; rest.size; rest = abp_utf8_skip(abp_span_after(rest, 1), skipped))
        kept = abp_span_between(kept.data, rest.data + 1);
    return kept;
}

abp_place abp_place_of(abp_span text, size_t offset)
{
    abp_place place = {1, 1};
    for (size_t i = text.size - abp_utf8_skip_bom(text).size; i < offset && i < text.size; i++) {
        if (text.data[i] == '\n')
            place = (abp_place){place.line + 1, 1};
        else
            place.column += !abp_utf8_continues((unsigned char)text.data[i]);
    }
    return place;
}
