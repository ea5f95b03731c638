/* The expected bytes follow from the standard's binary.md and RFC 8949. */
#include "formats/dhall/binary.h"
#include "formats/dhall/evaluate.h"
#include "formats/dhall/parse.h"

typedef struct trip {
    const char *source; /* or NULL, to start from the bytes */
    const char *hex;
    bool alpha;
    const char *result;
} trip;

static void travel(dhall *d, void *context)
{
    trip *t = context;
    abp_buffer bytes = dhall_buffer(d);
    for (const char *at = t->source ? "" : t->hex; *at; at += 2)
        abp_buffer_add_char(&bytes, (char)(abp_hex_value(at[0]) * 16 + abp_hex_value(at[1])));
    const term *expression = t->source ? dhall_parse(d, "test", abp_span_of(t->source))
                                       : dhall_decode(d, abp_buffer_span(&bytes));
    t->result = test_text(abp_span_of(dhall_hex(d, dhall_encode(d, expression, t->alpha))));
}

static const char *encoded(trip t)
{
    dhall d;
    dhall_start(&d, NULL);
    dhall_status status = dhall_try(&d, travel, &t);
    dhall_stop(&d);
    return status == DHALL_OK ? t.result : "refused";
}

static const dhall_sample samples[] = {
    {"f _ x@2", "8400826166000082617802"},
    {"\\(x : Bool) -> True", "8401617864426f6f6cf5"},
    {"Bool -> _", "830264426f6f6c00"},
    {"_ # _@1", "8403070001"},
    {"[ 1.5, NaN ]", "8404f6f93e00f97e00"},
    {"[] : List _", "820400"},
    {"[] : _", "82181c00"},
    {"Some _", "8305f600"},
    {"merge _ _ : _", "8406000000"},
    {"{ b : _, a : _@1 }", "8207a2616101616200"},
    {"{ a = _ }.a", "83098208a16161006161"},
    {"_.{ b, a }.(_)", "830a840a00616261618100"},
    {"< A | B : _ >", "820ba26141f6614200"},
    {"if _ then 0 else -1", "840e00820f00821020"},
    {"18446744073709551616", "820fc249010000000000000000"},
    {"-18446744073709551616", "82103bffffffffffffffff"},
    {"-18446744073709551617", "8210c349010000000000000000"},
    {"\"a${_}\"", "841261610060"},
    {"assert : toMap _ : _", "821383181b0000"},
    {"let a = _ let b : _ = _ in showConstructor _ : _", "8818196161f6006162000083181a8218220000"},
    {"_ with a.? = 0x\"ff\"", "84181d008261610082182141ff"},
    {"2000-01-02", "84181e1907d00102"},
    {"03:04:05.060", "84181f0304c482221913c4"},
    {"-01:30", "841820f401181e"},
    {"../\"a b\"/c as Text", "861818f60104636120626163"},
    {"env:\"a\\n\" as Bytes", "851818f6030662610a"},
    {"https://u@h:1?q using _", "881818f6000100657540683a31606171"},
    {"http://[::1]/a%20", "881818f60000f6655b3a3a315d6461253230f6"},
    {"missing sha256:00000000000000000000000000000000000000000000000000000000000000ff",
     "8418185822122000000000000000000000000000000000000000000000000000000000000000ff0007"},
};

Test(dhall_binary, every_form_is_encoded_and_decoded)
{
    for (size_t i = 0; i < ABP_COUNT(samples); i++) {
        const char *written = encoded((trip){.source = samples[i].source});
        const char *read = encoded((trip){.hex = samples[i].expected});
        cr_expect_str_eq(written, samples[i].expected, "%s: %s", samples[i].source, written);
        cr_expect_str_eq(read, samples[i].expected, "%s: %s", samples[i].source, read);
    }
}

Test(dhall_binary, every_truncation_is_refused)
{
    for (size_t i = 0; i < ABP_COUNT(samples); i++) {
        for (int size = 0; samples[i].expected[size]; size += 2) {
            const char *hex = abp_format(test_arena(), "%.*s", size, samples[i].expected);
            cr_expect_str_eq(encoded((trip){.hex = hex}), "refused", "%s", hex);
        }
    }
}

Test(dhall_binary, what_no_expression_encodes_to_is_refused)
{
    static const char *const malformed[] = {
        "0000",     "f6",
        "6178",     "6454727565",
        "82615f00", "820c00",
        "820f20",   "84030e0000",
        "83040000", "8208a1616000",
        "821261ff", "84181e01021820",
        "9f0000ff", "9bffffffffffffffff04f6",
    };
    for (size_t i = 0; i < ABP_COUNT(malformed); i++)
        cr_expect_str_eq(encoded((trip){.hex = malformed[i]}), "refused", "%s", malformed[i]);
    cr_expect_str_eq(encoded((trip){.hex = "d9d9f7820f190001"}), "820f01");
}

Test(dhall_binary, renaming_keeps_bound_and_free_variables_apart)
{
    const char *named = "\\(a : T) -> let b = a in [ a, b, a@1, _ ]";
    const char *blank = "\\(_ : T) -> let _ = _ in [ _@1, _, a, _@2 ]";
    cr_expect_str_eq(encoded((trip){.source = named, .alpha = true}),
                     encoded((trip){.source = blank}));
}
