#include "testkit/conformance/dispatch.h"

#include "support/envelope.h"
#include "testkit/conformance/runner.h"
#include "json/edit.h"

#define VALID(members) "{" members ",'verdict':'valid'}"
#define DENIED(code) "{'code':'" code "','verdict':'invalid'}"
#define TYPE DENIED("invalid_type")

static const char *surface;

static const char *dispatched(const char *input)
{
    static const abp_span raw = ABP_SPAN_INIT("[1.50]");
    static const abp_span schema = ABP_SPAN_INIT("{\"const\": 2}");
    abp_index files = abp_index_new(test_arena(), 2);
    abp_index_add(&files, abp_span_of("raw/a.raw"), &raw);
    abp_index_add(&files, abp_span_of("schemas/two.json"), &schema);
    abp_index_sort(&files);
    const abp_json *result;
    cr_assert_eq(
        dispatch_case(test_arena(), &files, abp_span_of(surface), test_json(input), &result),
        ABP_OK);
    return test_text(test_bytes(result));
}

#define EXPECT_ROWS(name, ...)                                                                     \
    do {                                                                                           \
        const test_row rows[] = {__VA_ARGS__};                                                     \
        surface = name;                                                                            \
        test_rows(dispatched, rows, ABP_COUNT(rows));                                              \
    } while (0)

static const char *quoted(abp_span text)
{
    return test_text(abp_json_quote(test_arena(), text));
}

Test(dispatch, takes_the_first_byte_source_of_the_right_type)
{
    EXPECT_ROWS("json.decode", {"{'non_binary':true,'text':'1'}", TYPE},
                {"{'non_binary':1,'text':'1','base64url':'Mg'}", VALID("'value':1")},
                {"{'text':1,'base64url':'Mg','raw_file':'raw/a.raw'}", VALID("'value':2")},
                {"{'base64url':'Mh=='}", VALID("'value':2")}, {"{'base64url':'M'}", TYPE},
                {"{'base64url':'M+'}", TYPE}, {"{'raw_file':'raw/a.raw'}", VALID("'value':[1.5]")},
                {"{'raw_file':'schemas/two.json'}", TYPE}, {"{}", TYPE});
    EXPECT_ROWS("no.such.surface", {"{}", TYPE});
}

Test(dispatch, denies_unknown_limits_first_and_then_values_in_the_protocols_order)
{
    EXPECT_ROWS("json.decode", {"{'text':'[[]]','bounds':null}", VALID("'value':[[]]")},
                {"{'text':'[[]]','bounds':{'depth':2.0}}", VALID("'value':[[]]")},
                {"{'text':'[[]]','bounds':{'depth':1}}", DENIED("ceiling:depth")});
    EXPECT_ROWS("bounds.new", {"{'bounds':false}", TYPE},
                {"{'bounds':{'depth':0,'zeal':1}}", DENIED("unknown_bound")},
                {"{'bounds':{'items':'1','members':1.5}}", DENIED("ceiling:members")},
                {"{'bounds':{'key':1e300}}", DENIED("ceiling:key")},
                {"{'bounds':{'key':7}}",
                 VALID("'bounds':{'bytes':5000000,'depth':64,'items':10000,'key':7,"
                       "'members':1000,'nodes':200000,'number_lexeme':64,'string':100000}")});
}

Test(dispatch, encodes_under_every_limit_but_a_numbers_length)
{
    EXPECT_ROWS(
        "canonicalization.encode",
        {"{'text':'[[]]','bounds':{'depth':2,'items':1,'nodes':2}}", VALID("'encoded':'W1tdXQ'")},
        {"{'text':'[[]]','bounds':{'depth':1}}", DENIED("ceiling:depth")},
        {"{'text':'[[]]','bounds':{'nodes':1,'depth':1}}", DENIED("ceiling:nodes")},
        {"{'text':'[[[]],1]','bounds':{'items':1,'depth':1}}", DENIED("ceiling:items")},
        {"{'text':'{\\'a\\':1,\\'bb\\':2}','bounds':{'members':1,'key':1}}",
         DENIED("ceiling:members")},
        {"{'text':'{\\'aa\\':\\'bb\\'}','bounds':{'key':1,'string':1}}", DENIED("ceiling:key")},
        {"{'text':'\\'bb\\'','bounds':{'string':1,'bytes':2}}", DENIED("ceiling:string")},
        {"{'text':'\\'bb\\'','bounds':{'string':1,'bytes':1}}", DENIED("ceiling:bytes")},
        {"{'text':'123','bounds':{'number_lexeme':1}}", VALID("'encoded':'MTIz'")});
}

Test(dispatch, denies_a_port_name_that_is_no_string)
{
    EXPECT_ROWS(
        "predicate",
        {"{'mode':'validate','predicate':{'op':'absent','path':['a']},'port_names':['a']}",
         VALID("'valid':true")},
        {"{'mode':'validate','predicate':{'op':'absent','path':['a']},'port_names':['a',1]}",
         TYPE});
}

Test(dispatch, spells_a_port_canonically_once_however_often_it_is_compared)
{
    test_arena()->budget = 4 << 20;
    EXPECT_ROWS("predicate",
                {test_format("{'mode':'evaluate','port_names':['a'],'ports':{'a':[ '%s']},"
                             "'predicate':{'op':'in','path':['a'],'values':%s}}",
                             test_repeat("x", 10000), test_list("[]", "['']", 1000)),
                 VALID("'value':false")});
}

Test(dispatch, spells_bytes_in_base64url)
{
    EXPECT_ROWS("canonicalization.encode",
                {"{'text':'[ 1.0 ]','bounds':{'bytes':3}}", VALID("'encoded':'WzFd'")},
                {"{'text':'[ 1.0 ]','bounds':{'bytes':2}}", DENIED("ceiling:bytes")},
                {"{'text':'[','bounds':1}", DENIED("invalid_syntax")});
    EXPECT_ROWS("base64url.decode", {"{'base64url':'Zm8'}", VALID("'decoded':'Zm8'")},
                {"{'base64url':''}", VALID("'decoded':''")},
                {"{'base64url':'Zm8='}", DENIED("base64url_padded")},
                {"{'base64url':'Zm9'}", DENIED("base64url_invalid")}, {"{'text':'fo'}", TYPE});
}

/* From: printf 'agent-blueprint-protocol/corpus-index\0abc' | openssl dgst -sha256 -binary */
#define ABC_DIGEST "'sha-256:i7nn4XfWEni3H9IBaCC6ISJf-06zTFdDKjELL4A_KFs'"

Test(dispatch, parses_or_verifies_a_digest)
{
    EXPECT_ROWS(
        "digest.tagged", {"{'tagged':" ABC_DIGEST "}", VALID("'tagged':" ABC_DIGEST)},
        {"{'tagged':'md5:a'}", DENIED("digest_algorithm_unsupported")},
        {"{'text':'abc','domain':'corpus_index','declared':" ABC_DIGEST "}",
         "{'verdict':'valid','verified':true}"},
        {"{'text':'abc','domain':'signature','declared':" ABC_DIGEST "}",
         DENIED("digest_mismatch")},
        {"{'text':'abc','domain':'signature','declared':'x'}", DENIED("digest_encoding_invalid")},
        {"{'text':'abc','domain':'other','declared':'x'}", TYPE});
}

Test(dispatch, gives_a_signatures_strictness_whatever_the_verdict)
{
    const abp_json *receipt = abp_json_get(
        test_json(test_text(test_resigned_envelope("", "blueprint"))), "evidence_receipt");
    const char *entry = quoted(test_bytes(abp_json_get(receipt, "signature")));
    EXPECT_ROWS(
        "signature.verify",
        {test_format("{'entry':%s,'keys':[" TEST_RFC_KEY "]}", entry),
         "{'strict_signature':true,'verdict':'valid','verified':true}"},
        {test_format("{'entry':%s,'keys':[]}", entry),
         "{'code':'signature_key_unsupported','strict_signature':true,'verdict':'invalid'}"},
        {test_format("{'entry':%s}", entry),
         "{'code':'invalid_type','strict_signature':true,'verdict':'invalid'}"},
        {test_format("{'entry':'{\\'signature\\':\\'%s\\'}','keys':[]}", test_repeat("A", 86)),
         "{'code':'signature_malformed','strict_signature':false,'verdict':'invalid'}"},
        {"{'entry':'{}','keys':[{'key_id':'short','key':'AAAA'}]}", TYPE},
        {"{'entry':'{}','keys':{}}", TYPE}, {"{'entry':'{','keys':1}", DENIED("invalid_syntax")});
}

Test(dispatch, takes_a_schema_from_the_case_or_the_corpus)
{
    EXPECT_ROWS(
        "schema.validate_instance",
        {"{'schema':{'type':'null'},'instance':null,'dialect':null}", VALID("'valid':true")},
        {"{'schema':{},'instance':1,'dialect':'https://json-schema.org/draft/2020-12/schema'}",
         VALID("'valid':true")},
        {"{'schema':{'title':''},'instance':1,'dialect':'draft-07'}",
         DENIED("schema_dialect_unknown")},
        {"{'schema':{},'instance':1,'dialect':7}", TYPE},
        {"{'schema':{},'schema_file':'schemas/two.json','instance':1}",
         DENIED("invalid_constraint")},
        {"{'schema':{},'schema_file':'schemas/absent.json','instance':1}", TYPE},
        {"{'schema':true,'instance':1}", TYPE}, {"{'schema':{}}", TYPE});
    EXPECT_ROWS("portability.scan", {"{'text':' [1] '}", VALID("'clean':true")},
                {"{'text':'{\\'url\\':1}'}", DENIED("forbidden_portable_value")});
}

Test(dispatch, gives_a_blueprints_digest_and_no_subject)
{
    abp_span bytes = test_file("examples/blueprint.json");
    const char *declared =
        quoted(abp_json_text(abp_json_get(test_json(test_text(bytes)), "content_digest")));
    EXPECT_ROWS(
        "blueprint.decode",
        {test_format("{'text':%s}", quoted(bytes)), test_format(VALID("'digest':%s"), declared)},
        {"{'text':'{}'}", DENIED("missing_required_field")});
}

static const char *to_negotiate(const char *edits, const char *support)
{
    const abp_json *artifact =
        test_json("{'protocol_revision':1,'content_digest':'','required_core_fields':[],"
                  "'extensions':{'critical':{},'optional':{}}}");
    return test_format("{'artifact':%s,'support':%s}",
                       test_text(test_bytes(test_edits(artifact, edits))), support);
}

Test(dispatch, negotiates_with_no_core_fields_unless_they_are_given)
{
    EXPECT_ROWS(
        "negotiation.negotiate",
        {to_negotiate("/extensions/optional={'b/b':1,'a/a':1}",
                      "{'registry':{'a/a':{'state':'retired'}}}"),
         VALID(
             "'critical':[],'notices':['extension_retired','extension_unknown_optional_retained'],"
             "'quarantined':['b/b'],'revision':1")},
        {to_negotiate("/required_core_fields=['ceilings']", "null"),
         DENIED("required_core_field_unsupported")},
        {to_negotiate("", "{'revisions':null}"), TYPE},
        {to_negotiate("", "{'registry':{'a/a':1}}"), TYPE}, {"{}", TYPE});
    EXPECT_ROWS(
        "extension.resolve",
        {to_negotiate("/extensions/optional={'a/a':{'max_depth':1}}", "{}"),
         DENIED("extension_payload_forbidden")},
        {to_negotiate("/extensions/optional={'io.github.baselabs/procedure':1}", "{}"),
         "{'code':'extension_payload_forbidden','subject':['extensions'],'verdict':'invalid'}"});
}

Test(dispatch, routes_federation_to_bytes_then_states_then_carriers)
{
    const char *body = test_text(test_envelope("/task_identity;/recovery_handle;/terminal_state"));
    EXPECT_ROWS(
        "federation.decode", {"{'text':'[]','to_mcp_state':'failed'}", TYPE},
        {"{'raw_file':'raw/a.raw','to_mcp_state':'canceled'}", VALID("'value':'cancelled'")},
        {"{'from_a2a_state':1,'to_a2a_state':'failed'}", VALID("'value':'TASK_STATE_FAILED'")},
        {"{'from_mcp_state':'submitted','to_mcp_state':'failed'}", DENIED("invalid_constraint")},
        {"{'from_a2a_carrier':{}}", DENIED("missing_required_field")},
        {test_format("{'from_mcp_carrier':{'taskId':'a','status':'failed','_meta':{'com.example/"
                     "federation':%s}}}",
                     body),
         VALID("'decoded':true")},
        {"{'from_mcp_carrier':[]}", TYPE});
    const char *input = test_format("{'text':%s}", quoted(test_envelope("")));
    const char *expected = test_format(VALID("'canonical':%s"), quoted(test_envelope("")));
    cr_expect(runner_agrees(test_arena(), test_json(expected), test_json(dispatched(input))));
}

static const char *to_receive(const char *members)
{
    return test_format("{'envelope':%s,'context':{'keys':[" TEST_RFC_KEY "],%s}}",
                       quoted(test_resigned_envelope("", "federation-envelope")), members);
}

Test(dispatch, lets_a_contexts_pins_reach_their_checks_whatever_their_type)
{
    EXPECT_ROWS("federation.verify_commitment",
                {to_receive("'misspelt':1"), VALID("'task_identity':'refund-1042'")},
                {to_receive("'audience':1,'created_after':1"), DENIED("audience_mismatch")},
                {to_receive("'mapping_identity':1"), DENIED("compatibility_entry_missing")},
                {to_receive("'created_after':'2030-01-01T00:00:00Z','created_before':1"), TYPE},
                {to_receive("'audience':1,'prior_receipts':[{}]"), TYPE},
                {to_receive("'issuer_key_sets':{'unused':null}"), TYPE},
                {test_format("{'envelope':%s,'context':null}", quoted(test_envelope(""))),
                 DENIED("signature_key_unsupported")});
}

static const char *agreement(const char *expected)
{
    const char *result = strstr(expected, "invalid")
                             ? "{'verdict':'invalid','code':'a','strict_signature':true}"
                             : "{'verdict':'valid','encoded':'WzFd','value':'WzFd','list':[1],'"
                               "strict_signature':true}";
    return runner_agrees(test_arena(), test_json(expected), test_json(result)) ? "yes" : "no";
}

Test(runner, agrees_with_a_part_of_a_result_but_never_with_a_verdict_alone)
{
    const test_row rows[] = {
        {VALID("'list':[1.0]"), "yes"},
        {VALID("'list':[2]"), "no"},
        {VALID("'absent':null"), "no"},
        {VALID("'encoded':'[1]'"), "yes"},
        {VALID("'encoded':'WzFd'"), "yes"},
        {VALID("'encoded':'[2]'"), "no"},
        {VALID("'value':'[1]'"), "no"},
        {VALID("'strict_signature':true"), "no"},
        {"{'list':[1],'value':'WzFd'}", "no"},
        {DENIED("a"), "yes"},
        {DENIED("b"), "no"},
        {"{'verdict':'invalid'}", "no"},
        {"{'verdict':'invalid','code':'a','subject':[]}", "yes"},
        {"{'verdict':'invalid','code':'a','subject':['b']}", "no"},
        {"{'verdict':'invalid','code':'a','strict_signature':false}", "no"},
    };
    test_rows(agreement, rows, ABP_COUNT(rows));
}
