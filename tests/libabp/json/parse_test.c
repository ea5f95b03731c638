#include "support/table.h"
#include "json/canonical.h"

/* An exact-size copy, so that a sanitizer sees any read past the end. */
static abp_span exactly(const char *text)
{
    abp_span quoted = test_quoted(text);
    return (abp_span){memcpy(abp_arena_alloc(test_arena(), quoted.size), quoted.data, quoted.size),
                      quoted.size};
}

static const char *under(const abp_limits *limits, const char *text)
{
    abp_document document;
    return test_outcome(abp_json_parse(test_pass(), exactly(text), limits, &document));
}

static const char *decoded(const char *text)
{
    return under(&abp_protocol_limits, text);
}

static const char *tightly(const char *text)
{
    static const abp_limits limits = {.most = {
                                          [ABP_LIMIT_BYTES] = 40,
                                          [ABP_LIMIT_DEPTH] = 2,
                                          [ABP_LIMIT_MEMBERS] = 2,
                                          [ABP_LIMIT_ITEMS] = 3,
                                          [ABP_LIMIT_NODES] = 6,
                                          [ABP_LIMIT_STRING] = 3,
                                          [ABP_LIMIT_KEY] = 2,
                                          [ABP_LIMIT_NUMBER_LEXEME] = 4,
                                      }};
    return under(&limits, text);
}

Test(parse, accepts_the_grammar_of_rfc_8259)
{
    static const char *const texts[] = {
        "null",
        "true",
        "false",
        "0",
        "-0",
        "1.0",
        "1E+2",
        "1e-400",
        "-1.5e-3",
        "''",
        "[]",
        "{}",
        " \t\r\n[ 1 , { 'a' : [ ] } ] \n",
        "{'':0}",
        "'\\u0000'",
        "{'\\u0000':0,'':0}",
        "'\\uFFFF\xEF\xBF\xBE'",
        "'\\ud83d\\uDE00'",
        "'\x7F\xF4\x8F\xBF\xBF'",
        "'\\'\\\\\\/\\b\\f\\n\\r\\t'",
    };
    for (size_t i = 0; i < ABP_COUNT(texts); i++)
        test_same(decoded(texts[i]), "ok", texts[i]);
}

Test(parse, denies_what_the_grammar_lacks)
{
    static const char *const texts[] = {
        "",
        " ",
        "\xEF\xBB\xBF{}",
        "\f1",
        "\v1",
        "nul",
        "tru",
        "fals",
        "True",
        "NaN",
        "Infinity",
        "-",
        "+1",
        ".5",
        "1.",
        "1.e1",
        "1e",
        "1e+",
        "[01]",
        "[-01]",
        "[0x1]",
        "[1 2]",
        "[1,]",
        "[,1]",
        "[",
        "[1",
        "[1,",
        "[1}",
        "]",
        "{",
        "{'a'",
        "{'a':",
        "{'a':1",
        "{'a':1,",
        "{'a':1,}",
        "{'a' 1}",
        "{a:1}",
        "{1:1}",
        "{'a':1]",
        "{'a",
        "'",
        "'a",
        "'\\",
        "'\\n",
        "'\\x'",
        "'\\u12'",
        "'\\u12g4'",
        "'\\U0041'",
        "'\\\xC3\xA9'",
        "'\n'",
        "'\x1F'",
        "'\\n\t'",
        "'\\ud800'",
        "'\\udc00'",
        "'\\ud800\\u0041'",
        "'\\ud800\\ud800'",
        "'\\ud800\\ue000'",
        "'\\udc00\\udc00'",
        "/**/1",
        "[truex]",
    };
    for (size_t i = 0; i < ABP_COUNT(texts); i++)
        test_same(decoded(texts[i]), "invalid_syntax", texts[i]);
}

Test(parse, takes_a_raw_nul_for_a_byte_like_any_other)
{
    static const struct {
        abp_span text;
        const char *outcome;
    } rows[] = {
        {ABP_SPAN_INIT("1\0"), "trailing_bytes"},
        {ABP_SPAN_INIT("[1\0]"), "invalid_syntax"},
        {ABP_SPAN_INIT("\"\0\""), "invalid_syntax"},
        {{NULL, 0}, "invalid_syntax"},
    };
    abp_document document;
    for (size_t i = 0; i < ABP_COUNT(rows); i++)
        cr_expect_str_eq(test_outcome(abp_json_parse(test_pass(), rows[i].text,
                                                     &abp_protocol_limits, &document)),
                         rows[i].outcome);
}

Test(parse, finds_bad_utf8_at_every_position_of_a_string)
{
    static const char *const faults[] = {
        "\x80",
        "\xC0\xAF",
        "\xC1\xBF",
        "\xC3",
        "\xE0\x9F\xBF",
        "\xE2\x82",
        "\xED\xA0\x80",
        "\xF0\x8F\xBF\xBF",
        "\xF4\x90\x80\x80",
        "\xF5\x80\x80\x80",
        "\xFF",
    };
    for (size_t at = 0; at < 70; at++) {
        const char *before = test_repeat("a", at);
        const char *after = test_repeat("z", 70 - at);
        for (size_t i = 0; i < ABP_COUNT(faults); i++) {
            test_same(decoded(test_format("'%s%s%s'", before, faults[i], after)),
                      "invalid_encoding", before);
            test_same(decoded(test_format("{'%s%s':'%s'}", before, faults[i], after)),
                      "invalid_encoding", before);
        }
        test_same(decoded(test_format("'%s\x01%s'", before, after)), "invalid_syntax", before);
        test_same(decoded(test_format("'%s", before)), "invalid_syntax", before);
    }
}

Test(parse, lets_later_bad_utf8_reclassify_only_a_fault_of_grammar)
{
    const test_row rows[] = {
        {"[1,,'\xFF']", "invalid_encoding"},  {"\xFF\xFE{", "invalid_encoding"},
        {"1\xFF", "trailing_bytes"},          {"[{'a':1,'a':1},'\xFF']", "duplicate_member"},
        {"[1e999,'\xFF']", "invalid_number"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(parse, compares_names_unescaped_when_the_object_closes)
{
    const test_row rows[] = {
        {"{'a':1,'a':1}", "duplicate_member"},
        {"{'a':1,'\\u0061':2}", "duplicate_member"},
        {"{'b':[1,{}],'a':2,'b':3}", "duplicate_member"},
        {"{'':1,'':1}", "duplicate_member"},
        {"{'\\ud83d\\ude00':1,'\xF0\x9F\x98\x80':1}", "duplicate_member"},
        {"{'a\\u0000b':1,'a\\u0000c':1}", "ok"},
        {"{'b':{'a':1},'a':{'a':1}}", "ok"},
        {"{'\xC3\xA9':1,'e\xCC\x81':1}", "ok"},
        {"{'a':1,'a':1,", "invalid_syntax"},
        {"{'a':1,'a':1,'b':1e999}", "invalid_number"},
        {"{'a':1,'a':1}x", "duplicate_member"},
        {test_format("{%s'k0':0}", test_repeat("'k@':0,", 999)), "duplicate_member"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(parse, admits_large_integers_only_as_a_double_prints_them)
{
    const test_row rows[] = {
        {"9007199254740991", "ok"},
        {"9007199254740992", "ok"},
        {"9007199254740993", "number_not_double_expressible"},
        {"-9007199254740993", "number_not_double_expressible"},
        {"9007199254740993.0", "ok"},
        {"100000000000000000000", "ok"},
        {"1000000000000000000000", "number_not_double_expressible"},
        {"18446744073709551616", "number_not_double_expressible"},
        {"18446744073709552000", "ok"},
        {"1.7976931348623158e308", "ok"},
        {"1.7976931348623159e308", "invalid_number"},
        {"-1e309", "invalid_number"},
        {"1e99999999999999999999", "invalid_number"},
        {"0e99999999999999999999", "ok"},
        {"1e-99999999999999999999", "ok"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

static const char *nested(size_t depth)
{
    return test_format("%s0%s", test_repeat("[", depth), test_repeat("]", depth));
}

static const char *with_nodes(size_t count)
{
    const char *row = test_format("%s,", test_list("[]", "0", 999));
    return test_format("[%s%s]", test_repeat(row, 199), test_list("[]", "0", count - 199002));
}

Test(parse, holds_each_of_the_protocols_limits_exactly)
{
    const test_row rows[] = {
        {test_format("0%*s", 4999999, ""), "ok"},
        {test_format("0%*s", 5000000, ""), "ceiling:bytes"},
        {nested(64), "ok"},
        {nested(65), "ceiling:depth"},
        {test_repeat("[", 100000), "ceiling:depth"},
        {test_list("{}", "'@':0", 1000), "ok"},
        {test_list("{}", "'@':0", 1001), "ceiling:members"},
        {test_list("[]", "0", 10000), "ok"},
        {test_list("[]", "0", 10001), "ceiling:items"},
        {with_nodes(200000), "ok"},
        {with_nodes(200001), "ceiling:nodes"},
        {test_format("'%*s'", 100000, ""), "ok"},
        {test_format("'%*s'", 100001, ""), "ceiling:string"},
        {test_format("{'%*s':0}", 1000, ""), "ok"},
        {test_format("{'%*s':0}", 1001, ""), "ceiling:key"},
        {test_format("-0.%061d", 1), "ok"},
        {test_format("-0.%062d", 1), "ceiling:number_lexeme"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(parse, measures_text_in_unescaped_bytes)
{
    const test_row rows[] = {
        {"'\\u0061\\n\\u0000'", "ok"},    {"'\\u20ac'", "ok"},
        {"'\\u20aca'", "ceiling:string"}, {"'\xC3\xA9\xC3\xA9'", "ceiling:string"},
        {"{'\\u00e9':0}", "ok"},          {"{'\\u20ac':0}", "ceiling:key"},
    };
    test_rows(tightly, rows, ABP_COUNT(rows));
}

Test(parse, reports_the_fault_that_the_protocol_meets_first)
{
    const test_row rows[] = {
        {test_repeat("\xFF", 41), "ceiling:bytes"},
        {"[[[ ", "invalid_syntax"},
        {"[[[x", "ceiling:depth"},
        {"[[{}]]", "ceiling:depth"},
        {"[1,2,3,4", "invalid_syntax"},
        {"[1,2,3,4,", "ceiling:items"},
        {"[1,2,3,'long']", "ceiling:items"},
        {"[1,2,3,['long']]", "ceiling:string"},
        {"['long' 1]", "invalid_syntax"},
        {"['long',x]", "ceiling:string"},
        {"[12345 1]", "invalid_syntax"},
        {"[1e999]", "ceiling:number_lexeme"},
        {"{'a':1,'b':2,'long':'long'}", "ceiling:members"},
        {"{'a':1,'a':2,'a':3}", "ceiling:members"},
        {"{'long':'long'}", "ceiling:key"},
        {"{'long':['long']}", "ceiling:string"},
        {"{'long':1", "invalid_syntax"},
        {"[[1,2,3],[1,2,'long']]", "ceiling:nodes"},
        {"[[1,2,3],[1],{'long':1}]", "ceiling:key"},
        {"[[1,2,3],[1]]", "ceiling:nodes"},
        {"[[1,2,3],[1]]x", "trailing_bytes"},
        {"[[1,2,3],[]]", "ok"},
        {"'long' x", "trailing_bytes"},
        {"12345", "ceiling:number_lexeme"},
        {"truex", "trailing_bytes"},
        {"{}{}", "trailing_bytes"},
    };
    test_rows(tightly, rows, ABP_COUNT(rows));
}

Test(parse, points_at_the_fault)
{
    static const struct {
        const char *text;
        size_t offset;
    } rows[] = {{"[1,,2]", 3}, {"[1] x", 4}, {"[,'\xFF']", 3}, {"[1,1e999]", 3}, {"[1,", 3}};
    for (size_t i = 0; i < ABP_COUNT(rows); i++) {
        cr_expect_str_neq(decoded(rows[i].text), "ok");
        cr_expect_eq(test_pass()->denial.offset, rows[i].offset, "%s", rows[i].text);
    }
}

static const char *overridden(const char *name, int64_t value)
{
    abp_limits limits = abp_protocol_limits;
    return test_outcome(abp_limits_set(test_pass(), &limits, abp_span_of(name), value));
}

Test(limits, can_only_be_tightened)
{
    for (size_t i = 0; i < ABP_LIMIT_COUNT; i++) {
        const char *name = abp_limit_names[i];
        const char *denied = test_format("ceiling:%s", name);
        test_same(overridden(name, 1), "ok", name);
        test_same(overridden(name, abp_protocol_limits.most[i]), "ok", name);
        test_same(overridden(name, abp_protocol_limits.most[i] + 1), denied, name);
        test_same(overridden(name, 0), denied, name);
        test_same(overridden(name, (INT64_C(1) << 32) + 1), denied, name);
    }
    cr_expect_str_eq(overridden("Depth", 1), "unknown_bound");
}
