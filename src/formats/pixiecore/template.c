#include "formats/pixiecore/template.h"

#include "formats/pixiecore/text.h"

size_t pixiecore_name_size(abp_span text)
{
    size_t size = 0;
    for (; size < text.size; size++) {
        char c = text.data[size];
        bool may_follow = abp_is_digit(c) || c == '.' || c == '-';
        if (!abp_is_letter(c) && c != '_' && !(size && may_follow))
            break;
    }
    return size;
}

static abp_span skip_padding(abp_span text)
{
    while (text.size && (text.data[0] == ' ' || text.data[0] == '\t'))
        text = abp_span_after(text, 1);
    return text;
}

bool pixiecore_find_reference(abp_span text, abp_span *whole, abp_span *name)
{
    for (size_t at = 0; at < text.size; at++) {
        if (text.data[at] != '{')
            continue;
        abp_span rest = skip_padding(abp_span_after(text, at + 1));
        *name = (abp_span){rest.data, pixiecore_name_size(rest)};
        rest = skip_padding(abp_span_after(rest, name->size));
        if (!name->size || !abp_span_starts_with(rest, "}"))
            continue;
        size_t doubled = at > 0 && text.data[at - 1] == '{' && abp_span_starts_with(rest, "}}");
        *whole = abp_span_between(text.data + at - doubled, rest.data + 1 + doubled);
        return true;
    }
    return false;
}

const char *pixiecore_missing_gherkin(abp_span prompt)
{
    static const char *const words[] = {"Feature", "Scenario", "Given", "When", "Then"};
    enum { HEADERS = 2 };
    bool found[ABP_COUNT(words)] = {false};
    bool has_header = false;
    for (abp_span line = pixiecore_skip_space(prompt); line.size;
         line = pixiecore_skip_space(line)) {
        for (size_t i = 0; i < ABP_COUNT(words); i++) {
            if (!abp_span_starts_with(line, words[i]))
                continue;
            abp_span after = abp_span_after(line, strlen(words[i]));
            abp_span text = pixiecore_skip_space(after);
            if (i >= HEADERS) {
                found[i] |= text.size && text.size < after.size;
            } else if (abp_span_starts_with(text, ":")) {
                has_header = true;
                found[i] |= pixiecore_skip_space(abp_span_after(text, 1)).size > 0;
            }
        }
        abp_span_split(&line, '\n');
    }
    for (size_t i = 0; has_header && i < ABP_COUNT(words); i++)
        if (!found[i])
            return words[i];
    return NULL;
}
