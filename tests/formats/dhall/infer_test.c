/* What has a type follows from the standard's type-inference.md. */
#include "formats/dhall/evaluate.h"

Test(dhall_infer, types_may_be_computed_and_passed)
{
    static const dhall_sample samples[] = {
        {"let id = \\(a : Type) -> \\(x : a) -> x in id (List Bool) [ id Bool True ]", "[true]"},
        {"let T = { a : { b : Bool } } //\\\\ { a : { c : Bool } } in { a = { b = True, c = False "
         "} } : T",
         "{'a':{'b':true,'c':false}}"},
        {"(\\(a : Type) -> \\(a : a) -> [ a ]) Bool True", "[true]"},
        {"Kind : Sort", "null"},
        {"{ t = Bool, k = Type } : { t : Type, k : Kind }", "{'k':null,'t':null}"},
        {"(forall (a : Type) -> a) : Type", "null"},
        {"(Type -> Type) : Kind", "null"},
        {"\\(x : <>) -> merge {=} x : Bool", "null"},
    };
    test_dhall_values(samples, ABP_COUNT(samples));
}

Test(dhall_infer, an_expression_without_a_type_is_refused)
{
    static const dhall_sample samples[] = {
        {"x", "invalid 1:1: `x` is not defined"},
        {"Sort", "Sort has no type"},
        {"{ a = Kind }", "nothing of type Sort"},
        {"\\(x : 1) -> x", "expected a type"},
        {"True True", "expected a function"},
        {"Natural/even True", "1:14: expected Natural, but this has the type Bool"},
        {"if True then 1 else \"\"", "expected Natural, but this has the type Text"},
        {"\"${1}\"", "expected Text"},
        {"[ 1, True ]", "1:6: expected Natural"},
        {"[ Bool ]", "must be a value, not a type"},
        {"Some { t = Bool }", "must be a value, not a type"},
        {"[] : Bool", "must be a List"},
        {"1 # 2", "expected a List"},
        {"assert : Bool", "needs an equivalence"},
        {"assert : 1 === 2", "the assertion is false"},
        {"{ a : Bool, a : Bool }", "repeats the name `a`"},
        {"{ a = 1 }.b", "the record has no field `b`"},
        {"{ a = 1 }.{ a, a }", "repeats the name `a`"},
        {"{ a = 1 }.(Bool)", "expected a record type"},
        {"< A >.B", "the union has no alternative `B`"},
        {"True.a", "expected a record or a union"},
        {"{ a = 1 } /\\ { a = 2 }", "both sides cannot have `a`"},
        {"1 // {=}", "expected a record"},
        {"1 with a = 1", "expected a record to update"},
        {"{=} with ? = 1", "expected an Optional"},
        {"(Some 1) with ? = True", "expected Natural"},
        {"toMap {=}", "toMap of an empty record needs a type"},
        {"toMap { a = 1, b = True }", "expected Natural"},
        {"merge {=} 1", "expected a union or an Optional"},
        {"merge {=} < A >.A", "no handler for `A`"},
        {"merge { A = 1, B = 1 } < A >.A", "no alternative `B`"},
        {"merge { A = 1 } (< A : Bool >.A True)", "needs a function as the handler"},
        {"merge { A = None } (< A : Type >.A Bool)", "depends on the argument"},
        {"\\(x : <>) -> merge {=} x", "empty union needs a type"},
        {"{ Type = {}, default = 1 }::{=}", "a record as the field `default`"},
        {"let a : (\\(x : Bool) -> x x) (\\(x : Bool) -> x x) = 1 in a", "expected a function"},
    };
    test_dhall_failures(samples, ABP_COUNT(samples));
}

Test(dhall_infer, a_mismatch_points_at_the_field)
{
    static const dhall_sample samples[] = {
        {"{ a = [ { b = \"x\" } ] } : { a : List { b : Optional Text } }",
         "1:15: expected Optional Text, but the field `b` has the type Text; put `Some` before it"},
        {"{ a = 1, z = 2 } : { a : Natural }", "1:14: the expected record type has no field `z`"},
        {"{ a = 1 } : { a : Natural, b : Bool }", "lacks the field `b`"},
        {"List/head : < A | B >",
         "expected < A | B >, but this has the type Type -> (List a) -> Optional a"},
    };
    test_dhall_failures(samples, ABP_COUNT(samples));
}

Test(dhall_infer, names_interpolation_and_its_escape_for_a_fault_within_it)
{
    static const dhall_sample samples[] = {
        {"\"cd ${HOME}\"", "`HOME` is not defined; in Dhall text ${ starts an interpolation"},
        {"\"cd ${HOME}\"", "write \\${ for"},
        {"''\ncd ${HOME}\n''", "write ''${ for"},
        {"\"${HOME:-/root}\"", "write \\${ for"},
        {"''\n${{ github.ref }}\n''", "write ''${ for"},
        {"\"${1}\"", "write \\${ for"},
        {"\"${#list[@]}\"", "write \\${ for"},
    };
    test_dhall_failures(samples, ABP_COUNT(samples));
    cr_expect_null(strstr(test_dhall(NULL, abp_span_of("\"${\"a\"}\" ++ b")), "interpolation"));
    cr_expect_str_eq(test_dhall(NULL, abp_span_of("\"\\${a}\" ++ ''\n''${b}''")), "'${a}${b}'");
}
