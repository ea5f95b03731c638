/* Verdicts are those of draft-07, and of Ajv 8 where it departs from that. */
#include "formats/jsonschema/jsonschema.h"
#include "support/table.h"
#include "json/path.h"
#include "json/write.h"

/* A letter for each instance: y, n or ?. Or else where the schema is at fault. */
static const char *judge_list(const abp_json *list)
{
    const abp_json *source = abp_json_first(list);
    abp_buffer out = {.arena = test_arena()};
    jsonschema_error error;
    jsonschema *schema = jsonschema_compile(test_arena(), source, &error);
    if (!schema) {
        abp_buffer_add_text(&out, error.undecided ? "limit " : "bad ");
        abp_json_path(&out, source, error.value);
    }
    ABP_JSON_EACH (instance, schema ? list : NULL) {
        jsonschema_report report;
        if (instance != source)
            abp_buffer_add_char(&out, "yn?"[jsonschema_check(schema, instance, &report)]);
    }
    return abp_buffer_text(&out);
}

static const char *judge(const char *list)
{
    return judge_list(test_json(test_format("[%s]", list)));
}

/* The input is a pattern and the texts to search, with ~ between them. */
static const char *search(const char *input)
{
    abp_span rest = abp_span_of(input);
    abp_buffer list = {.arena = test_arena()};
    abp_buffer_add_text(&list, "[{\"pattern\":");
    abp_put_string(&list, abp_span_split(&rest, '~'));
    abp_put_close(&list, '}');
    while (rest.data)
        abp_put_string(&list, abp_span_split(&rest, '~'));
    abp_put_close(&list, ']');
    return judge_list(abp_put_finish(&list));
}

Test(jsonschema, applies_each_keyword)
{
    static const test_row rows[] = {
        {"false, 1", "n"},
        {"{'type':['integer','string']}, 1.0, 1.5, 'a', null", "ynyn"},
        {"{'type':'string','nullable':true}, null, 1", "yn"},
        {"{'enum':[1,{'a':1,'b':2}]}, 1.0, {'b':2,'a':1}, true", "yyn"},
        {"{'const':[0]}, [0.0], [false]", "yn"},
        {"{'minimum':1,'exclusiveMaximum':3}, 0, 1, 3, 'a'", "nyny"},
        {"{'exclusiveMinimum':1,'maximum':3}, 1, 3, 4", "nyn"},
        {"{'multipleOf':0.1}, 0.2, 0.3", "yn"},
        {"{'multipleOf':0.1}, 409.8, 409.9", "yn"}, /* x87 rounds twice, and gets 4099 */
        {"{'minLength':1,'maxLength':1}, '', '\xf0\x9f\x98\x80', 'ab'", "nyn"},
        {"{'minItems':1,'maxItems':2,'uniqueItems':true}, [], [1,2], [1,1.0], [1,2,3]", "nynn"},
        {"{'items':[{'const':1}],'additionalItems':{'const':2}}, [1,2], [2], [1,1]", "ynn"},
        {"{'items':{'type':'number'},'contains':{'const':1}}, [2,1], [2], [1,'a']", "ynn"},
        {"{'required':['a'],'maxProperties':1}, {'a':1}, {'b':1}, {'a':1,'b':1}", "ynn"},
        {"{'properties':{'a':{'const':1}},'patternProperties':{'^b':{'const':2}},"
         "'additionalProperties':false}, {'a':1,'bb':2}, {'a':2}, {'b':1}, {'c':1}",
         "ynnn"},
        {"{'propertyNames':{'enum':['a']}}, {'a':1}, {'b':1}", "yn"},
        {"{'dependencies':{'a':['b'],'c':{'minProperties':2}}}, {'a':1}, {'c':1}, {'b':1}", "nny"},
        {"{'oneOf':[{'minimum':2},{'maximum':4}]}, 1, 3", "yn"},
        {"{'anyOf':[{'const':1},{'const':2}],'not':{'const':2}}, 1, 2, 3", "ynn"},
        {"{'allOf':[{'minimum':1},{'maximum':1}]}, 1, 2", "yn"},
        {"{'if':{'minimum':5},'then':{'const':5},'else':{'const':1}}, 5, 6, 1, 2", "ynyn"},
        {"{'format':'email','prefixItems':[false]}, 'a', [1]", "yy"},
    };
    test_rows(judge, rows, ABP_COUNT(rows));
}

Test(jsonschema, finds_required_members_among_many)
{
    const char *schema = test_format("{'required':%s}", test_list("[]", "'m@'", 50));
    cr_expect_str_eq(judge(test_format("%s,%s,%s", schema, test_list("{}", "'m@':1", 50),
                                       test_list("{}", "'m@':1", 49))),
                     "yn");
}

Test(jsonschema, resolves_references_without_fetching)
{
    static const test_row rows[] = {
        {"{'$ref':'#/$defs/a~1%25/0','maximum':2,'$defs':{'a/%':[{'minimum':2}]}}, 1, 2, 3", "nyn"},
        {"{'type':'array','items':{'$ref':'#'}}, [[]], [[1]]", "yn"},
        {"{'$id':'http://example.com/a/b','allOf':[{'$ref':'./../c#x'}],'definitions':{"
         "'c':{'$id':'/c','not':{'$id':'#x','const':1}}}}, 1, 2",
         "yn"},
        {"{'$ref':'#x','$defs':{'a':{'$anchor':'x','const':1}}}, 1, 2", "yn"},
        {"{'$ref':'http://json-schema.org/draft-07/schema#'}, {'minItems':1}, {'minItems':-1}",
         "yn"},
        {"{'$ref':'http://json-schema.org/draft-07/schema#/properties/type'}, 'null', 'x'", "yn"},
        {"{'$ref':'http://example.com/other'}", "bad $ref"},
        {"{'not':{'$ref':'#/$defs/none'}}", "bad not.$ref"},
        {"{'$ref':'#/$defs/a','$defs':{'a':{'$ref':'#/$defs/a'}}}", "bad $defs.a"},
        {"{'items':[{'$id':'a'},{'$id':'a'}]}", "bad items[1]"},
    };
    test_rows(judge, rows, ABP_COUNT(rows));
}

Test(jsonschema, refuses_what_ajv_will_not_compile)
{
    static const test_row rows[] = {
        {"5", "bad "},
        {"{'$schema':'https://json-schema.org/draft/2020-12/schema'}", "bad $schema"},
        {"{'$schema':'http://json-schema.org/draft-07/schema#'}, 1", "y"},
        {"{'type':['string',null]}", "bad type[1]"},
        {"{'enum':[]}", "bad enum"},
        {"{'enum':[1,1]}", "bad enum[1]"},
        {"{'anyOf':[]}", "bad anyOf"},
        {"{'multipleOf':0}", "bad multipleOf"},
        {"{'properties':{'a':{'required':true}}}", "bad properties.a.required"},
        {"{'id':'a'}", "bad id"},
        {"{'properties':{'id':{}}}, {}", "y"},
        {"{'not':{'$anchor':'1 x'}}", "bad not.$anchor"},
        {"{'nullable':true}", "bad nullable"},
        {"{'type':'null','nullable':false}", "bad nullable"},
        {"{'definitions':{'a':{'minItems':-1}}}", "bad definitions.a.minItems"},
        {"{'$ref':'#/$defs/a','$defs':{'a':{'minItems':-1}}}, []", "y"},
        {"{'$ref':'#/$defs/a','$defs':{'a':{'minItems':'1'}}}", "bad $defs.a.minItems"},
        {"{'definitions':{'unused':{'pattern':'('}}}, 1", "y"},
        {"{'patternProperties':{'(':false}}", "bad patternProperties.("},
    };
    test_rows(judge, rows, ABP_COUNT(rows));
}

/* ECMA-262 §22.2, with the u flag. */
Test(jsonschema, matches_patterns_as_ecmascript_does)
{
    static const test_row rows[] = {
        {"^a$~a~a\n~ba", "ynn"},
        {"^.$~\xf0\x9f\x98\x80~\r~\xe2\x80\xa8", "ynn"},
        {"\\S~\xc2\xa0\xef\xbb\xbf~\xc2\x85", "ny"},
        {"^[\\w\\s-]\\d{1,2}?$~-12~\xc3\xa9"
         "1~a\xd9\xa1",
         "ynn"},
        {"^[[:alpha:][^]$~:\n~b\n", "yn"},
        {"^[]?\\ud83d*$~~a", "yn"},
        {"^\\ud83d\\ude00\\u{41}\\x42\\cJ\\t\\.[\\b]$~\xf0\x9f\x98\x80"
         "AB\n\t.\b",
         "y"},
        {"^\\p{Uppercase_Letter}\\P{Script=Latin}\\p{gc=Nd}$~A\xce\xb1"
         "1~Aa1",
         "yn"},
        {"^(?<$a>a|b)\\k<$a>(c)?\\2(?!d)~aa~ab~aad", "ynn"},
        {"^[^\\W\\p{Lu}][^\\D\\p{Lu}]$~a1~A1~\xe6\x97\xa5"
         "1~a\xd9\xa1",
         "ynnn"},
        {"(?<=a+)b~ab", "?"},
    };
    test_rows(search, rows, ABP_COUNT(rows));
}

Test(jsonschema, refuses_patterns_that_ecmascript_does)
{
    static const char *const patterns[] = {"a\\-b",
                                           "\\A",
                                           "(?i)a",
                                           "a++",
                                           "a{",
                                           "a{2,1}",
                                           "]",
                                           "(",
                                           ")",
                                           "[a",
                                           "\\",
                                           "[\\d-a]",
                                           "[b-a]",
                                           "\\1",
                                           "\\k<a>",
                                           "(?=a)*",
                                           "\\p{Greek}",
                                           "\\01",
                                           "\\u12",
                                           "(?<1>a)",
                                           "(?<a>a)(?<a>b)",
                                           "\\p{sc=Nowhere}",
                                           "\\p{Script=GREEK}",
                                           "\\p{sc=greek}",
                                           "\\p{sc=Olditalic}",
                                           "\\p{scx=OldItalic}",
                                           "\\p{sc=Gre_Ek}",
                                           "\\p{sc=Signwriting}",
                                           "\\p{sc=Hrkt}",
                                           "\\p{Wspace}"};
    for (size_t i = 0; i < ABP_COUNT(patterns); i++)
        test_same(search(patterns[i]), "bad pattern", patterns[i]);
}

Test(jsonschema, knows_each_name_of_a_property)
{
    static const test_row rows[] = {
        {"^\\p{WSpace}\\p{space}\\p{White_Space}$~ \t\xc2\x85~ \t\xef\xbb\xbf", "yn"},
        {"\\p{Script=Old_Italic}~\xf0\x90\x8c\x80~a", "yn"},
        {"\\p{sc=SignWriting}~\xf0\x9d\xa0\x80~a", "yn"},
        {"\\p{sc=Qaac}~\xe2\xb2\x80~a", "yn"},
        {"\\p{sc=Tolong_Siki}\\p{scx=Kawi}", ""},
        {"\\p{CWKCF}\\p{Changes_When_NFKC_Casefolded}~AA", "?"},
    };
    test_rows(search, rows, ABP_COUNT(rows));
}

/* PCRE2 would say that U+0964 has the extension Common, and that U+2211 is not mirrored. */
Test(jsonschema, judges_only_ascii_by_a_property_that_pcre2_has_wrong)
{
    cr_expect_str_eq(search("\\p{scx=Common}~1~a~\xe0\xa5\xa4"), "yn?");
    cr_expect_str_eq(search("\\p{scx=Inherited}~a~\xcd\x82"), "n?");
    cr_expect_str_eq(search("\\p{Bidi_Mirrored}~(~a~\xe2\x88\x91"), "yn?");
}

Test(jsonschema, offers_a_schema_whose_only_fault_is_a_misspelt_script)
{
    jsonschema_error error;
    jsonschema_report report;
    const abp_json *source = test_json("{'pattern':'\\\\p{sc=LATIN}','not':{'const':'b'}}");
    cr_assert(!jsonschema_compile(test_arena(), source, &error) && error.pardonable);
    cr_expect(error.value == abp_json_get(source, "pattern") && !error.undecided);
    cr_expect_eq(jsonschema_check(error.pardonable, test_json("'a'"), &report), JSONSCHEMA_VALID);
    cr_expect_eq(jsonschema_check(error.pardonable, test_json("'b'"), &report), JSONSCHEMA_INVALID);
    source = test_json("{'pattern':'\\\\p{sc=LATIN}','not':{'pattern':'('}}");
    cr_expect(!jsonschema_compile(test_arena(), source, &error) && !error.pardonable);
}

/* Searches `unit` repeated `count` times, and then once more. */
static const char *search_around(const char *pattern, const char *unit, size_t count)
{
    const char *text = test_repeat(unit, count);
    return search(test_format("%s~%s~%s%s", pattern, text, text, unit));
}

Test(jsonschema, counts_more_rounds_than_pcre2_can_copy)
{
    cr_expect_str_eq(search_around("^(\\S+\\s*){1,500}$", "a ", 500), "yn");
    cr_expect_str_eq(search("^(\\S+\\s*){1,500}$~two words~ indented~"), "ynn");
    cr_expect_str_eq(search_around("^(.|\\n){1,1000}$", "\xc3\xa9\n", 500), "yn");
    cr_expect_str_eq(search_around("^(?<line>(\\S,){2}\\n){900,}?$", "a,b,\n", 899), "ny");
    cr_expect_str_eq(search_around("^((a|b){1,100};){1,100}$", "ab;", 100), "yn");
    cr_expect_str_eq(search("^(\\S|\\S\\S\\s){2,900}c$~ab ab c~ab c"), "yn");
}

Test(jsonschema, judges_a_text_that_is_no_longer_than_a_huge_count)
{
    cr_expect_str_eq(search_around("^(.|\\n){2,10000}$", "\xc3\xa9", 10000), "y?");
    cr_expect_str_eq(search("^(.|\\n){2,10000}$~a~a\r~a\n"), "nny");
    cr_expect_str_eq(search_around("^a{1,70000}$", "a", 70000), "y?");
}

/* A call would not keep the capture. */
Test(jsonschema, gives_no_verdict_on_a_large_count_with_a_backreference)
{
    cr_expect_str_eq(search("^(\\S\\s?){1,900}\\1$~abb"), "?");
}

Test(jsonschema, gives_up_on_endless_work_even_under_not)
{
    cr_expect_str_eq(judge("{'not':{'$ref':'#'}}, 1"), "?");
    cr_expect_str_eq(judge("{'anyOf':[{'$ref':'#'},{'$ref':'#'}]}, 1"), "?");
    cr_expect_str_eq(
        judge(test_format("{'not':{'pattern':'^(a+)+$'}}, '%sb'", test_repeat("a", 60))), "?");
    cr_expect_str_eq(search(test_format("(?=a*)[bc]~%s", test_repeat("a", 100000))), "?");
}

/* ECMA-262 §22.2.2.3.1 clears the capture at each round, so "ab" fits; PCRE2 would keep it. */
Test(jsonschema, gives_no_verdict_where_pcre2_keeps_an_earlier_capture)
{
    cr_expect_str_eq(search("^(?:(a)|b)+\\1$~ab"), "?");
    cr_expect_str_eq(search("^(a|b)+\\1$~abb~aba"), "yn");
    cr_expect_str_eq(search("^(a\\1){2}$~aa"), "?");
}

/* Neither fits "a" or "abb": an empty round is undone, and a lookbehind ends at its left. */
Test(jsonschema, gives_no_verdict_where_pcre2_makes_another_capture)
{
    cr_expect_str_eq(search("^(a?)+\\1$~a"), "?");
    cr_expect_str_eq(search("^..(?<=(.){2})\\1$~abb"), "?");
    cr_expect_str_eq(search("^(a?)b(c|d*e)+\\1$~abca~bde~abc"), "yyn");
}

Test(jsonschema, counts_what_a_pattern_reads_before_it_fails)
{
    const char *run = test_format("%s0", test_repeat("a", 9999));
    cr_expect_str_eq(search(test_format("[a-z]{9999}0$~%s", run)), "y");
    cr_expect_str_eq(search(test_format("[a-z]{10000}~%s", test_repeat(run, 10))), "?");
    cr_expect_str_eq(search(test_format("^(a*)0.*?\\1b~a%sb", test_repeat(run, 30))), "?");
    const char *wide = test_format("^[%s]*$", test_repeat("\\u4e00", 5000));
    cr_expect_str_eq(search(test_format("%s~\xe4\xb8\x80~%s", wide, test_repeat(run, 30))), "y?");
    /* The translation of this class is just over 65,536 bytes, a length that a callout cannot give.
     */
    cr_expect_str_eq(search(test_format("^[%s]*$~%s", test_repeat("\\u4e00", 8192), run)), "?");
}

/* Each second text takes a few million items, and thousands of hops between two of them. */
Test(jsonschema, counts_the_rounds_and_alternatives_that_a_pattern_leaves)
{
    const char *rounds = test_format("%saaaaaaaaaaaaaaaaaa", test_repeat("b", 800));
    cr_expect_str_eq(search(test_format("^(?:a|[ab]){1,900}[cd]~aaa~%s", rounds)), "n?");
    cr_expect_str_eq(search(test_format("^(?:a|[ab])+[cd]~%s", rounds)), "n");
    const char *others = test_repeat("b|", 2000);
    const char *texts = test_format("aaa~%s", test_repeat("a", 18));
    cr_expect_str_eq(search(test_format("^(?:(?:a|a)*|%sb)[cd]~%s", others, texts)), "n?");
    cr_expect_str_eq(search(test_format("^(?:%s(?:a|a)*)[cd]~%s", others, texts)), "n?");
    cr_expect_str_eq(search(test_format("^(?:a|a)*(?!|%s)~%s", others, texts)), "n?");
    cr_expect_str_eq(search(test_format("^a*a*a*a*a*a*a*(?:%s){0}[cd]~%s", others, texts)), "n?");
    cr_expect_str_eq(search(test_format("^(?:a|a)*[cd]~%s", texts)), "nn");
}

Test(jsonschema, compiles_only_the_patterns_that_a_check_needs_and_counts_that)
{
    const char *many = test_list("[]", "{'pattern':'(a?){1,2000}'}", 6000);
    cr_expect_str_eq(judge(test_format("{'allOf':%s}, 1, 'a'", many)), "y?");
    cr_expect_lt(test_arena()->used, 64 << 20);
}

Test(jsonschema, gives_up_on_a_schema_that_is_past_a_limit)
{
    cr_expect_str_eq(search(test_repeat("a", 65537)), "limit pattern");
    cr_expect_str_eq(search(test_repeat("(", 201)), "limit pattern");
    cr_expect_str_eq(judge(test_format("{'$id':'%s'}", test_repeat("a", 2049))), "limit $id");
    const char *large = test_format("{'$id':'/%s/','allOf':%s}", test_repeat("a", 2000),
                                    test_list("[]", "{'$id':'@'}", 80000));
    cr_expect(strstr(judge(large), "limit allOf["));
}

Test(jsonschema, reports_every_failure_at_its_value)
{
    jsonschema_error error;
    jsonschema_report report;
    jsonschema *schema = jsonschema_compile(
        test_arena(), test_json("{'required':['b'],'properties':{'a':{'maximum':1}}}"), &error);
    const abp_json *instance = test_json("{'a':2}");
    cr_assert_eq(jsonschema_check(schema, instance, &report), JSONSCHEMA_INVALID);
    cr_assert_eq(report.count, 2);
    cr_expect(report.errors[0].value == instance && report.errors[1].value == instance + 1);
    cr_expect_str_eq(report.errors[0].message, "must have the member \"b\"");
    cr_expect_str_eq(report.errors[1].message, "must be at most 1");
}
