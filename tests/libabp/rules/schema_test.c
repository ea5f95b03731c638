#include "rules/schema.h"
#include "support/table.h"

#define NOT_ALLOWED "schema_keyword_not_allowed"
#define BAD_VALUE "schema_keyword_value_invalid"
#define TOO_COMPLEX "schema_complexity_exceeded"
#define UNRESOLVABLE "schema_ref_unresolvable"
#define CYCLE "schema_ref_cycle"

static const char *checked(const char *schema)
{
    return test_outcome(abp_schema_check(test_pass(), test_json(schema)));
}

static const char *keyword(const char *members)
{
    return checked(test_format("{%s}", members));
}

Test(schema, is_an_object_or_a_boolean)
{
    const test_row rows[] = {
        {"true", "ok"},
        {"false", "ok"},
        {"{}", "ok"},
        {"null", "schema_invalid_shape"},
        {"[]", "schema_invalid_shape"},
        {"'object'", "schema_invalid_shape"},
        {"1", "schema_invalid_shape"},
    };
    test_rows(checked, rows, ABP_COUNT(rows));
}

Test(schema, allows_sixteen_keywords_and_no_others)
{
    const test_row rows[] = {
        {"'$defs':{'a':true},'$ref':'#/$defs/a','additionalProperties':false,'const':null,"
         "'enum':[],'items':{},'maxItems':0,'maxLength':1e+21,'maximum':-1.5,'minItems':2.0,"
         "'minLength':-0,'minimum':7,'oneOf':[true,{}],'properties':{},'required':[],"
         "'type':['null','boolean','object','array','number','string','integer']",
         "ok"},
        {"'enum':[1,1,{'title':0}],'const':{'$ref':0}", "ok"},
        {"'properties':{'title':true,'$ref':true}", "ok"},
        {"'\\u0074ype':'null'", "ok"},
        {"'title':'a'", NOT_ALLOWED},
        {"'$schema':'a'", NOT_ALLOWED},
        {"'anyOf':[true]", NOT_ALLOWED},
        {"'Type':'null'", NOT_ALLOWED},
        {"'typo':'null'", NOT_ALLOWED},
        {"'minLengtH':1", NOT_ALLOWED},
        {"'type\\u0000':'null'", NOT_ALLOWED},
        {"'':1", NOT_ALLOWED},
        {"'items':{'format':'a'}", NOT_ALLOWED},
        {"'$defs':{'a':{'not':{}}}", NOT_ALLOWED},
        {"'oneOf':[{'default':1}]", NOT_ALLOWED},
        {"'$ref':''", NOT_ALLOWED},
        {"'$ref':'other#/a'", NOT_ALLOWED},
        {"'$ref':'#a'", NOT_ALLOWED},
        {"'$ref':'#/~2'", NOT_ALLOWED},
        {"'$ref':'#/a~'", NOT_ALLOWED},
    };
    test_rows(keyword, rows, ABP_COUNT(rows));
}

Test(schema, checks_the_value_of_each_keyword)
{
    static const char *const members[] = {
        "'$ref':1",
        "'type':'text'",
        "'type':'strinG'",
        "'type':''",
        "'type':1",
        "'type':[]",
        "'type':['null','null']",
        "'type':['null',1]",
        "'type':[['null']]",
        "'type':{'a':'null'}",
        "'enum':{}",
        "'minimum':'1'",
        "'maximum':null",
        "'minLength':-1",
        "'maxLength':1.5",
        "'minItems':'1'",
        "'maxItems':-1e+21",
        "'required':'a'",
        "'required':[1]",
        "'required':['a','b','\\u0061']",
        "'properties':[]",
        "'properties':{'a':1}",
        "'items':[]",
        "'additionalProperties':null",
        "'oneOf':[]",
        "'oneOf':{'a':{}}",
        "'oneOf':[true,1]",
        "'$defs':true",
        "'$defs':{'a':null}",
    };
    for (size_t i = 0; i < ABP_COUNT(members); i++)
        test_same(keyword(members[i]), BAD_VALUE, members[i]);
}

Test(schema, reports_faults_depth_first_and_references_last)
{
    const test_row rows[] = {
        {"'items':{'title':1},'type':1", NOT_ALLOWED},
        {"'items':{'type':1},'title':1", BAD_VALUE},
        {"'oneOf':[{'title':1},1]", BAD_VALUE},
        {"'properties':{'a':{'title':1},'b':1}", NOT_ALLOWED},
        {"'$ref':'#/none','type':1", BAD_VALUE},
        {"'$ref':'#','items':{'$ref':'#/none'}", UNRESOLVABLE},
    };
    test_rows(keyword, rows, ABP_COUNT(rows));
}

/* Each row's score is worked out by hand, with an empty `enum` among its keywords. */
Test(schema, passes_at_complexity_512_and_not_at_513)
{
    static const struct {
        const char *members;
        size_t values, keywords, branches, depth;
    } rows[] = {
        {"", 2, 1, 0, 3},
        {",'type':['null','string']", 5, 2, 0, 3},
        {",'const':{'type':{'a':[1]}}", 6, 2, 0, 5},
        {",'oneOf':[true,{'type':'null'}]", 6, 3, 2, 4},
        {",'properties':{'a':{'items':false},'b':true}", 6, 3, 0, 4},
        {",'$defs':{'a':true},'items':{'items':{'$ref':'#/$defs/a'}}", 6, 5, 0, 3},
        {",'required':['a'],'additionalProperties':{}", 5, 3, 0, 3},
    };
    for (size_t i = 0; i < ABP_COUNT(rows); i++) {
        size_t room =
            512 - rows[i].values - rows[i].keywords - rows[i].branches - 4 * rows[i].depth;
        for (size_t over = 0; over <= 1; over++)
            test_same(keyword(test_format("'enum':%s%s", test_list("[]", "0", room + over),
                                          rows[i].members)),
                      over ? TOO_COMPLEX : "ok", rows[i].members);
    }
}

Test(schema, reads_the_meter_only_at_objects_and_after_keywords)
{
    const char *booleans = test_repeat("'@':true,", 900);
    const char *branches = test_repeat("true,", 9999);
    const char *names = test_repeat("'@',", 9999);
    const test_row rows[] = {
        {test_format("'properties':{%s'z':1}", booleans), BAD_VALUE},
        {test_format("'properties':{%s'z':{'title':1}}", booleans), TOO_COMPLEX},
        {test_format("'properties':{%s'z':true},'title':1", booleans), TOO_COMPLEX},
        {test_format("'oneOf':[%strue]", branches), TOO_COMPLEX},
        {test_format("'oneOf':[%s1]", branches), BAD_VALUE},
        {test_format("'oneOf':[{'title':1},%strue]", branches + 5), TOO_COMPLEX},
        {test_format("'required':[%s'z']", names), TOO_COMPLEX},
        {test_format("'required':[%s'0']", names), BAD_VALUE},
    };
    test_rows(keyword, rows, ABP_COUNT(rows));
}

Test(schema, resolves_references_only_to_schemas)
{
    const test_row rows[] = {
        {"'$defs':{'a/b~':{}},'$ref':'#/$defs/a~1b~0'", "ok"},
        {"'$defs':{'~1':{}},'$ref':'#/$defs/~01'", "ok"},
        {"'$defs':{'':{}},'$ref':'#/$defs/'", "ok"},
        {"'$ref':'#/oneOf/1','oneOf':[true,false]", "ok"},
        {"'$ref':'#/properties/a/items','properties':{'a':{'items':{}}}", "ok"},
        {"'$defs':{'a b':{}},'$ref':'#/$defs/a%20b'", UNRESOLVABLE},
        {"'$defs':{},'$ref':'#/$defs'", UNRESOLVABLE},
        {"'$ref':'#/'", UNRESOLVABLE},
        {"'$ref':'#/$ref'", UNRESOLVABLE},
        {"'$ref':'#/const','const':{}", UNRESOLVABLE},
        {"'$ref':'#/enum/0','enum':[true]", UNRESOLVABLE},
        {"'$ref':'#/oneOf/01','oneOf':[true,true]", UNRESOLVABLE},
        {"'$ref':'#/oneOf/1','oneOf':[true]", UNRESOLVABLE},
        {"'$ref':'#/oneOf/18446744073709551616','oneOf':[true]", UNRESOLVABLE},
        {"'$defs':{'unused':{'$ref':'#/none'}}", UNRESOLVABLE},
    };
    test_rows(keyword, rows, ABP_COUNT(rows));
}

Test(schema, denies_the_cycles_that_evaluation_could_reach)
{
    const test_row rows[] = {
        {"'$ref':'#'", CYCLE},
        {"'items':{'$ref':'#'}", CYCLE},
        {"'additionalProperties':{'$ref':'#'}", CYCLE},
        {"'oneOf':[true,{'$ref':'#'}]", CYCLE},
        {"'properties':{'$defs':{'$ref':'#'}}", CYCLE},
        {"'$defs':{'a':{'$ref':'#/$defs/b'},'b':{'$ref':'#/$defs/a'}},'$ref':'#/$defs/a'", CYCLE},
        {"'$defs':{'a':{'$ref':'#/$defs/a'}}", "ok"},
        {"'$defs':{'a':{'$ref':'#'}}", "ok"},
        {"'$defs':{'a':{}},'$ref':'#/$defs/a','items':{'$ref':'#/$defs/a'}", "ok"},
    };
    test_rows(keyword, rows, ABP_COUNT(rows));
}

static const char *chain(size_t links, bool doubled)
{
    abp_buffer out = {.arena = test_arena()};
    for (size_t i = 0; i < links; i++) {
        const char *next = test_format("'$ref':'#/$defs/%zu'", i + 1);
        abp_buffer_printf(&out, "'%zu':{%s%s},", i, next,
                          doubled ? test_format(",'items':{%s}", next) : "");
    }
    return test_format("'$ref':'#/$defs/0','$defs':{%s'%zu':true}", abp_buffer_text(&out), links);
}

Test(schema, follows_the_longest_chain_and_the_widest_fan_out)
{
    const test_row rows[] = {
        {chain(247, false), "ok"},
        {chain(248, false), TOO_COMPLEX},
        {chain(98, true), "ok"},
        {chain(99, true), TOO_COMPLEX},
    };
    test_rows(keyword, rows, ABP_COUNT(rows));
}
