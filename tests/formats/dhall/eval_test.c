/* The expected values follow from the standard's beta-normalization.md. */
#include "formats/dhall/evaluate.h"
#include "json/write.h"

Test(dhall_eval, numbers_have_no_fixed_width)
{
    static const dhall_sample samples[] = {
        {"Natural/show (18446744073709551615 + 1)", "'18446744073709551616'"},
        {"Natural/show (4294967296 * 4294967296 * 10)", "'184467440737095516160'"},
        {"[ Natural/subtract 2 5, Natural/subtract 5 2, Integer/clamp -1, Integer/clamp +1 ]",
         "[3,0,0,1]"},
        {"[ Natural/even 256, Natural/odd 257, Natural/isZero 0, Natural/odd 0 ]",
         "[true,true,true,false]"},
        {"Integer/show (Integer/negate (Natural/toInteger 3)) ++ Integer/show (Integer/negate +0)",
         "'-3+0'"},
        {"Double/show (Integer/toDouble -9007199254740993)", "'-9.007199254740992e15'"},
        {"Natural/fold 3 Text (\\(t : Text) -> t ++ \"a\") \"\"", "'aaa'"},
        {"Natural/build (\\(n : Type) -> \\(s : n -> n) -> \\(z : n) -> s (s z))", "2"},
    };
    test_dhall_values(samples, ABP_COUNT(samples));
}

Test(dhall_eval, show_writes_what_dhall_would_read)
{
    static const dhall_sample samples[] = {
        {"[ Double/show 0.1, Double/show 0.05, Double/show 100.0, Double/show 1e7 ]",
         "['0.1','5.0e-2','100.0','1.0e7']"},
        {"[ Double/show -0.0, Double/show NaN, Double/show -Infinity ]",
         "['-0.0','NaN','-Infinity']"},
        {"Text/show \"$\\n\\u001f\"", "'\\'\\\\u0024\\\\n\\\\u001F\\''"},
        {"[ Date/show 0001-02-03, Time/show 04:05:06.70, TimeZone/show -00:00 ]",
         "['0001-02-03','04:05:06.70','-00:00']"},
        {"[ showConstructor (Some 1), showConstructor (< A : Bool >.A True) ]", "['Some','A']"},
    };
    test_dhall_values(samples, ABP_COUNT(samples));
}

Test(dhall_eval, lists_records_and_unions_compute)
{
    static const dhall_sample samples[] = {
        {"List/reverse Natural ([ 1 ] # ([] : List Natural) # [ 2, 3 ])", "[3,2,1]"},
        {"[ List/head Bool [ True, False ], List/last Bool [ True, False ], List/head Bool ([] : "
         "List Bool) ]",
         "[true,false,null]"},
        {"List/indexed Text [ \"a\" ]", "[{'index':0,'value':'a'}]"},
        {"List/length { index : Natural, value : Bool } (List/indexed Bool ([] : List Bool))", "0"},
        {"List/fold Text [ \"a\", \"b\" ] Text (\\(x : Text) -> \\(y : Text) -> x ++ y) \"c\"",
         "'abc'"},
        {"List/build Bool (\\(l : Type) -> \\(c : Bool -> l -> l) -> \\(n : l) -> c True (c False "
         "n))",
         "[true,false]"},
        {"[ Text/replace \"aa\" \"b\" \"aaaxa\", Text/replace \"\" \"b\" \"a\" ]", "['baxa','a']"},
        {"{ a = 1, b = 2, c = 3 }.{ c, a }.({ c : Natural })", "{'c':3}"},
        {"{ a = Some { b = 1 } } with a.?.b = 2 with c.d = 3", "{'a':{'b':2},'c':{'d':3}}"},
        {"(None Bool) with ? = True", "null"},
        {"{ Type = { a : Bool, b : Bool }, default = { a = True } }::{ b = False }",
         "{'a':true,'b':false}"},
        {"merge { A = 0, B = \\(n : Natural) -> n } (< A | B : Natural >.B 4) : Natural", "4"},
        {"merge { None = \"no\", Some = \\(t : Text) -> t } (None Text)", "'no'"},
        {"if True != True == False then 1 else 2", "1"},
    };
    test_dhall_values(samples, ABP_COUNT(samples));
}

Test(dhall_eval, joining_never_disturbs_a_value_that_is_shared)
{
    static const dhall_sample samples[] = {
        {"let s = \"abcdefghijklmnopqrstuvwxyz\" ++ \"abcdefghijklmnopqrstuvwxyz\" in [ "
         "Text/replace s \"\" (s ++ \"1\"), Text/replace s \"\" (s ++ \"2\"), Text/replace s \"\" "
         "(\"3\" ++ s), Text/replace s \"\" (\"4\" ++ s) ]",
         "['1','2','3','4']"},
        {"let l = [ 1 ] # [ 2 ] in [ l # [ 3 ], l # [ 4 ], [ 5 ] # l, [ 6 ] # l, l # l ]",
         "[[1,2,3],[1,2,4],[5,1,2],[6,1,2],[1,2,1,2]]"},
    };
    test_dhall_values(samples, ABP_COUNT(samples));
}

Test(dhall_json, follows_dhall_to_json_and_never_rounds)
{
    static const dhall_sample samples[] = {
        {"toMap { b = 1, a = 2 }", "{'a':2,'b':1}"},
        {"toMap {=} : List { mapKey : Text, mapValue : Bool }", "{}"},
        {"toMap { a = 1 } # toMap { a = 2 }",
         "[{'mapKey':'a','mapValue':1},{'mapKey':'a','mapValue':2}]"},
        {"[ +9007199254740991, -9007199254740992 ]", "[9007199254740991,'-9007199254740992']"},
        {"[ 9007199254740994.0, 1e20, 1e300 ]", "[9007199254740994,100000000000000000000,1e+300]"},
        {"{ f = Natural/even, t = Bool, c = < A : Bool >.A, u = < A : Bool >.A True }",
         "{'c':null,'f':null,'t':null,'u':true}"},
    };
    test_dhall_values(samples, ABP_COUNT(samples));
}

/* Each claim holds for every b, n, t, l, r and o. */
static const char *under_unknowns(const char *claim)
{
    return test_dhall(NULL,
                      abp_span_of(abp_format(
                          test_arena(),
                          "\\(b : Bool) -> \\(n : Natural) -> \\(t : Text) -> \\(l : List Bool) -> "
                          "\\(r : { x : Bool, y : Bool }) -> \\(o : Optional Bool) -> assert : %s",
                          claim)));
}

Test(dhall_eval, simplifies_around_unknown_values)
{
    static const char *const claims[] = {
        "[ b || False, True && b, b == True, b != False, b || b ] === [ b, b, b, b, b ]",
        "[ b || True, False && b, b == b, b != b ] === [ True, False, True, False ]",
        "[ if b then True else False, if b then b else b ] === [ b, b ]",
        "[ n + 0, 1 * n, n * 0, Natural/subtract n n, Natural/subtract 0 n ] === [ n, n, 0, 0, n ]",
        "\"${t}\" ++ \"\" === t",
        "\"a\" ++ t ++ \"b${t}\" === \"a${t}b${t}\"",
        "Text/replace \"a\" t \"-a-\" === \"-${t}-\"",
        "l # ([] : List Bool) === l",
        "(r // { z = 1 }).z === 1",
        "[ (r // { z = 1 }).x, ({ z = 1 } /\\ r).x, r.{ x }.x ] === [ r.x, r.x, r.x ]",
        "({ x = b, z = 1 } // r).x === ({ x = b } // r).x",
        "(r // { z = 1 }).{ x, z } === r.{ x } // { z = 1 }",
        "r // r // {=} === r",
        "({ a = r } with a.x = b) === { a = r with x = b }",
        "(\\(x : Bool) -> \\(x : Bool) -> x@1) === (\\(p : Bool) -> \\(q : Bool) -> p)",
        "NaN === NaN",
    };
    for (size_t i = 0; i < ABP_COUNT(claims); i++)
        cr_expect_str_eq(under_unknowns(claims[i]), "null", "%s", claims[i]);
}

Test(dhall_eval, does_not_guess_at_unknown_values)
{
    static const char *const claims[] = {
        "n + 1 === 1 + n",
        "b == False === b",
        "(if b then 1 else 2) === 1",
        "l # [ b ] === [ b ] # l",
        "List/length Bool l === 0",
        "Text/replace \"a\" \"b\" t === t",
        "merge { None = b, Some = \\(x : Bool) -> x } o === b",
        "showConstructor o === \"None\"",
        "toMap r === toMap { x = b, y = b }",
        "(\\(x : Bool) -> x) === (\\(x : Bool) -> b)",
        "0.0 === -0.0",
    };
    for (size_t i = 0; i < ABP_COUNT(claims); i++)
        cr_expect(strstr(under_unknowns(claims[i]), "the assertion is false"), "%s", claims[i]);
}

Test(dhall_json, the_shape_keeps_what_the_value_loses)
{
    dhall_result result;
    abp_buffer out = {.arena = test_arena()};
    const char *source = "{ a = Some \"x\", b = None Bool, c = [ < U | V : Natural >.U ], d = +1 }";
    cr_assert_eq(dhall_evaluate_text(test_arena(), NULL, abp_span_of(source), &result), DHALL_OK);
    abp_put_value(&out, result.shape);
    cr_expect_str_eq(
        abp_buffer_text(&out),
        test_text(test_quoted("{'a':{'``':'Text'},'b':null,'c':[{'`U':null}],'d':'Integer'}")));
}
