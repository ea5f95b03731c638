#include "json/escape.h"

static const char meanings[128] = {
    ['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
    ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t',
};

static const char letters[128] = {
    ['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
    ['\n'] = 'n', ['\r'] = 'r',  ['\t'] = 't',
};

static bool read_unit(abp_span text, uint32_t *unit)
{
    if (text.size < ABP_ESCAPE_SIZE || !abp_span_starts_with(text, "\\u"))
        return false;
    *unit = 0;
    for (size_t i = 2; i < ABP_ESCAPE_SIZE; i++) {
        int digit = abp_hex_value(text.data[i]);
        if (digit < 0)
            return false;
        *unit = *unit << 4 | (uint32_t)digit;
    }
    return true;
}

size_t abp_escape_read(abp_span text, uint32_t *code_point)
{
    unsigned char letter = text.size >= 2 ? (unsigned char)text.data[1] : 0;
    if (letter < sizeof meanings && meanings[letter]) {
        *code_point = (unsigned char)meanings[letter];
        return 2;
    }
    if (!read_unit(text, code_point))
        return 0;
    if (*code_point < 0xD800 || *code_point > 0xDFFF)
        return ABP_ESCAPE_SIZE;
    uint32_t low;
    if (*code_point > 0xDBFF || !read_unit(abp_span_after(text, ABP_ESCAPE_SIZE), &low) ||
        low < 0xDC00 || low > 0xDFFF)
        return 0;
    *code_point = 0x10000 + ((*code_point - 0xD800) << 10) + (low - 0xDC00);
    return (size_t)2 * ABP_ESCAPE_SIZE;
}

size_t abp_escape_write(uint32_t code_point, char out[ABP_ESCAPE_SIZE])
{
    out[0] = '\\';
    if (code_point < sizeof letters && letters[code_point]) {
        out[1] = letters[code_point];
        return 2;
    }
    if (code_point >= 0x20)
        return 0;
    out[1] = 'u';
    out[2] = out[3] = '0';
    out[4] = (char)('0' + (code_point >> 4));
    out[5] = "0123456789abcdef"[code_point & 0xF];
    return ABP_ESCAPE_SIZE;
}

bool abp_escape_is_canonical(abp_span escape, uint32_t code_point)
{
    char canonical[ABP_ESCAPE_SIZE];
    size_t size = abp_escape_write(code_point, canonical);
    return size == escape.size && memcmp(escape.data, canonical, size) == 0;
}
