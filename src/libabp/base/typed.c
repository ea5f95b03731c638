#include "base/typed.h"

#include "base/utf8.h"

#define WIDE(name) "the file is " name "; " ABP_SAVE_AS_UTF8

/* By the byte order mark, or else by the zeros around ASCII, which `a` stands for. */
static const struct {
    abp_span start;
    const char *name;
    const char *fault;
} wide[] = {
    {ABP_SPAN_INIT("\xFF\xFE\0\0"), "UTF-32", WIDE("UTF-32")},
    {ABP_SPAN_INIT("\0\0\xFE\xFF"), "UTF-32", WIDE("UTF-32")},
    {ABP_SPAN_INIT("\xFF\xFE"), "UTF-16", WIDE("UTF-16")},
    {ABP_SPAN_INIT("\xFE\xFF"), "UTF-16", WIDE("UTF-16")},
    {ABP_SPAN_INIT("a\0a\0"), "UTF-16LE", WIDE("UTF-16")},
    {ABP_SPAN_INIT("\0a\0a"), "UTF-16BE", WIDE("UTF-16")},
};

static bool starts_like(abp_span bytes, abp_span start)
{
    for (size_t i = 0; i < start.size && i < bytes.size; i++)
        if (start.data[i] == 'a' ? (signed char)bytes.data[i] <= 0 : bytes.data[i] != start.data[i])
            return false;
    return bytes.size >= start.size;
}

abp_typed abp_typed_text(abp_span bytes)
{
    for (size_t i = 0; i < ABP_COUNT(wide); i++)
        if (starts_like(bytes, wide[i].start))
            return (abp_typed){bytes, wide[i].fault, 0, wide[i].name};
    abp_span text = abp_utf8_skip_bom(bytes);
    size_t valid = abp_utf8_valid_size(text);
    if (valid < text.size)
        return (abp_typed){
            text, "this byte is not UTF-8; if the file is Latin-1, " ABP_SAVE_AS_UTF8, valid, NULL};
    const char *nul = text.size ? memchr(text.data, '\0', text.size) : NULL;
    if (nul)
        return (abp_typed){text, "this byte is NUL; if the file is UTF-16, " ABP_SAVE_AS_UTF8,
                           (size_t)(nul - text.data), NULL};
    return (abp_typed){.text = text};
}
