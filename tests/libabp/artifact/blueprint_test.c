#include "support/sample.h"
#include "support/table.h"

#define TYPE "invalid_type "
#define CONSTRAINT "invalid_constraint "
#define COUNT "invalid_cardinality "
#define MISSING "missing_required_field "
#define FORBIDDEN "forbidden_portable_value"

static const char *decoded_text(abp_span text)
{
    abp_sealed sealed;
    return test_outcome(
        abp_sealed_decode(test_pass(), &abp_blueprint, text, &abp_protocol_limits, &sealed));
}

static const char *decoded(const char *edits)
{
    return decoded_text(test_sealed(&abp_blueprint, test_edits(test_draft(), edits)));
}

static const char *unsealed(const char *edits)
{
    return decoded_text(test_bytes(test_edits(test_draft(), edits)));
}

Test(blueprint, is_a_closed_object_of_required_members)
{
    cr_expect_str_eq(decoded(""), "ok");
    cr_expect_str_eq(decoded_text(abp_span_of("[]")), "invalid_type");
    ABP_JSON_EACH (member, test_draft()) {
        const char *name = test_text(abp_json_name(member));
        const test_row rows[] = {
            {test_format("/%s", name), test_format(MISSING "['%s']", name)},
            {test_format("/%s=null", name), test_format(TYPE "['%s']", name)},
        };
        test_rows(decoded, rows, ABP_COUNT(rows));
    }
    const test_row more[] = {
        {"/a=1", "unknown_member"},
        {"/zz=1", "unknown_member"},
        {"/triggerS=1", "unknown_member"},
        {"/=1", "unknown_member"},
        {"/ceilings/max_cost/unit=1", "unknown_member ['ceilings','max_cost']"},
        {"/input_ports/0/required", MISSING "['input_ports',0,'required']"},
        {"/signatures=[];/attestations=[]", "ok"},
        {"/signatures={}", TYPE "['signatures']"},
        {"/attestations=[{}]", "attestation_malformed ['attestations']"},
    };
    test_rows(decoded, more, ABP_COUNT(more));
}

Test(blueprint, takes_each_pass_over_all_members_before_the_next)
{
    const test_row rows[] = {
        {"/blueprint_id;/zz=1", "unknown_member"},
        {"/blueprint_id=1;/triggers", MISSING "['triggers']"},
        {"/blueprint_id='';/triggers=1", TYPE "['triggers']"},
        {"/extensions=1;/triggers=1", TYPE "['triggers']"},
        {"/extensions=1;/blueprint_id=''", CONSTRAINT "['blueprint_id']"},
        {"/extensions/critical=1;/release_number=0", TYPE "['extensions']"},
        {"/triggers=[];/attestations=[1]", "attestation_malformed ['attestations']"},
        {"/ceilings/a=1;/triggers=[]", COUNT "['triggers']"},
        {"/output_contract/port='a';/triggers=['a']", CONSTRAINT "['triggers',0]"},
        {"/ceilings/max_cost=1;/ceilings/max_tokens='1'", TYPE "['ceilings','max_tokens']"},
        {"/producer/created_at='';/producer/identity=''", CONSTRAINT "['producer','identity']"},
        {"/input_ports/0/schema=1;/input_ports/0/required=1", TYPE "['input_ports',0,'required']"},
        {"/input_ports/0/schema=1;/input_ports/0/classification_ceiling=''",
         "schema_invalid_shape ['input_ports',0,'schema']"},
        {"/capability_requirements/0/impact_class='';/capability_requirements/1/a=1",
         CONSTRAINT "['capability_requirements',0,'impact_class']"},
        {"/triggers=['a',1]", CONSTRAINT "['triggers',0]"},
        {"/producer/toolchain='//x';/triggers=[1]", TYPE "['triggers',0]"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

static const char *id_of_size(size_t size)
{
    return test_format("/blueprint_id='a./%s'", test_repeat("b", size - 3));
}

Test(blueprint, constrains_its_scalars)
{
    static const char *const ids[] = {"",       "a",          "a/",        "/a",   "A/b",
                                      "a/B",    "a/b/c",      ".a/b",      "a/_b", "a b/c",
                                      "a/b\\n", "a/b\\u0000", "a/\xC3\xA9"};
    for (size_t i = 0; i < ABP_COUNT(ids); i++)
        test_same(decoded(test_format("/blueprint_id='%s'", ids[i])), CONSTRAINT "['blueprint_id']",
                  ids[i]);
    const test_row rows[] = {
        {"/blueprint_id='0._-/9._-'", "ok"},
        {id_of_size(512), "ok"},
        {id_of_size(513), CONSTRAINT "['blueprint_id']"},
        {"/release_number=9007199254740991;/protocol_revision=2", "ok"},
        {"/release_number=9007199254740992", TYPE "['release_number']"},
        {"/release_number=1.5", TYPE "['release_number']"},
        {"/release_number=0", CONSTRAINT "['release_number']"},
        {"/protocol_revision=-1", CONSTRAINT "['protocol_revision']"},
        {"/ceilings/max_cost/amount=0", CONSTRAINT "['ceilings','max_cost','amount']"},
        {"/ceilings/max_cost/currency='eur'", CONSTRAINT "['ceilings','max_cost','currency']"},
        {"/ceilings/max_cost/currency='EU'", CONSTRAINT "['ceilings','max_cost','currency']"},
        {"/ceilings/max_cost/currency='EURO'", CONSTRAINT "['ceilings','max_cost','currency']"},
        {"/classification_ceiling='publiC'", CONSTRAINT "['classification_ceiling']"},
        {"/classification_ceiling='public'", "ok"},
        {"/producer/created_at='2026-02-29T00:00:00Z'", CONSTRAINT "['producer','created_at']"},
        {"/producer/toolchain='';/input_ports/0/name=''", "ok"},
        {"/required_core_fields=['triggers','blueprint_id']", "ok"},
        {"/required_core_fields=['signatures']", CONSTRAINT "['required_core_fields']"},
        {"/required_core_fields=['content_digest']", CONSTRAINT "['required_core_fields']"},
        {"/required_core_fields=[1,1]", CONSTRAINT "['required_core_fields']"},
        {"/required_core_fields=['triggers','triggers']", COUNT "['required_core_fields']"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(blueprint, bounds_its_lists)
{
    static const struct {
        const char *name;
        size_t most;
        const char *item;
    } lists[] = {
        {"input_ports", 64,
         "{'name':'p@','required':false,'schema':true,'classification_ceiling':'public'}"},
        {"effect_intents", 64,
         "{'logical_operation':'e@','operation_kind':'read','impact_class':'secret'}"},
        {"evaluation_assertions", 128, "{'kind':'grounding_presence','dataset':'d'}"},
        {"capability_requirements", 64,
         "{'operation_family':'c@','argument_schema':true,'result_schema':true,"
         "'operation_kind':'computation','impact_class':'authority','approval_trait':'none',"
         "'classification_ceiling':'restricted','authority_trait':'none'}"},
    };
    for (size_t i = 0; i < ABP_COUNT(lists); i++)
        for (size_t over = 0; over <= 1; over++)
            test_same(decoded(test_format("/evaluation_assertions=[];/%s=%s", lists[i].name,
                                          test_list("[]", lists[i].item, lists[i].most + over))),
                      over ? test_format(COUNT "['%s']", lists[i].name) : "ok", lists[i].name);
}

Test(blueprint, tests_uniqueness_before_the_types_of_items)
{
    const test_row rows[] = {
        {"/triggers=['manual','manual']", COUNT "['triggers']"},
        {"/triggers=[{'a':1},{'a':1}]", COUNT "['triggers']"},
        {"/input_ports=[{'name':1},{'name':1}]", COUNT "['input_ports']"},
        {"/output_ports=[1,1,{},{}]", TYPE "['output_ports',0]"},
        {"/effect_intents/-={'logical_operation':'issue_refund'}", COUNT "['effect_intents']"},
        {"/capability_requirements/1/operation_family='orders.read'",
         COUNT "['capability_requirements']"},
        {test_format("/triggers=%s", test_list("[]", "'@'", 10000)), CONSTRAINT "['triggers',0]"},
        {test_format("/triggers=[%s'0']", test_repeat("'@',", 9999)), COUNT "['triggers']"},
        {test_format("/signatures=%s",
                     test_list("[]", "{'signed_attributes':{'key_id':'@'}}", 10000)),
         COUNT "['signatures']"},
        {test_format("/signatures=%s", test_list("[]", "{'signed_attributes':{'key_id':'a'}}", 17)),
         CONSTRAINT "['signatures']"},
        {test_format("/signatures=%s", test_list("[]", "{'signed_attributes':{'key_id':1}}", 16)),
         "signature_malformed ['signatures',0]"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

static const char *assertion(const char *members)
{
    return decoded(test_format("/evaluation_assertions/1={%s}", members));
}

#define SHAPE "['evaluation_assertions',1]"
#define REFERENCE "['evaluation_assertions']"

Test(blueprint, checks_the_shape_of_each_assertion)
{
    test_same(decoded("/evaluation_assertions/1=[]"), TYPE SHAPE, "no object");
    const test_row rows[] = {
        {"'a':1", MISSING SHAPE},
        {"'a':1,'kind':1", TYPE SHAPE},
        {"'a':1,'kind':'other'", CONSTRAINT SHAPE},
        {"'a':1,'kind':'ceiling'", "unknown_member " SHAPE},
        {"'kind':'ceiling','at_most':0", MISSING SHAPE},
        {"'kind':'ceiling','at_most':0.5,'ceiling':'a'", TYPE SHAPE},
        {"'kind':'ceiling','at_most':1,'ceiling':'max_cost'", CONSTRAINT SHAPE},
        {"'kind':'ceiling','at_most':1.5,'ceiling':'max_depth'", "ok"},
        {"'kind':'approval_expected','approval_trait':'a','operation_family':1", CONSTRAINT SHAPE},
        {"'kind':'grounding_presence','dataset':''", TYPE SHAPE},
        {"'kind':'parameter_bound','parameter':'a'", CONSTRAINT SHAPE},
        {"'kind':'parameter_bound','parameter':''", TYPE SHAPE},
        {"'kind':'parameter_bound','parameter':'a','minimum':null", TYPE SHAPE},
        {"'kind':'parameter_bound','parameter':'a','maximum':-1e+300", "ok"},
        {"'kind':'parameter_bound','parameter':'a','minimum':2,'maximum':1", "ok"},
        {"'kind':'output_schema','port':1,'schema':1", TYPE SHAPE},
        {"'kind':'output_schema','port':'a','schema':{'title':1}",
         "schema_keyword_not_allowed " SHAPE},
    };
    test_rows(assertion, rows, ABP_COUNT(rows));
}

Test(blueprint, resolves_what_assertions_and_the_contract_name)
{
    const test_row rows[] = {
        {"'kind':'output_schema','port':'request','schema':true", "ok"},
        {"'kind':'output_schema','port':'a','schema':true", CONSTRAINT REFERENCE},
        {"'kind':'required_capability_use','operation_family':'orders.read'", "ok"},
        {"'kind':'required_capability_use','operation_family':'issue_refund'",
         CONSTRAINT REFERENCE},
        {"'kind':'approval_expected','approval_trait':'none','operation_family':''",
         CONSTRAINT REFERENCE},
        {"'kind':'forbidden_capability_use','operation_family':''", "ok"},
        {"'kind':'policy_denial_expected','operation_family':'a'", "ok"},
        {"'kind':'provenance_tie_out','member':'producer'", "ok"},
        {"'kind':'provenance_tie_out','member':'attestations'", CONSTRAINT REFERENCE},
        {"'kind':'deterministic_predicate','predicate':1", TYPE REFERENCE},
        {"'kind':'deterministic_predicate','predicate':{'op':'absent','path':['a']}",
         "predicate_path_unresolved " REFERENCE},
    };
    test_rows(assertion, rows, ABP_COUNT(rows));
    const test_row more[] = {
        {"/output_contract/port='request'", CONSTRAINT "['output_contract']"},
        {"/output_ports=[]", "predicate_path_unresolved " REFERENCE},
        {"/input_ports/0/name='outcome';/evaluation_assertions=[]", COUNT REFERENCE},
    };
    test_rows(decoded, more, ABP_COUNT(more));
}

static const char *regions(size_t critical, size_t optional)
{
    return test_format("/extensions={'critical':%s,'optional':%s}",
                       test_list("{}", "'a/@':1", critical), test_list("{}", "'b/@':1", optional));
}

Test(blueprint, checks_the_shape_of_extensions_but_no_registry)
{
    const test_row rows[] = {
        {"/extensions={}", "unknown_member ['extensions']"},
        {"/extensions/critical", MISSING "['extensions']"},
        {"/extensions/critical;/extensions/a={}", "unknown_member ['extensions']"},
        {"/extensions={'critical':{'a':1},'optional':1}",
         "extension_namespace_invalid ['extensions']"},
        {"/extensions/optional={'a/b_c':1}", "extension_namespace_invalid ['extensions']"},
        {"/extensions/optional=[]", TYPE "['extensions']"},
        {"/extensions={'critical':{'a/b':1},'optional':{'a/b':1}}",
         "extension_duplicate ['extensions']"},
        {regions(16, 16), "ok"},
        {regions(16, 17), COUNT "['extensions']"},
        {test_format("/extensions/optional={'a/%0510d':1}", 0), "ok"},
        {test_format("/extensions/optional={'a/%0511d':1}", 0),
         "extension_namespace_invalid ['extensions']"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

#define SNAKE "'a_long_name_in_snake_case_of_forty_four_char'"

Test(blueprint, scans_each_position_strictly_or_leniently)
{
    const test_row rows[] = {
        {"/input_ports/0/name=" SNAKE, "ok"},
        {"/input_ports/0/name='url'", "ok"},
        {"/input_ports/0/schema/const=" SNAKE, "ok"},
        {"/effect_intents/0/logical_operation=" SNAKE, "ok"},
        {"/capability_requirements/0/operation_family=" SNAKE, "ok"},
        {"/evaluation_assertions/1/predicate/path/1=" SNAKE, "ok"},
        {"/input_ports/0/name='//x'", FORBIDDEN},
        {"/effect_intents/0/logical_operation='//x'", FORBIDDEN},
        {"/capability_requirements/0/operation_family='//x'", FORBIDDEN},
        {"/capability_requirements/1/result_schema/enum=[{'url':1}]", FORBIDDEN},
        {"/output_ports/0/schema/properties/token=true", FORBIDDEN},
        {"/evaluation_assertions/1/predicate/path/1='//x'", FORBIDDEN},
        {"/evaluation_assertions/-={'kind':'grounding_presence','dataset':'//x'}", FORBIDDEN},
        {"/producer/toolchain=" SNAKE, FORBIDDEN},
        {test_format("/blueprint_id='a/%041d'", 0), FORBIDDEN},
        {"/evaluation_assertions=[];/output_ports/0/name=" SNAKE ";/output_contract/port=" SNAKE,
         FORBIDDEN},
        {"/extensions/optional={'a/b':" SNAKE "}", FORBIDDEN},
        {"/extensions/critical={'a/b':[{'dsn':1}]}", FORBIDDEN},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(blueprint, checks_the_digest_last_and_its_spelling_with_the_structure)
{
    const char *other = test_format("/content_digest='sha-256:%s'", test_repeat("A", 43));
    const test_row rows[] = {
        {"", MISSING "['content_digest']"},
        {other, "digest_mismatch"},
        {test_format("%s;/producer/toolchain='//x'", other), FORBIDDEN},
        {"/content_digest='a';/triggers=[]", "digest_encoding_invalid ['content_digest']"},
        {"/content_digest='md5:a'", "digest_algorithm_unsupported ['content_digest']"},
    };
    test_rows(unsealed, rows, ABP_COUNT(rows));
}
