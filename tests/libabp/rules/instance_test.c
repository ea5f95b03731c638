#include "rules/instance.h"
#include "support/table.h"

#define TYPE "invalid_type"
#define CONSTRAINT "invalid_constraint"
#define COUNT "invalid_cardinality"

/* A row's input is a schema, a comma and an instance. */
static const char *validated(const char *pair)
{
    const abp_json *both = test_json(test_format("[%s]", pair));
    abp_schema schema;
    cr_assert(abp_schema_parse(test_pass(), abp_json_item(both, 0), &schema), "%s", pair);
    return test_outcome(abp_instance_check(test_pass(), &schema, abp_json_item(both, 1)));
}

Test(instance, is_typed_and_compared_by_value)
{
    const test_row rows[] = {
        {"true,1", "ok"},
        {"{},null", "ok"},
        {"false,1", TYPE},
        {"{'type':'integer'},1.0", "ok"},
        {"{'type':'integer'},1e+300", "ok"},
        {"{'type':'integer'},1.5", TYPE},
        {"{'type':'integer'},'1'", TYPE},
        {"{'type':'number'},1", "ok"},
        {"{'type':['null','array']},[]", "ok"},
        {"{'type':['null','array']},{}", TYPE},
        {"{'type':'boolean'},false", "ok"},
        {"{'enum':[1,{'b':1,'a':2}]},{'a':2.0,'b':1}", "ok"},
        {"{'enum':[]},1", CONSTRAINT},
        {"{'const':null},null", "ok"},
        {"{'const':[[-0],'a']},[ [0],'\\u0061']", "ok"},
        {"{'const':[1,2]},[2,1]", CONSTRAINT},
        {"{'const':{'a':1}},{'b':1}", CONSTRAINT},
        {"{'const':{}},{'a':1}", CONSTRAINT},
        {"{'const':[1.0]},[2]", CONSTRAINT},
        {"{'const':true},false", CONSTRAINT},
        {"{'const':0},false", CONSTRAINT},
    };
    test_rows(validated, rows, ABP_COUNT(rows));
}

Test(instance, meets_limits_inclusively_and_only_those_of_its_own_type)
{
    const test_row rows[] = {
        {"{'minimum':1.5,'maximum':1.5},1.5", "ok"},
        {"{'minimum':1.5},1", CONSTRAINT},
        {"{'maximum':-1},0", CONSTRAINT},
        {"{'minLength':2,'maxLength':2},'\\ud83d\\ude00\\u0000'", "ok"},
        {"{'minLength':2},'\\u20ac'", CONSTRAINT},
        {"{'maxLength':1},'ab'", CONSTRAINT},
        {"{'minItems':1,'maxItems':1},[[1,2]]", "ok"},
        {"{'minItems':1e+21},[]", COUNT},
        {"{'maxItems':0},[1]", COUNT},
        {"{'minimum':9,'minLength':9,'minItems':9,'items':false},{'a':1}", "ok"},
        {"{'required':['a'],'properties':{'0':false},'additionalProperties':false},[1]", "ok"},
    };
    test_rows(validated, rows, ABP_COUNT(rows));
}

Test(instance, descends_into_members_items_and_branches)
{
    const test_row rows[] = {
        {"{'required':['a']},{'a':null}", "ok"},
        {"{'required':['a','b']},{'a':1}", COUNT},
        {"{'properties':{'a':false,'b':{'const':1}}},{'b':2}", CONSTRAINT},
        {"{'properties':{'a':true},'additionalProperties':false},{'a':1}", "ok"},
        {"{'properties':{'a':true},'additionalProperties':false},{'a':1,'b':1}", COUNT},
        {"{'additionalProperties':{'type':'null'}},{'a':null,'b':1}", TYPE},
        {"{'items':{'minimum':1}},[1,0]", CONSTRAINT},
        {"{'oneOf':[false,{'type':'null'}]},null", "ok"},
        {"{'oneOf':[false]},1", COUNT},
        {"{'oneOf':[{'type':'number'},{'type':'integer'}]},1", COUNT},
        {"{'$defs':{'a':false}},1", "ok"},
        {"{'$defs':{'a':{'const':1}},'items':{'$ref':'#/$defs/a'}},[1,1,2]", CONSTRAINT},
    };
    test_rows(validated, rows, ABP_COUNT(rows));
}

Test(instance, meets_keywords_in_the_protocols_order)
{
    const test_row rows[] = {
        {"{'const':1,'type':'null'},2", TYPE},
        {"{'type':'null','$ref':'#/$defs/a','$defs':{'a':{'const':1}}},2", CONSTRAINT},
        {"{'items':false,'maxItems':0},[1]", COUNT},
        {"{'additionalProperties':false,'properties':{'b':false}},{'a':1,'b':1}", TYPE},
    };
    test_rows(validated, rows, ABP_COUNT(rows));
}

/* Every level names the next twice, so there are 2^69 ways down. */
Test(instance, is_judged_once_by_each_schema_that_references_share)
{
    abp_buffer levels = {.arena = test_arena()};
    for (int i = 0; i < 69; i++)
        abp_buffer_printf(&levels, "'%d':{'$ref':'#/$defs/%d','oneOf':[{'$ref':'#/$defs/%d'}]},", i,
                          i + 1, i + 1);
    const char *schema = test_format("{'items':{'$ref':'#/$defs/0'},'$defs':{%s'69':{'const':1}}}",
                                     abp_buffer_text(&levels));
    const test_row rows[] = {
        {test_format("%s,[1,1]", schema), "ok"},
        {test_format("%s,[1,2]", schema), CONSTRAINT},
        {"{'$defs':{'a':{'const':1}},'oneOf':[{'$ref':'#/$defs/a'},{'$ref':'#/$defs/a'},true]},2",
         "ok"},
    };
    test_rows(validated, rows, ABP_COUNT(rows));
}

Test(instance, keeps_no_memory_from_one_check_to_the_next)
{
    const abp_json *instance = test_json(test_list("[]", "1", 1000));
    abp_schema schema;
    cr_assert(abp_schema_parse(
        test_pass(), test_json("{'$defs':{'a':{'const':1}},'items':{'$ref':'#/$defs/a'}}"),
        &schema));
    test_arena()->budget = test_arena()->used + 100000;
    for (int i = 0; i < 100; i++)
        cr_assert(abp_instance_check(test_pass(), &schema, instance));
    cr_expect_not(test_arena()->exhausted);
}
