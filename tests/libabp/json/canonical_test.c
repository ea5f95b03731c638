#include "support/table.h"
#include "json/canonical.h"

static const char *gate(const char *text)
{
    abp_document document;
    return test_outcome(
        abp_json_parse_canonical(test_pass(), test_quoted(text), &abp_protocol_limits, &document));
}

static const char *written(const char *text)
{
    return test_text(abp_json_canonical(test_arena(), test_json(text)));
}

/* Each outcome is the RFC 8785 form of its input. */
static const test_row spellings[] = {
    {"1\n", "1"},
    {" [ 1 ,\t{ 'a' :\r\nnull } , [ ] , { } ]", "[1,{'a':null},[],{}]"},
    {"{'b':1,'a':{'d':true,'c':false}}", "{'a':{'c':false,'d':true},'b':1}"},
    {"{'ab':1,'a':2,'':3}", "{'':3,'a':2,'ab':1}"},
    {"{'a':1,'B':2}", "{'B':2,'a':1}"},
    {"{'a!':1,'a':2}", "{'a':2,'a!':1}"},
    {"{'A':1,'\\n':2}", "{'\\n':2,'A':1}"},
    {"{'a\\u0000':1,'a':2}", "{'a':2,'a\\u0000':1}"},
    {"{'\xC3\xA9':1,'z':2}", "{'z':2,'\xC3\xA9':1}"},
    {"{'\xEF\xBC\xBA':1,'\xF0\x90\x80\x80':2}", "{'\xF0\x90\x80\x80':2,'\xEF\xBC\xBA':1}"},
    {"{'\xEE\x80\x80':1,'\xF4\x8F\xBF\xBF':2}", "{'\xF4\x8F\xBF\xBF':2,'\xEE\x80\x80':1}"},
    {"{'\xF0\x90\x80\x80':1,'\xED\x9F\xBF':2}", "{'\xED\x9F\xBF':2,'\xF0\x90\x80\x80':1}"},
    {"{'a_long_shared_prefix_b':1,'a_long_shared_prefix_a':2}",
     "{'a_long_shared_prefix_a':2,'a_long_shared_prefix_b':1}"},
    {"{'\\u0061':1}", "{'a':1}"},
    {"'\\/'", "'/'"},
    {"'\\u001F'", "'\\u001f'"},
    {"'\\u007f'", "'\x7F'"},
    {"'\\u0008\\u0009\\u000a\\u000c\\u000d'", "'\\b\\t\\n\\f\\r'"},
    {"'\\u0022\\u005c'", "'\\'\\\\'"},
    {"['\\u2028\\ud83d\\ude00']", "['\xE2\x80\xA8\xF0\x9F\x98\x80']"},
    {"-0", "0"},
    {"[-0.0]", "[0]"},
    {"{'a':1.0}", "{'a':1}"},
    {"0.50", "0.5"},
    {"1e2", "100"},
    {"1e21", "1e+21"},
    {"1E+21", "1e+21"},
    {"1e+021", "1e+21"},
    {"1e+20", "100000000000000000000"},
    {"1e-6", "0.000001"},
    {"0.0000001", "1e-7"},
    {"0.00000015", "1.5e-7"},
    {"1e-400", "0"},
    {"4e-324", "5e-324"},
    {"0.10000000000000001", "0.1"},
    {"9.000000000000001e0", "9.000000000000002"},
    {"9.000000000000001", "9.000000000000002"},
    {"0.300000000000000044", "0.30000000000000004"},
    {"9007199254740993.0", "9007199254740992"},
};

Test(canonical, passes_one_spelling_of_each_value_and_writes_it)
{
    test_rows(written, spellings, ABP_COUNT(spellings));
    for (size_t i = 0; i < ABP_COUNT(spellings); i++) {
        test_same(gate(spellings[i].input), "non_canonical_bytes", spellings[i].input);
        test_same(gate(spellings[i].outcome), "ok", spellings[i].outcome);
        test_same(written(spellings[i].outcome), spellings[i].outcome, spellings[i].outcome);
    }
}

Test(canonical, yields_to_any_later_fault)
{
    const test_row rows[] = {
        {" [1,", "invalid_syntax"},
        {"[1.0,1e999]", "invalid_number"},
        {"{'b':1,'a':1,'b':1}", "duplicate_member"},
        {" 1 1", "trailing_bytes"},
    };
    test_rows(gate, rows, ABP_COUNT(rows));
}

Test(canonical, denies_input_whose_canonical_form_would_pass_the_byte_limit)
{
    abp_limits limits = abp_protocol_limits;
    abp_document document;
    for (uint32_t most = 20; most <= 21; most++) {
        limits.most[ABP_LIMIT_BYTES] = most;
        cr_expect_str_eq(test_outcome(abp_json_parse_canonical(test_pass(), abp_span_of("1e20"),
                                                               &limits, &document)),
                         most == 20 ? "ceiling:bytes" : "non_canonical_bytes");
    }
}

Test(canonical, notes_the_first_departure)
{
    static const struct {
        const char *text;
        abp_departure departure;
        size_t offset;
    } rows[] = {
        {"[1,2]\n", ABP_DEPARTS_BY_SPACE, 5},
        {"{'b':1,'a':1.0}", ABP_DEPARTS_BY_ORDER, 7},
        {"['a\\/',1.0]", ABP_DEPARTS_BY_ESCAPE, 3},
        {"[1.0 ]", ABP_DEPARTS_BY_NUMBER, 1},
    };
    for (size_t i = 0; i < ABP_COUNT(rows); i++) {
        abp_document document;
        cr_assert(
            abp_json_parse(test_pass(), test_quoted(rows[i].text), &abp_open_limits, &document));
        cr_expect_eq(document.departure, rows[i].departure, "%s", rows[i].text);
        cr_expect_eq(document.departure_offset, rows[i].offset, "%s", rows[i].text);
    }
}

static const char *compared(const char *pair)
{
    const abp_json *both = test_json(pair);
    return abp_json_equal(test_arena(), abp_json_item(both, 0), abp_json_item(both, 1)) ? "equal"
                                                                                        : "other";
}

Test(canonical, compares_values_and_not_spellings)
{
    const test_row rows[] = {
        {"[1,1.0]", "equal"},
        {"[0,-0]", "equal"},
        {"['a','\\u0061']", "equal"},
        {"[{'a':1,'b':[2]},{ 'b':[2e0],'a':1}]", "equal"},
        {"[]", "equal"},
        {"[null]", "other"},
        {"[1,'1']", "other"},
        {"[true,false]", "other"},
        {"[[1,2],[2,1]]", "other"},
        {"[{'a':1},{'b':1}]", "other"},
        {"[[],{}]", "other"},
    };
    test_rows(compared, rows, ABP_COUNT(rows));
}

Test(canonical, finds_a_repeat_in_lists_short_and_long)
{
    for (size_t count = 1; count < 40; count++) {
        const char *items = test_repeat("{'k':@},null,{},", count);
        const abp_json *repeating = test_json(test_format("[%s{'k':0.0}]", items));
        cr_expect_eq(abp_json_find_repeat(test_arena(), repeating, "k"),
                     abp_json_end(repeating) - 1);
        cr_expect_null(abp_json_find_repeat(test_arena(),
                                            test_json(test_format("[%s{'k':'0'}]", items)), "k"));
        cr_expect_not_null(abp_json_find_repeat(
            test_arena(), test_json(test_format("[%s'\\u0030']", test_repeat("'@',", count))),
            NULL));
    }
}
