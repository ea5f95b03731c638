/* Each rewrite of spec/tools.md. An outcome is the canonical schema, and then each loss. */
#include "fit/fit.h"
#include "support/schemas.h"
#include "support/table.h"
#include "json/canonical.h"
#include "json/parse.h"
#include "json/path.h"

#define OLD "'$schema':'http://json-schema.org/draft-07/schema#'"
#define ROWS(...)                                                                                  \
    const test_row rows[] = {__VA_ARGS__};                                                         \
    test_rows(outcome_of, rows, ABP_COUNT(rows))

static const abp_json *source;
static abp_fitted fitted;

static const abp_json *fit(const char *schema)
{
    abp_limits limits = abp_foreign_limits(ABP_MAX_SIZE);
    abp_document document;
    abp_fitter fitter;
    cr_assert(abp_json_parse(test_pass(), test_quoted(schema), &limits, &document), "%s", schema);
    source = document.root;
    abp_fitter_init(&fitter, test_arena());
    fitted = abp_fit(&fitter, source);
    abp_fitter_free(&fitter);
    return test_json(test_text(fitted.json));
}

static const char *outcome_of(const char *schema)
{
    static const char *const reasons[] = {
        "unsayable", "room",      "name",     "requirement", "values",   "recursion", "elsewhere",
        "links",     "draft",     "overlap",  "condition",   "patterns", "positions", "edge",
        "null",      "malformed", "dangling", "more",        "unknown"};
    abp_buffer out = {.arena = test_arena()};
    abp_buffer_add_span(&out, abp_json_canonical(test_arena(), fit(schema)));
    for (size_t i = 0; i < fitted.loss_count; i++)
        abp_buffer_printf(&out, " %s@%s", reasons[fitted.losses[i].reason],
                          test_text(abp_json_pointer(test_arena(), source, fitted.losses[i].at)));
    return abp_buffer_text(&out);
}

static bool accepts(const abp_json *schema, const char *value)
{
    abp_schema bounded = test_schema(schema);
    return test_accepts(&bounded, test_json(value));
}

Test(fit, what_constrains_nothing_goes_without_a_loss)
{
    ROWS({"{'title':'A','format':'uri','x-order':1,'$defs':{'a':{'pattern':'a'}}}", "{}"},
         {"{'type':'integer','pattern':'a','minLength':1}", "{'type':'integer'}"},
         {"{'uniqueItems':false,'minProperties':0,'propertyNames':{'type':'string'},'if':false}",
          "{}"},
         {"{'properties':{},'required':[],'additionalProperties':true,'items':{'title':'A'}}",
          "{}"});
}

Test(fit, what_the_dialect_cannot_say_is_a_loss_at_its_place)
{
    ROWS({"{'items':{'pattern':'a'},'uniqueItems':true}",
          "{} unsayable@/items/pattern unsayable@/uniqueItems"},
         {"{'unevaluatedProperties':false,'$dynamicRef':'#a'}",
          "{} unsayable@/unevaluatedProperties unsayable@/$dynamicRef"},
         {"{'type':'number','multipleOf':5}", "{'type':'integer'} unsayable@/multipleOf"},
         {"{'type':'string','nullable':true}", "{'type':['string','null']} null@/nullable"},
         {"{'maxLenght':1}", "{} unknown@/maxLenght"});
}

Test(fit, bounds_become_inclusive_doubles)
{
    ROWS({"{'type':'integer','exclusiveMinimum':0,'exclusiveMaximum':9.5}",
          "{'maximum':9,'minimum':1,'type':'integer'}"},
         {"{'exclusiveMinimum':1,'exclusiveMaximum':2,'maximum':3}",
          "{'maximum':1.9999999999999998,'minimum':1.0000000000000002}"},
         {"{'type':'integer','minimum':0,'exclusiveMinimum':true}",
          "{'minimum':1,'type':'integer'}"},
         {"{'maximum':9223372036854775807}", "{'maximum':9223372036854776000}"},
         {"{'exclusiveMaximum':9007199254740993}",
          "{'maximum':9007199254740992} edge@/exclusiveMaximum"},
         {"{'type':'number','multipleOf':1}", "{'type':'integer'}"});
}

Test(fit, unions_become_one_schema_or_branches_that_cannot_overlap)
{
    ROWS(
        {"{'anyOf':[{'type':'string','maxLength':2},{'type':'null'}]}",
         "{'maxLength':2,'type':['string','null']}"},
        {"{'anyOf':[{'type':'string','enum':['a']},{'const':1,'title':'B'},{'type':'null'}]}",
         "{'enum':['a',1,null]}"},
        {"{'anyOf':[{'type':'integer'},{'type':'number'}]}", "{'type':'number'}"},
        {"{'anyOf':[{'not':{}},{'type':'string'}]}", "{'type':'string'}"},
        {"{'anyOf':[{'required':['a']},{'required':['b']}]}",
         "{'oneOf':[{'required':['a']},{'oneOf':[{},{'required':['a']}],'required':['b']}]}"},
        {"{'title':'A','oneOf':[{'minimum':1},{'maximum':2}]}",
         "{'oneOf':[{'minimum':1},{'maximum':2}]}"},
        {"{'type':'string','oneOf':[{'pattern':'a'},{'pattern':'b'}]}",
         "{'type':'string'} overlap@/oneOf unsayable@/oneOf/0/pattern unsayable@/oneOf/1/pattern"});
}

Test(fit, all_of_is_merged_and_a_closed_part_stays_closed)
{
    ROWS(
        {"{'allOf':[{'minimum':1,'required':['a']},{'minimum':2,'required':['b']}]}",
         "{'minimum':2,'required':['a','b']}"},
        {"{'allOf':[{'properties':{'a':{}},'additionalProperties':false},{'properties':{'b':{}}}]}",
         "{'additionalProperties':false,'properties':{'a':{},'b':false}}"},
        {"{'allOf':[{'enum':[1,2]},{'const':3}]}", "false"});
}

Test(fit, a_condition_is_kept_only_if_it_is_exact)
{
    ROWS({"{'not':{'const':1}}", "{'oneOf':[{},{'const':1}]}"},
         {"{'type':['string','null'],'not':{'type':'null'}}", "{'type':'string'}"},
         {"{'not':{'pattern':'a'}}", "{} condition@/not"},
         {"{'if':{'pattern':'a'},'then':false}", "{} condition@/if"},
         {"{'if':{'minimum':5},'then':{'maximum':6},'else':false}", "{'maximum':6,'minimum':5}"},
         {"{'dependentRequired':{'a':['b'],'url':['b']}}",
          "{'oneOf':[{'properties':{'a':false}},{'required':['a','b'],'type':'object'}]} "
          "requirement@/dependentRequired/url"});
}

Test(fit, what_loses_its_name_or_position_is_let_through)
{
    ROWS(
        {"{'properties':{'url':{'type':'string'}},'required':['url'],'additionalProperties':false}",
         "{'additionalProperties':{'type':'string'},'required':['url']} name@/properties/url"},
        {"{'patternProperties':{'^a':{'type':'string'}},'additionalProperties':{'type':'null'}}",
         "{'additionalProperties':{'type':['string','null']}} patterns@/patternProperties"},
        {"{'prefixItems':[{'type':'string'},{'type':'null'}],'items':false}",
         "{'items':{'type':['string','null']},'maxItems':2} positions@/prefixItems"},
        {"{'items':[{'type':'string'}]}", "{} positions@/items"},
        {"{'enum':['ab','x://y']}", "{'maxLength':5,'minLength':2,'type':'string'} values@/enum"},
        {"{'required':['a','x://y','a']}", "{'required':['a']} requirement@/required/1"});
}

Test(fit, references_follow_their_dialect)
{
    ROWS({"{'$ref':'#/definitions/Token','minimum':1,'definitions':{'Token':{'maximum':2}}}",
          "{'$defs':{'0':{'maximum':2}},'$ref':'#/$defs/0','minimum':1}"},
         {"{" OLD ",'$ref':'#/definitions/a','minimum':1,'definitions':{'a':{'maximum':2}}}",
          "{'$defs':{'a':{'maximum':2}},'$ref':'#/$defs/a'}"},
         {"{'$id':'urn:x','items':{'$ref':'urn:x#n'},'$defs':{'a':{'$anchor':'n','const':1}}}",
          "{'$defs':{'a':{'const':1}},'items':{'$ref':'#/$defs/a'}}"},
         {"{'$ref':'other.json'}", "{} elsewhere@/$ref"},
         {"{'$ref':'#/$defs/a'}", "{} dangling@/$ref"});
}

Test(fit, only_the_keywords_of_its_own_draft_narrow_a_schema)
{
    ROWS({"{" OLD ",'dependentRequired':{'a':['b']}}", "{} draft@/dependentRequired"},
         {"{'dependencies':{'a':['b']}}", "{} draft@/dependencies"},
         {"{" OLD ",'dependencies':{'a':false}}", "{'properties':{'a':false}}"},
         {"{'$schema':'http://json-schema.org/draft-04/"
          "schema#','items':{'$ref':'#x'},'definitions':{'a':{'id':'#x','const':1}}}",
          "{'$defs':{'a':{}},'items':{'$ref':'#/$defs/a'}} draft@/definitions/a/const"},
         {"{" OLD ",'$ref':'#/c/default','c':{'default':{'$ref':'#/c/a','maximum':1},'a':{}}}",
          "{'$defs':{'a':{},'default':{'$ref':'#/$defs/a'}},'$ref':'#/$defs/default'}"},
         {"{'items':{" OLD ",'$ref':'#/$defs/a','maximum':1},'$defs':{'a':{}}}",
          "{'$defs':{'a':{}},'items':{'$ref':'#/$defs/a','maximum':1}}"},
         {"{'$ref':'#/$defs/a','$defs':{'a':{'$id':'b'},'c':{'$id':'b'}}}", "{} links@/$ref"});
}

Test(fit, a_mistake_never_narrows)
{
    ROWS({"{'type':'text','required':true,'minLength':-1,'anyOf':[]}",
          "{} malformed@/type malformed@/required malformed@/minLength malformed@/anyOf"},
         {"{'properties':[],'additionalProperties':false}", "{} malformed@/properties"},
         {"{'not':{'properties':{'a':1}}}", "{} condition@/not malformed@/not/properties/a"},
         {"'string'", "{} malformed@"});
}

Test(fit, a_recursion_is_unrolled_and_then_takes_anything)
{
    const abp_json *schema = fit("{'type':'array','items':{'$ref':'#'}}");
    cr_expect(fitted.loss_count == 1 && fitted.losses->reason == ABP_LOST_RECURSION);
    cr_expect_not(accepts(schema, "[[[1]]]"));
    cr_expect(accepts(schema, "[[[[[[[[]]]]]]]]") && accepts(schema, "[[[[1]]]]"));
}

Test(fit, too_much_loses_its_deepest_level_from_the_last_member_on)
{
    const char *inner = "'p@':{'type':'object','properties':{'a':{'type':'string'}}}";
    const abp_json *schema = fit(
        test_format("{'properties':%s,'additionalProperties':false}", test_list("{}", inner, 80)));
    cr_expect_not(accepts(schema, "{'p0':{'a':1}}") || accepts(schema, "{'p9':1}") ||
                  accepts(schema, "{'q':1}"));
    cr_expect(accepts(schema, "{'p9':{'a':1}}") && fitted.losses->reason == ABP_LOST_ROOM);
}

Test(fit, branches_that_have_no_room_to_exclude_each_other_are_covered)
{
    const char *branch =
        "{'type':'object','required':['a','k@'],'properties':{'a':{'maxLength':@}}}";
    test_same(
        outcome_of(test_format("{'anyOf':%s}", test_list("[]", branch, 20))),
        "{'properties':{'a':{'maxLength':19}},'required':['a'],'type':'object'} overlap@/anyOf",
        "20 branches");
}

Test(fit, shared_references_are_read_once)
{
    abp_buffer definitions = {.arena = test_arena()};
    for (int i = 0; i < 15; i++)
        abp_buffer_printf(
            &definitions,
            "'d%d':{'properties':{'a':{'$ref':'#/$defs/d%d'},'b':{'$ref':'#/$defs/d%d'}}},", i,
            i + 1, i + 1);
    const abp_json *schema = fit(test_format("{'$ref':'#/$defs/d0','$defs':{%s'd15':false}}",
                                             abp_buffer_text(&definitions)));
    cr_expect_eq(fitted.loss_count, 0);
    cr_expect_eq(abp_json_count(abp_json_get(schema, "$defs")), 16);
}

Test(fit, the_losses_of_one_schema_are_limited_and_say_so)
{
    fit(test_format("{'properties':%s}", test_list("{}", "'p@':{'pattern':'a'}", 150)));
    cr_assert_eq(fitted.loss_count, 101);
    cr_expect_eq(fitted.losses[100].reason, ABP_LOST_MORE);
    test_same(outcome_of(test_format("{'enum':%s}", test_list("[]", "@", 30000))), "{} room@/enum",
              "a long list");
    test_same(outcome_of(test_format("{'$ref':'#/T','T':%s}", test_list("{}", "'x-@':1", 300))),
              "{'$defs':{'T':{}},'$ref':'#/$defs/T'} room@/T",
              "a wide schema under an unknown member");
}
