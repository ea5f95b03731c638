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
                                           "\\p{sc=Nowhere}"};
    for (size_t i = 0; i < ABP_COUNT(patterns); i++)
        test_same(search(patterns[i]), "bad pattern", patterns[i]);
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
}

Test(jsonschema, counts_what_a_pattern_reads_before_it_fails)
{
    const char *run = test_format("%s0", test_repeat("a", 9999));
    cr_expect_str_eq(search(test_format("[a-z]{9999}0$~%s", run)), "y");
    cr_expect_str_eq(search(test_format("[a-z]{10000}~%s", test_repeat(run, 10))), "?");
    cr_expect_str_eq(search(test_format("^(a*)0.*?\\1b~a%sb", test_repeat(run, 30))), "?");
    const char *wide = test_format("^[%s]*$", test_repeat("\\u4e00", 5000));
    cr_expect_str_eq(search(test_format("%s~\xe4\xb8\x80~%s", wide, test_repeat(run, 30))), "y?");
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
