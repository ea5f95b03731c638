#include "cbor/form.h"
#include "support/fixture.h"
#include "json/write.h"

#include <sodium.h>

static abp_span from_hex(const char *hex)
{
    size_t size = strlen(hex);
    unsigned char *bytes = abp_arena_alloc(test_arena(), size + 1);
    cr_assert_eq(sodium_hex2bin(bytes, size, hex, strlen(hex), " ", &size, NULL), 0, "%s", hex);
    return (abp_span){(const char *)bytes, size};
}

/* The JSON, or the denial's code and offset. */
static const char *decoded(const char *hex, const abp_limits *limits)
{
    abp_span json;
    if (abp_cbor_to_json(test_pass(), from_hex(hex), limits, &json))
        return test_text(json);
    return abp_format(test_arena(), "%s at %zu", test_outcome(false), test_pass()->denial.offset);
}

static void expect_form(const char *json, const char *hex)
{
    abp_span cbor;
    cr_assert(abp_cbor_from_json(test_pass(), test_json(json), &abp_protocol_limits, &cbor));
    cr_expect(abp_span_equal(cbor, from_hex(hex)), "%s", json);
}

typedef struct sample {
    const char *hex;
    const char *outcome;
} sample;

static void expect_both_ways(const sample *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        cr_expect_str_eq(decoded(samples[i].hex, &abp_protocol_limits),
                         test_text(test_quoted(samples[i].outcome)));
        expect_form(samples[i].outcome, samples[i].hex);
    }
}

Test(cbor_form, agrees_with_rfc_8949_appendix_a)
{
    static const sample samples[] = {
        {"00", "0"},
        {"17", "23"},
        {"1818", "24"},
        {"1903e8", "1000"},
        {"1a000f4240", "1000000"},
        {"1b000000e8d4a51000", "1000000000000"},
        {"20", "-1"},
        {"3863", "-100"},
        {"3903e7", "-1000"},
        {"fb3ff199999999999a", "1.1"},
        {"f93e00", "1.5"},
        {"fa7f7fffff", "3.4028234663852886e+38"},
        {"fb7e37e43c8800759c", "1e+300"},
        {"f90001", "5.960464477539063e-8"},
        {"f90400", "0.00006103515625"},
        {"fbc010666666666666", "-4.1"},
        {"83 f4 f5 f6", "[false,true,null]"},
        {"60", "''"},
        {"62225c", "'\\'\\\\'"},
        {"64f0908591", "'\xf0\x90\x85\x91'"},
        {"80", "[]"},
        {"a0", "{}"},
        {"a26161016162820203", "{'a':1,'b':[2,3]}"},
    };
    expect_both_ways(samples, ABP_COUNT(samples));
}

Test(cbor_form, has_integers_up_to_the_largest_safe_one_and_floats_beyond)
{
    static const sample samples[] = {
        {"1b001fffffffffffff", "9007199254740991"},
        {"3b001ffffffffffffe", "-9007199254740991"},
        {"3a00010000", "-65537"},
        {"fa5a000000", "9007199254740992"},
    };
    expect_both_ways(samples, ABP_COUNT(samples));
    expect_form("[1.0, -0, 1e2]", "83 01 00 1864");
}

Test(cbor_form, reads_all_64_bits_of_a_length)
{
    const abp_limits *limits = &abp_protocol_limits;
    cr_expect_str_eq(decoded("7b 00000001 00000001 61", limits), decoded("62 61", limits));
    cr_expect_str_eq(decoded("9b 00000001 00000001 00", limits), "ceiling:items at 0");
    cr_expect_str_eq(decoded("bb 00000001 00000001 60 00", limits), "ceiling:members at 0");
}

Test(cbor_form, sorts_short_keys_first_where_json_sorts_by_code_unit)
{
    static const sample samples[] = {{"a3 60 00 617a 01 626161 02", "{'':0,'aa':2,'z':1}"}};
    expect_both_ways(samples, ABP_COUNT(samples));
}

Test(cbor_form, denies_every_other_encoding_at_its_byte)
{
    static const sample samples[] = {
        {"", "invalid_syntax at 0"},
        {"82 01", "invalid_syntax at 2"},
        {"81 1901", "invalid_syntax at 1"},
        {"7bffffffffffffffff 61", "invalid_syntax at 0"},
        {"1c", "invalid_syntax at 0"},
        {"1f", "invalid_syntax at 0"},
        {"9c", "invalid_syntax at 0"},
        {"ff", "invalid_syntax at 0"},
        {"00 00", "trailing_bytes at 1"},
        {"1817", "non_canonical_bytes at 0"},
        {"81 3900ff", "non_canonical_bytes at 1"},
        {"7800", "non_canonical_bytes at 0"},
        {"9800", "non_canonical_bytes at 0"},
        {"a1 780161 00", "non_canonical_bytes at 1"},
        {"9f ff", "non_canonical_bytes at 0"},
        {"bf ff", "non_canonical_bytes at 0"},
        {"7f 6161 ff", "non_canonical_bytes at 0"},
        {"fa3fc00000", "non_canonical_bytes at 0"},
        {"fb3ff8000000000000", "non_canonical_bytes at 0"},
        {"f93c00", "non_canonical_bytes at 0"},
        {"f98000", "non_canonical_bytes at 0"},
        {"a2 626161 00 617a 00", "non_canonical_bytes at 5"},
        {"a2 6162 00 6161 00", "non_canonical_bytes at 4"},
        {"a2 60 00 60 00", "duplicate_member at 3"},
        {"a1 01 02", "invalid_type at 1"},
        {"41 00", "invalid_type at 0"},
        {"c2 41 01", "invalid_type at 0"},
        {"d2 80", "invalid_type at 0"},
        {"d9d9f7 a0", "invalid_type at 0"},
        {"f7", "invalid_type at 0"},
        {"f0", "invalid_type at 0"},
        {"f8ff", "invalid_type at 0"},
        {"f97e00", "invalid_number at 0"},
        {"f9fc00", "invalid_number at 0"},
        {"1b0020000000000000", "integer_magnitude at 0"},
        {"3b001fffffffffffff", "integer_magnitude at 0"},
        {"3bffffffffffffffff", "integer_magnitude at 0"},
        {"62 61ff", "invalid_encoding at 2"},
        {"63 eda080", "invalid_encoding at 1"},
        {"9a04000000", "ceiling:items at 0"},
    };
    for (size_t i = 0; i < ABP_COUNT(samples); i++)
        cr_expect_str_eq(decoded(samples[i].hex, &abp_protocol_limits), samples[i].outcome,
                         "%s gave %s", samples[i].hex,
                         decoded(samples[i].hex, &abp_protocol_limits));
}

Test(cbor_form, applies_each_limit_as_the_json_parser_does)
{
    static const char json[] = "{\"ab\":[\"xyz\",1000],\"c\":{}}";
    static const char hex[] = "a2 6163 a0 626162 82 6378797a 1903e8";
    static const uint32_t needed[ABP_LIMIT_COUNT] = {sizeof json - 1, 2, 2, 2, 5, 3, 2, 4};
    for (size_t i = 0; i < ABP_LIMIT_COUNT; i++) {
        abp_limits limits = abp_protocol_limits;
        limits.most[i] = needed[i];
        cr_expect_str_eq(decoded(hex, &limits), json);
        limits.most[i]--;
        const char *code = abp_format(test_arena(), "ceiling:%s ", abp_limit_names[i]);
        cr_expect(abp_span_starts_with(abp_span_of(decoded(hex, &limits)), code), "%s", code);
    }
}

Test(cbor_form, is_neither_written_nor_read_above_the_byte_limit)
{
    abp_limits limits = abp_protocol_limits;
    limits.most[ABP_LIMIT_BYTES] = 8;
    abp_span cbor;
    cr_expect_str_eq(
        test_outcome(abp_cbor_from_json(test_pass(), test_json("1.1"), &limits, &cbor)),
        "ceiling:bytes");
    cr_expect_str_eq(decoded("fb3ff199999999999a", &limits), "ceiling:bytes at 8");
}
