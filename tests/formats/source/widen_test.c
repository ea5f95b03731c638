/* Each rule of spec/source.md for a port's schema, by example. */
#include "formats/source/widen.h"
#include "support/fixture.h"
#include "json/canonical.h"
#include "json/write.h"

static source_widened widen(const abp_json *schema)
{
    jsonschema_error error;
    jsonschema *compiled = jsonschema_compile(test_arena(), schema, &error);
    cr_assert(compiled, "%s", error.message);
    return source_widen(test_arena(), (source_schema){.compiled = compiled, .value = schema});
}

/* `port` is NULL where it is the schema itself. */
static void expect(const char *schema, const char *port, const char *lost)
{
    source_widened got = widen(test_json(schema));
    cr_expect_str_eq(test_text(abp_json_canonical(test_arena(), got.schema)),
                     test_text(abp_json_canonical(test_arena(), test_json(port ? port : schema))));
    cr_expect_str_eq(got.lost ? got.lost : "", lost, "%s lost %s", schema, got.lost);
}

Test(source_widen, what_the_dialect_has_is_kept)
{
    expect("false", NULL, "");
    expect("{'type':'array','items':{'enum':[1,'a']},'minItems':1,'maxItems':2}", NULL, "");
    expect("{'type':'string','nullable':true,'title':'A','format':'uri'}",
           "{'type':['string','null']}", "");
}

Test(source_widen, other_rules_are_left_out_and_named)
{
    expect("{'type':'string','pattern':'a','not':{'const':'a'}}", "{'type':'string'}",
           "not, pattern");
    expect("{'exclusiveMinimum':0}", "{'minimum':0}", "exclusiveMinimum");
    expect("{'items':[{'type':'null'}]}", "{}", "items");
    expect("{'enum':['a','https://example.com']}", "{}", "enum");
}

Test(source_widen, an_object_that_loses_a_property_is_opened)
{
    expect("{'properties':{'url':{},'a':false},'required':['url'],'additionalProperties':false}",
           "{'properties':{'a':false},'required':['url']}", "properties, additionalProperties");
    expect("{'patternProperties':{'^x':{}},'additionalProperties':false}", "{}",
           "patternProperties, additionalProperties");
}

Test(source_widen, branches_stay_only_if_widening_cannot_make_two_match)
{
    expect("{'oneOf':[{'minimum':1},{'maximum':5}]}", NULL, "");
    expect("{'oneOf':[{'type':'string','pattern':'a'},{'type':'string','pattern':'b'}]}", "{}",
           "oneOf");
    expect("{'anyOf':[{'type':'number'},{'type':'integer'}]}", "{}", "anyOf");
    expect("{'anyOf':[{'type':'string','pattern':'a'},{'type':'null'}]}",
           "{'oneOf':[{'type':'string'},{'type':'null'}]}", "pattern");
    expect("{'anyOf':[{'type':'object','required':['k'],'properties':{'k':{'const':1}}},"
           "          {'properties':{'k':{'const':2}}}]}",
           "{'oneOf':[{'type':'object','required':['k'],'properties':{'k':{'const':1}}},"
           "          {'properties':{'k':{'const':2}}}]}",
           "");
}

/* No value fits both branches of these, but sealed files have their ports without them. */
Test(source_widen, mapping_1_sees_only_the_plainest_differences_between_branches)
{
    expect("{'anyOf':[{'type':'integer','maximum':0},{'type':'integer','minimum':1}]}", "{}",
           "anyOf");
    expect("{'anyOf':[{'type':'integer'},{'const':0.5}]}", "{}", "anyOf");
}

Test(source_widen, definitions_are_carried_along_and_recursion_is_cut)
{
    expect("{'items':{'$ref':'#/definitions/a'},'definitions':{'a':{'type':'null'},'b':{}}}",
           "{'items':{'$ref':'#/$defs/a'},'$defs':{'a':{'type':'null'}}}", "");
    expect("{'$ref':'#/$defs/token','$defs':{'token':{'type':'null'}}}",
           "{'$ref':'#/$defs/0','$defs':{'0':{'type':'null'}}}", "");
    expect("{'$ref':'#/$defs/a','$defs':{'a':{'items':{'$ref':'#/$defs/a'}}}}",
           "{'$ref':'#/$defs/a','$defs':{'a':{'items':{}}}}", "$ref");
}

Test(source_widen, a_schema_that_is_too_complex_loses_its_deepest_levels)
{
    abp_buffer out = {.arena = test_arena()};
    abp_buffer_add_text(&out, "{\"properties\":{");
    for (int i = 0; i < 100; i++)
        abp_put_raw(abp_put_name(&out, abp_format(test_arena(), "p%d", i)),
                    test_quoted("{'type':'array','items':{'type':'string'}}"));
    abp_buffer_add_text(&out, "}}");
    source_widened got = widen(abp_put_finish(&out));
    const abp_json *properties = abp_json_get(got.schema, "properties");
    cr_assert_eq(abp_json_count(properties), 100);
    cr_expect(abp_json_equal(test_arena(), properties + 1, test_json("{'type':'array'}")));
    cr_expect_str_eq(got.lost, "items");
}
