/* abp_check_value(): its verdicts, and the places and limits that it names. */
#include "abp/check.h"
#include "libabp/verify/common.h"
#include "rules/breach.h"
#include "support/schemas.h"

#define ARGUMENTS "/capability_requirements/1/argument_schema"
#define REFUND "payments.refund"

TestSuite(check, .init = api_start, .fini = api_stop);

static abp_status check(const abp_artifact *blueprint, abp_use use, const char *name,
                        const char *json)
{
    abp_span text = test_quoted(json);
    return abp_check_value(blueprint, use, name, BYTES(text), api_result);
}

static const char *messages(void)
{
    abp_buffer out = {.arena = test_arena()};
    const abp_finding *f;
    for (size_t i = 0; (f = abp_result_finding(api_result, i)) != NULL; i++)
        abp_buffer_printf(&out, "%s%s%s%s", i ? "; " : "", f->message, f->help ? ", " : "",
                          f->help ? f->help : "");
    return abp_buffer_text(&out);
}

/* A row is a schema, a bar and a value. */
static const char *refusal(const char *row)
{
    abp_span value = abp_span_of(row);
    const char *schema = test_text(abp_span_split(&value, '|'));
    api_start();
    abp_artifact *blueprint = api_open(test_blueprint(ARGUMENTS, schema));
    cr_expect_eq(check(blueprint, ABP_FOR_CALL, REFUND, value.data), ABP_UNMET, "%s", row);
    return messages();
}

#define TAGGED                                                                                     \
    "{'oneOf':[{'$ref':'#/$defs/a'},{'properties':{'t':{'enum':['b']}},'required':['y']}],"        \
    "'$defs':{'a':{'properties':{'t':{'const':'a'}},'required':['x']}}}|"

Test(check, names_each_place_and_the_limit_that_it_breaks)
{
    static const test_row rows[] = {
        {"{'type':['string','null'],'const':'a'}|1",
         "this is a number, and must be a string or null"},
        {"{'type':'integer'}|0.5", "this is a fraction, and must be an integer"},
        {"{'items':{'minimum':1,'maximum':2}}|[0,1,3]",
         "[0]: the number is below the minimum of 1; [2]: the number is above the maximum of 2"},
        {"{'minLength':2}|'\u00e9'", "the string has 1 character, and needs at least 2"},
        {"{'maxItems':1}|[1,2]", "the array has 2 items, and may have at most 1"},
        {"{'enum':['a',1]}|'secret'", "the value must be one of ['a',1]"},
        {"{'const':{'a':1}}|{}", "the value must be {'a':1}"},
        {"{'required':['a','b','c']}|{'b':1}",
         "the required member 'a' is missing; the required member 'c' is missing"},
        {"{'properties':{'cents':false},'additionalProperties':false}|{'cents':1,'cent':1}",
         "cents: the schema allows no value here; "
         "cent: the schema allows no member with this name, did you mean cents?"},
        {"{'oneOf':[{'type':'string','maxLength':1},{'type':'null'}]}|'ab'",
         "the string has 2 characters, and may have at most 1"},
        {TAGGED "{'t':'a'}", "the required member 'x' is missing"},
        {TAGGED "{'t':'b'}", "the required member 'y' is missing"},
        {TAGGED "{'t':'c'}",
         "the value fits none of these: an object whose t is 'a', an object whose t is 'b'"},
        {"{'oneOf':[{'enum':['a','b']},{'type':'null'},{'const':1}]}|5",
         "the value fits none of these: one of ['a','b'], null, 1"},
        {"{'oneOf':[{'required':['x']},{'minimum':1}]}|{'x':1}",
         "the value fits 2 of these, and must fit just one: an object with ['x'], {'minimum':1}"},
    };
    test_rows(refusal, rows, ABP_COUNT(rows));
}

Test(check, lists_a_limited_number_of_faults)
{
    const char *text = refusal(test_format("{'items':false}|%s", test_list("[]", "@", 5000)));
    cr_expect(strstr(text, "[15]: the schema allows no value here (there may be more faults)"));
    cr_expect_null(abp_result_finding(api_result, ABP_MOST_BREACHES));
    text = refusal(test_format("{'oneOf':%s}|true", test_list("[]", "{'const':@}", 20)));
    cr_expect(strstr(text, ", 10, 11, and 8 more"));
}

Test(check, references_that_fan_out_give_one_fault_once)
{
    abp_buffer schema = {.arena = test_arena()};
    for (size_t i = 0; i < 50; i++)
        abp_buffer_printf(&schema, "'%zu':{'$ref':'#/$defs/%zu','oneOf':[{'$ref':'#/$defs/%zu'}]},",
                          i, i + 1, i + 1);
    refusal(test_format("{'$ref':'#/$defs/0','$defs':{%s'50':{'maximum':1}}}|2",
                        abp_buffer_text(&schema)));
    cr_expect_str_eq(api_findings(), "schema at '' 1:1");
}

Test(check, each_use_has_its_own_names_and_schemas)
{
    abp_artifact *blueprint = api_open(test_blueprint(
        "/evaluation_assertions/-",
        "{'kind':'output_schema','port':'outcome','schema':{'required':['cents']}}"));
    cr_expect_eq(check(blueprint, ABP_FOR_CALL, REFUND, "{'order':1,\n'cents':50001}"), ABP_UNMET);
    cr_expect_str_eq(api_findings(), "schema at '/cents' 2:9");
    cr_expect_eq(check(blueprint, ABP_FOR_CALL, REFUND, "{'order':1,'cents':5e4}"), ABP_OK);
    cr_expect_str_eq(abp_result_approval(api_result), "human_required");
    cr_expect_str_eq(abp_result_authority(api_result), "local_policy");
    cr_expect_eq(check(blueprint, ABP_FOR_RESULT, REFUND, "{}"), ABP_OK);
    cr_expect_null(abp_result_approval(api_result));
    cr_expect_eq(check(blueprint, ABP_FOR_INPUT, "request", "{'order':'','reason':''}"), ABP_OK);
    cr_expect_eq(check(blueprint, ABP_FOR_OUTPUT, "outcome", "{'status':'declined','cents':0}"),
                 ABP_OK);
    cr_expect_eq(check(blueprint, ABP_FOR_OUTPUT, "outcome", "{'status':'declined'}"), ABP_UNMET);
    test_same(messages(), "the required member 'cents' is missing, by an assertion", "output");
    cr_expect_eq(check(blueprint, ABP_FOR_OUTPUT, "request", "{}"), ABP_UNMET);
    cr_expect_str_eq(api_findings(), "undeclared to show");
    cr_expect_eq(check(blueprint, ABP_FOR_CALL, "payments.refun", "{}"), ABP_UNMET);
    cr_expect(strstr(messages(), "did you mean payments.refund?"));
    cr_expect_null(abp_result_approval(api_result));
}

Test(check, what_readers_could_differ_on_is_an_error)
{
    abp_artifact *blueprint = api_open(test_blueprint(ARGUMENTS, "true"));
    const char *const values[] = {
        "{'a':1,'\\u0061':2}", "[{'a':{'b':1,'b':1}}]", "1 2", "", "9007199254740993", "'\\ud800'"};
    for (size_t i = 0; i < ABP_COUNT(values); i++)
        cr_expect_eq(check(blueprint, ABP_FOR_CALL, REFUND, values[i]), ABP_BAD_ARGUMENT, "%s",
                     values[i]);
    cr_expect_eq(check(NULL, ABP_FOR_CALL, REFUND, "1"), ABP_BAD_ARGUMENT);
    cr_expect_eq(check(blueprint, ABP_FOR_CALL, NULL, "1"), ABP_BAD_ARGUMENT);
    cr_expect_eq(check(blueprint, (abp_use)4, REFUND, "1"), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_check_value(blueprint, ABP_FOR_CALL, REFUND, "1", 1, NULL), ABP_BAD_ARGUMENT);
}

Test(check, a_value_is_limited_only_as_a_whole)
{
    abp_artifact *blueprint = api_open(test_blueprint(ARGUMENTS, "true"));
    cr_expect_eq(check(blueprint, ABP_FOR_CALL, REFUND, test_format("'%200000s'", "")), ABP_OK);
    cr_expect_eq(check(blueprint, ABP_FOR_CALL, REFUND, test_list("[]", "0", 20000)), ABP_OK);
    cr_expect_eq(check(blueprint, ABP_FOR_CALL, REFUND, test_format("'%*s'", ABP_MAX_SIZE, "")),
                 ABP_BAD_ARGUMENT);
    cr_expect(strstr(messages(), "5000000 bytes"));
}

Test(check, a_value_has_a_breach_just_if_the_validator_refuses_it)
{
    size_t refused = 0;
    for (size_t round = 0; round < 300; round++) {
        abp_schema schema = test_schema(test_random_schema());
        for (size_t i = 0; i < 30; i++) {
            const abp_json *value = test_random_value();
            abp_breaches breaches;
            abp_find_breaches(&(abp_evaluation){test_arena(), &schema, .instance = value},
                              &breaches);
            refused += breaches.count > 0;
            if (test_accepts(&schema, value) != (breaches.count == 0))
                cr_assert_fail("%s for %s", test_text(test_bytes(value)),
                               test_text(test_bytes(schema.root)));
        }
    }
    cr_assert(refused > 1000 && refused < 8000, "%zu", refused);
}
