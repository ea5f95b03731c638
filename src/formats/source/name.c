#include "formats/source/name.h"

#include "base/buffer.h"
#include "base/utf8.h"

typedef bool byte_rule(abp_span text, size_t at);

static bool reads_as_escape(abp_span text, size_t at)
{
    return text.data[at] == '%' && at + 2 < text.size && abp_hex_value(text.data[at + 1]) >= 0 &&
           abp_hex_value(text.data[at + 2]) >= 0;
}

static bool is_control(abp_span text, size_t at)
{
    return (unsigned char)text.data[at] < ' ' || text.data[at] == '\x7f';
}

/* The colon of an address, and the hyphen that PEM armour has last. */
static bool is_denied_anywhere(abp_span text, size_t at)
{
    abp_span rest = abp_span_after(text, at);
    return abp_span_starts_with(rest, "://") || abp_span_starts_with(rest, "-BEGIN");
}

static void add_escape(abp_buffer *out, char byte)
{
    abp_buffer_printf(out, "%%%02X", (unsigned char)byte);
}

static void add_escaped(abp_buffer *out, abp_span text, byte_rule *also)
{
    for (size_t at = 0; at < text.size;) {
        uint32_t character;
        size_t size = abp_utf8_decode(abp_span_after(text, at), &character);
        if (!size || reads_as_escape(text, at) || (also && also(text, at))) {
            add_escape(out, text.data[at++]);
        } else {
            abp_buffer_add(out, text.data + at, size);
            at += size;
        }
    }
}

abp_span source_path_key(abp_arena *arena, abp_span relative)
{
    abp_buffer key = {.arena = arena};
    abp_buffer_add_text(&key, "./");
    add_escaped(&key, relative, is_control);
    return abp_buffer_span(&key);
}

abp_span source_escape(abp_arena *arena, abp_span name, const char *reserved,
                       abp_strictness strictness)
{
    abp_buffer inner = {.arena = arena};
    add_escaped(&inner, name, NULL);
    if (abp_portability_value_fault(abp_buffer_span(&inner), strictness)) {
        inner.size = 0;
        add_escaped(&inner, name, is_denied_anywhere);
    }
    abp_span text = abp_buffer_span(&inner);
    if (!abp_portability_value_fault(text, strictness) &&
        !(reserved && abp_span_starts_with(text, reserved)))
        return text;
    /* Every shape that is left is tied to the start, and has no percent sign there. */
    abp_buffer out = {.arena = arena};
    add_escape(&out, text.data[0]);
    abp_buffer_add_span(&out, abp_span_after(text, 1));
    return abp_buffer_span(&out);
}
