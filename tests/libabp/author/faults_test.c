#include "author/faults.h"
#include "author/seal.h"
#include "support/sample.h"
#include "json/edit.h"
#include "json/path.h"

static abp_faults faults_of(const abp_json *draft)
{
    abp_sealed sealed;
    cr_assert_not(
        abp_seal_draft(test_pass(), &abp_blueprint, draft, &abp_protocol_limits, &sealed));
    return abp_draft_faults(test_pass(), &abp_blueprint, draft, draft);
}

/* A line for each fault: the path of the value at its offset, its code and its subject. */
static void expect_faults(const abp_json *draft, const char *want)
{
    abp_faults faults = faults_of(draft);
    abp_buffer got = {.arena = test_arena()};
    for (size_t i = 0; i < faults.count; i++) {
        test_pass()->denial = faults.items[i];
        abp_json_path(&got, draft, abp_json_at_offset(draft, faults.items[i].offset));
        abp_buffer_printf(&got, ": %s\n", test_outcome(false));
    }
    cr_expect_not(faults.more);
    cr_expect_str_eq(abp_buffer_text(&got), test_text(test_quoted(want)), "%s",
                     abp_buffer_text(&got));
}

Test(faults, are_listed_for_each_port_capability_and_schema)
{
    const abp_json *draft = test_edit(test_draft(), "/capability_requirements/0", "7");
    draft = test_edit(draft, "/capability_requirements/1/impact_class", "'huge'");
    draft = test_edit(draft, "/capability_requirements/1/result_schema/type", "'thing'");
    draft = test_edit(draft, "/evaluation_assertions/0/approval_trait", "1");
    draft = test_edit(draft, "/input_ports/0/schema/title", "'x'");
    draft = test_edit(draft, "/output_ports/0/required", "'yes'");
    expect_faults(draft,
                  "capability_requirements[0]: invalid_type ['capability_requirements',0]\n"
                  "capability_requirements[1].impact_class: invalid_constraint "
                  "['capability_requirements',1,'impact_class']\n"
                  "capability_requirements[1].result_schema.type: schema_keyword_value_invalid "
                  "['capability_requirements',1,'result_schema']\n"
                  "evaluation_assertions[0].approval_trait: invalid_type "
                  "['evaluation_assertions',0]\n"
                  "input_ports[0].schema.title: schema_keyword_not_allowed "
                  "['input_ports',0,'schema']\n"
                  "output_ports[0].required: invalid_type ['output_ports',0,'required']\n");
}

Test(faults, name_every_missing_and_unknown_member)
{
    expect_faults(test_edit(test_draft(), "/output_contract", "{'a':1, 'url':2}"),
                  "output_contract: missing_required_field ['output_contract','port']\n"
                  "output_contract: missing_required_field "
                  "['output_contract','classification_ceiling']\n"
                  "output_contract.a: unknown_member ['output_contract']\n"
                  "output_contract.url: unknown_member ['output_contract']\n");
}

Test(faults, include_each_name_and_value_that_is_not_portable)
{
    const abp_json *draft = test_edit(test_draft(), "/extensions/optional/a.b~1c",
                                      "{'a':['//x', 'fine', '//y'], 'token':1}");
    expect_faults(test_edit(draft, "/release_number", "0"),
                  "extensions.optional.a.b/c.a[0]: forbidden_portable_value\n"
                  "extensions.optional.a.b/c.a[2]: forbidden_portable_value\n"
                  "extensions.optional.a.b/c.token: forbidden_portable_value\n"
                  "release_number: invalid_constraint ['release_number']\n");
}

Test(faults, are_only_the_first_where_nothing_else_can_be_told)
{
    expect_faults(test_json("[]"), ": invalid_type\n");
    expect_faults(test_edit(test_draft(), "/output_contract/port", "'other'"),
                  "output_contract.port: invalid_constraint ['output_contract']\n");
}

Test(faults, stop_at_the_limit_and_say_so)
{
    abp_buffer list = {.arena = test_arena()};
    for (int i = 0; i < ABP_MAX_FAULTS; i++)
        abp_buffer_printf(&list, "%c%d", i ? ',' : '[', i);
    abp_buffer_add_char(&list, ']');
    const abp_json *draft = test_edit(test_draft(), "/triggers", abp_buffer_text(&list));
    cr_expect_not(faults_of(draft).more);
    abp_faults faults = faults_of(test_edit(draft, "/triggers/-", "null"));
    cr_expect(faults.more);
    cr_expect_eq(faults.count, ABP_MAX_FAULTS);
}
