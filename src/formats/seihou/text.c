#include "formats/seihou/text.h"

#include "formats/seihou/token.h"

abp_span seihou_trim(abp_span text)
{
    return abp_utf8_trim(text, abp_is_white_space);
}

bool seihou_is_blank(abp_span text)
{
    return abp_utf8_skip(text, abp_is_white_space).size == 0;
}

int seihou_find_word(abp_span text, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (text.size == strlen(words[i]) && starts_with_word(text, words[i]))
            return i;
    return -1;
}

bool seihou_is_name(abp_span text, const char *marks)
{
    for (size_t i = 0; i < text.size; i++)
        if (!abp_is_lower(text.data[i]) &&
            !(i && (abp_is_digit(text.data[i]) || abp_is_among(text.data[i], marks))))
            return false;
    return text.size > 0;
}

bool seihou_need_name(seihou_report *report, const abp_json *name, const char *what)
{
    return seihou_is_name(abp_json_text(name), "-") ||
           seihou_note(seihou_at(report, name), ABP_DENIAL, SEIHOU_NAME_HELP,
                       "%s %s does not fit " SEIHOU_NAME_PATTERN, what,
                       seihou_quote(report, abp_json_text(name)));
}

bool seihou_is_version(abp_span text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!abp_is_digit(text.data[i]) &&
            !(text.data[i] == '.' && i && i + 1 < text.size && text.data[i - 1] != '.'))
            return false;
    return text.size > 0;
}

static abp_span next_number(abp_span *version)
{
    abp_span digits = abp_span_split(version, '.');
    while (abp_span_starts_with(digits, "0"))
        digits = abp_span_after(digits, 1);
    return digits;
}

int seihou_compare_versions(abp_span a, abp_span b)
{
    int order = 0;
    while (!order && (a.data || b.data)) {
        abp_span left = next_number(&a);
        abp_span right = next_number(&b);
        order = left.size == right.size  ? abp_span_compare(left, right)
                : left.size < right.size ? -1
                                         : 1;
    }
    return order;
}
