#include "author/schemas.h"
#include "support/sample.h"
#include "json/edit.h"

static void expect_stripped(const char *pointer, const char *before, const char *after)
{
    const abp_json *draft = test_edit(test_draft(), pointer, before);
    abp_nodes found = abp_annotations_find(test_arena(), &abp_blueprint, draft);
    cr_expect_str_eq(
        test_text(test_bytes(abp_json_remove_all(test_arena(), draft, found.at, found.count))),
        test_text(test_bytes(test_edit(test_draft(), pointer, after ? after : before))));
}

Test(annotations, are_found_in_every_schema_position)
{
    expect_stripped(
        "/input_ports/0/schema",
        "{'$schema':'x', '$id':'x', 'title':'x', 'items':{'default':{'title':1}},"
        " 'properties':{'a':{'format':'date'}, 'b':true},"
        " 'oneOf':[{'examples':[]}], '$defs':{'c':{'$comment':'x'}}}",
        "{'items':{}, 'properties':{'a':{}, 'b':true}, 'oneOf':[{}], '$defs':{'c':{}}}");
    expect_stripped("/capability_requirements/1/result_schema", "{'description':'x'}", "{}");
    expect_stripped("/evaluation_assertions/-", "{'kind':'output_schema', 'schema':{'title':'x'}}",
                    "{'kind':'output_schema', 'schema':{}}");
}

Test(annotations, are_not_data_property_names_or_constraints)
{
    expect_stripped("/input_ports/0/schema",
                    "{'properties':{'title':{'$id':'x', 'pattern':'x'}}, 'const':{'title':1},"
                    " 'enum':[{'default':1}], 'required':['title']}",
                    NULL);
    expect_stripped("/extensions/optional/a.b~1c", "{'schema':{'title':'x'}}", NULL);
    expect_stripped("/title", "{'title':'x'}", NULL);
    expect_stripped("/evaluation_assertions/-", "{'kind':'?', 'schema':{'title':'x'}}", NULL);
}
