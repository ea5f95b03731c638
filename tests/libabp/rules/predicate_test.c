#include "rules/predicate.h"
#include "support/table.h"

#define UNRESOLVED "predicate_path_unresolved"
#define YES "{'op':'present','path':['p']}"
#define NO "{'op':'absent','path':['p']}"
#define FAULT "{'op':'eq','path':['p','none'],'value':1}"

static const char *judged(const char *text)
{
    const abp_json *ports =
        test_json("{'p':{'n':2,'s':'\\uff3a','l':[null,{'b':1,'a':2}],'0':1,'':1}}");
    abp_index names = abp_json_index(test_arena(), ports);
    const abp_json *predicate = test_json(text);
    bool holds = false;
    if (abp_predicate_check(test_pass(), predicate, &names) &&
        abp_predicate_evaluate(test_pass(), predicate, ports, &holds))
        return holds ? "true" : "false";
    return test_outcome(false);
}

Test(predicate, reports_faults_of_shape_in_the_protocols_order)
{
    const test_row rows[] = {
        {"[]", "invalid_type"},
        {"{'a':1}", "missing_required_field"},
        {"{'a':1,'op':1}", "invalid_type"},
        {"{'a':1,'op':'constructor'}", "predicate_op_unknown"},
        {"{'a':1,'op':'eq'}", "unknown_member"},
        {"{'op':'present','path':['p'],'value':1}", "unknown_member"},
        {"{'op':'eq','path':1}", "missing_required_field"},
        {"{'op':'and','args':{}}", "invalid_type"},
        {"{'op':'or','args':[]}", "invalid_cardinality"},
        {"{'op':'not','args':[1,1]}", "invalid_cardinality"},
        {"{'op':'or','args':[" YES ",1]}", "invalid_type"},
        {"{'op':'absent','path':[]}", "invalid_type"},
        {"{'op':'absent','path':{'a':'p'}}", "invalid_type"},
        {"{'op':'absent','path':['q',0]}", "invalid_type"},
        {"{'op':'in','path':['q'],'values':1}", UNRESOLVED},
        {"{'op':'in','path':['p'],'values':{}}", "invalid_type"},
    };
    test_rows(judged, rows, ABP_COUNT(rows));
}

Test(predicate, has_at_most_256_nodes)
{
    const char *others = test_repeat(YES ",", 255);
    const test_row rows[] = {
        {test_format("{'op':'and','args':%s}", test_list("[]", YES, 255)), "true"},
        {test_format("{'op':'and','args':[%s{}]}", others), "predicate_nodes_exceeded"},
        {test_format("{'op':'and','args':[%s1]}", others), "invalid_type"},
    };
    test_rows(judged, rows, ABP_COUNT(rows));
}

Test(predicate, evaluates_every_operand)
{
    const test_row rows[] = {
        {"{'op':'and','args':[" NO "," YES "]}", "false"},
        {"{'op':'or','args':[" YES "," NO "]}", "true"},
        {"{'op':'or','args':[" NO "]}", "false"},
        {"{'op':'not','args':[" NO "]}", "true"},
        {"{'op':'not','args':[" YES "]}", "false"},
        {"{'op':'or','args':[" YES "," FAULT "]}", UNRESOLVED},
        {"{'op':'and','args':[" NO "," FAULT "]}", UNRESOLVED},
    };
    test_rows(judged, rows, ABP_COUNT(rows));
}

/* The outcome has a letter for comparing 2 with each of 1.5, 2.0 and 10. */
static const char *against_three(const char *op)
{
    const char *start = test_format("{'op':'%s','path':['p','n'],'value':", op);
    return test_format("%c%c%c", *judged(test_format("%s1.5}", start)),
                       *judged(test_format("%s2.0}", start)), *judged(test_format("%s10}", start)));
}

Test(predicate, compares_numbers_by_value)
{
    const test_row rows[] = {
        {"eq", "ftf"}, {"ne", "tft"}, {"lt", "fft"}, {"lte", "ftt"}, {"gt", "tff"}, {"gte", "ttf"},
    };
    test_rows(against_three, rows, ABP_COUNT(rows));
}

Test(predicate, orders_strings_by_code_point_and_nothing_else)
{
    const test_row rows[] = {
        {"{'op':'lt','path':['p','s'],'value':'\\ud800\\udc00'}", "true"},
        {"{'op':'lt','path':['p','s'],'value':1}", UNRESOLVED},
        {"{'op':'gte','path':['p','l','0'],'value':null}", UNRESOLVED},
        {"{'op':'ne','path':['p','n'],'value':'2'}", "true"},
        {"{'op':'in','path':['p','l','1'],'values':[{'a':2,'b':1.0},1]}", "true"},
        {"{'op':'in','path':['p','n'],'values':[]}", "false"},
    };
    test_rows(judged, rows, ABP_COUNT(rows));
}

static const char *presence(const char *steps)
{
    return judged(test_format("{'op':'present','path':['p',%s]}", steps));
}

Test(predicate, takes_only_plain_indices_as_steps_into_arrays)
{
    const test_row rows[] = {
        {"'l','0'", "true"},
        {"'l','1','a'", "true"},
        {"'0'", "true"},
        {"''", "true"},
        {"'l','2'", "false"},
        {"'l','01'", "false"},
        {"'l','-0'", "false"},
        {"'l',''", "false"},
        {"'l','length'", "false"},
        {"'l','4294967296'", "false"},
        {"'l','18446744073709551616'", "false"},
        {"'s','0'", "false"},
        {"'x','y'", "false"},
    };
    test_rows(presence, rows, ABP_COUNT(rows));
}
