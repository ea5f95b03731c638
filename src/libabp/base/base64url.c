#include "base/base64url.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/* One more than each digit's value, so that 0 means "not a digit". */
static const unsigned char digits[256] = {
    ['A'] = 1,  ['B'] = 2,  ['C'] = 3,  ['D'] = 4,  ['E'] = 5,  ['F'] = 6,  ['G'] = 7,  ['H'] = 8,
    ['I'] = 9,  ['J'] = 10, ['K'] = 11, ['L'] = 12, ['M'] = 13, ['N'] = 14, ['O'] = 15, ['P'] = 16,
    ['Q'] = 17, ['R'] = 18, ['S'] = 19, ['T'] = 20, ['U'] = 21, ['V'] = 22, ['W'] = 23, ['X'] = 24,
    ['Y'] = 25, ['Z'] = 26, ['a'] = 27, ['b'] = 28, ['c'] = 29, ['d'] = 30, ['e'] = 31, ['f'] = 32,
    ['g'] = 33, ['h'] = 34, ['i'] = 35, ['j'] = 36, ['k'] = 37, ['l'] = 38, ['m'] = 39, ['n'] = 40,
    ['o'] = 41, ['p'] = 42, ['q'] = 43, ['r'] = 44, ['s'] = 45, ['t'] = 46, ['u'] = 47, ['v'] = 48,
    ['w'] = 49, ['x'] = 50, ['y'] = 51, ['z'] = 52, ['0'] = 53, ['1'] = 54, ['2'] = 55, ['3'] = 56,
    ['4'] = 57, ['5'] = 58, ['6'] = 59, ['7'] = 60, ['8'] = 61, ['9'] = 62, ['-'] = 63, ['_'] = 64,
};

ABP_HOT void encode_group(const unsigned char in[3], char out[4])
{
    uint32_t bits = (uint32_t)in[0] << 16 | (uint32_t)in[1] << 8 | in[2];
    out[0] = alphabet[bits >> 18];
    out[1] = alphabet[bits >> 12 & 0x3F];
    out[2] = alphabet[bits >> 6 & 0x3F];
    out[3] = alphabet[bits & 0x3F];
}

void abp_base64url_encode(const void *bytes, size_t size, char *out)
{
    const unsigned char *in = bytes;
    for (; size >= 3; in += 3, size -= 3, out += 4)
        encode_group(in, out);
    if (size) {
        char group[4];
        encode_group((unsigned char[3]){in[0], size > 1 ? in[1] : 0}, group);
        memcpy(out, group, size + 1);
    }
}

abp_code abp_base64url_decode(abp_span text, unsigned char *out)
{
    if (text.size && memchr(text.data, '=', text.size))
        return ABP_BASE64URL_PADDED;
    uint32_t bits = 0;
    unsigned held = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned digit = digits[(unsigned char)text.data[i]];
        if (!digit)
            return ABP_BASE64URL_INVALID;
        bits = bits << 6 | (digit - 1);
        held += 6;
        if (held >= 8) {
            held -= 8;
            *out++ = (unsigned char)(bits >> held);
        }
    }
    bool spare_bits_set = (bits & ((1U << held) - 1)) != 0;
    return held == 6 || spare_bits_set ? ABP_BASE64URL_INVALID : ABP_NO_CODE;
}

bool abp_base64url_spells(abp_span text, size_t size)
{
    if (text.size != ABP_BASE64URL_SIZE(size))
        return false;
    unsigned value = 0;
    for (size_t i = 0; i < text.size; i++) {
        value = digits[(unsigned char)text.data[i]] - 1U;
        if (value > 0x3F)
            return false;
    }
    return (value & ((1U << text.size * 6 % 8) - 1)) == 0;
}

bool abp_base64url_decode_exactly(abp_span text, unsigned char *out, size_t size)
{
    return text.size == ABP_BASE64URL_SIZE(size) && abp_base64url_decode(text, out) == ABP_NO_CODE;
}
