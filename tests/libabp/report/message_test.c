#include "report/cause/message.h"

#include "abp/report.h"
#include "artifact/negotiation.h"
#include "report/codes.h"
#include "support/sample.h"

typedef struct expectation {
    const char *pointer, *json, *text, *help;
} expectation;

static abp_finding review(abp_arena *arena, abp_span text, abp_text_role role)
{
    abp_pass pass;
    abp_pass_init(&pass, arena);
    abp_sealed sealed;
    abp_negotiation negotiation;
    if (abp_sealed_decode(&pass, &abp_blueprint, text, &abp_protocol_limits, &sealed) &&
        abp_negotiate(&pass, sealed.document.root, NULL, &negotiation))
        return (abp_finding){0};
    return abp_explain_denial(arena, &(abp_text){text, .role = role}, &pass.denial);
}

static void expect_says(abp_finding message, const char *text, const char *help)
{
    cr_assert_not_null(message.rule, "nothing was denied where \"%s\" was expected", text);
    cr_expect(strstr(message.message, text), "\"%s\" lacks \"%s\"", message.message, text);
    cr_expect(strstr(message.help, help), "\"%s\" lacks \"%s\"", message.help, help);
}

static void expect_all(const expectation *cases, size_t count)
{
    for (const expectation *e = cases; e < cases + count; e++)
        expect_says(review(test_arena(), test_blueprint(e->pointer, e->json), ABP_WIRE_TEXT),
                    e->text, e->help);
}

static abp_finding abp_value(const char *json)
{
    return review(test_arena(), test_blueprint("/extensions/optional/com.example~1x", json),
                  ABP_WIRE_TEXT);
}

Test(message, names_a_wrong_or_missing_member)
{
    static const expectation cases[] = {
        {"/ceilings/maxDepth", "1", "ceilings.maxDepth: ", "did you mean max_depth?"},
        {"/ceilings/max_cost/colour", "1", "max_cost.colour: ", "amount or currency"},
        {"/notes", "1", "notes: ", "extensions.optional"},
        {"/ceilings/max_depth", NULL, "ceilings: the required member max_depth is", "add it"},
        {"/ceilings/max_cost", "{}", "members amount and currency are missing", "add them"},
        {"/extensions", "{}", "critical and optional are missing", "add them"},
        {"/extensions/critical", NULL, "member critical is missing", "add it"},
        {"/evaluation_assertions/0/kind", NULL, "[0]: the required member kind", "add it"},
        {"/evaluation_assertions/0/approval_trait", NULL, "member approval_trait", "add it"},
        {"/evaluation_assertions/1/predicate/path", NULL, "predicate: the required member path",
         "add it"},
    };
    expect_all(cases, ABP_COUNT(cases));
}

Test(message, says_what_was_found_and_what_belongs_there)
{
    static const expectation cases[] = {
        {"/release_number", "'1'", "found \"1\"", "remove the quotes"},
        {"/input_ports/0/required", "'true'", "input_ports[0].required: ", "remove the quotes"},
        {"/release_number", "1.5", "found 1.5", "whole number"},
        {"/release_number", "0", "found 0", "count from 1"},
        {"/ceilings/max_cost/amount", "2.5", "found 2.5", "millionths"},
        {"/ceilings/max_cost", "5", "expected an object", "amount and currency"},
        {"/ceilings/max_cost/currency", "'eur'", "found \"eur\"", "ISO 4217"},
        {"/producer/created_at", "'2026-01-01T00:00:00+00:00'", "created_at: ", "in UTC"},
        {"/producer/toolchain", "null", "found null", "give a value"},
        {"/producer/toolchain", "2", "expected a string", "put it in quotes"},
        {"/blueprint_id", "'Refunds'", "found \"Refunds\"", "producer/name"},
        {"/triggers", "'manual'", "expected an array", "brackets"},
        {"/triggers", "[]", "found 0", "add one"},
        {"/triggers/1", "'manual'", "triggers[1]: ", "remove one of the two"},
        {"/triggers/0", "'Manual'", "evaluation, manual or schedule", "did you mean manual?"},
        {"/classification_ceiling", "3", "found 3", "confidential or restricted"},
        {"/evaluation_assertions/1/predicate/op", "'equals'", "eq, ne", "one of those words"},
    };
    expect_all(cases, ABP_COUNT(cases));
}

Test(message, offers_the_declared_names_for_a_reference)
{
    static const expectation cases[] = {
        {"/output_contract/port", "'request'",
         "output_contract.port: ", "declared name: outcome ("},
        {"/evaluation_assertions/1/predicate/path/0", "'x'", "path[0]: ", "outcome or request"},
        {"/evaluation_assertions/0/operation_family", "'payment.refund'", "[0].operation_family",
         "did you mean payments.refund?"},
        {"/required_core_fields/-", "'ceiling'", "fields[0]: ", "did you mean ceilings?"},
    };
    expect_all(cases, ABP_COUNT(cases));
}

Test(message, points_inside_a_schema)
{
    static const expectation cases[] = {
        {"/input_ports/0/schema/title", "'x'", "schema.title: ", "remove it"},
        {"/input_ports/0/schema/properties/order/description", "'x'",
         "schema.properties.order.description: ", "constrains nothing"},
        {"/input_ports/0/schema/pattern", "'x'", "schema.pattern: ", "no patterns"},
        {"/input_ports/0/schema/format", "'date'", "schema.format: ", "remove it"},
        {"/input_ports/0/schema/anyOf", "[]", "schema.anyOf: ", "use oneOf"},
        {"/input_ports/0/schema/maxlength", "1", "schema.maxlength: ", "did you mean maxLength?"},
        {"/input_ports/0/schema/type", "'int'", "found \"int\"", "did you mean integer?"},
        {"/input_ports/0/schema/$ref", "'other.json'", "schema.$ref: ", "under $defs"},
        {"/input_ports/0/schema/$ref", "'#'", "leads back to itself", "fixed depth"},
        {"/input_ports/0/schema/properties/url", "{}", "schema.properties.url: ", "rename it"},
    };
    expect_all(cases, ABP_COUNT(cases));
}

Test(message, says_what_negotiation_lacks)
{
    static const expectation cases[] = {
        {"/protocol_revision", "7", "revision, 7", "support.revisions"},
        {"/extensions/critical/com.example~1x", "{}", "critical[\"com.example/x\"]: ", "host file"},
        {"/extensions/critical/com.example~1federation", "{}", "holds no schema",
         "support.schemas"},
        {"/extensions/optional/com.example~1x", "{'max_depth':1}", "].max_depth: ", "rename"},
    };
    expect_all(cases, ABP_COUNT(cases));
}

Test(message, names_each_portability_rule_without_the_value)
{
    static const struct {
        const char *json, *text, *help;
    } cases[] = {
        {"'see https://zq9.example'", "network address", "let the host supply"},
        {"'-----BEGIN zq9'", "PEM", "stay with the host"},
        {"'zq9zq9zq9zq9zq9zq9zq9zq9zq9zq9zq'", "unbroken run", "below 32"},
        {"'zq9/zq9/zq9/zq9/zq9/zq9/zq9/zq9/zq9/zq9/zq9'", "base64", "put a dot in it"},
        {"'a.b.zq9zq9zq9zq9zq9zq9zq9zq9zq9zq9zq9zq9zq9zq9z'", "signed token", "tokens stay"},
        {"'ab:1:2:3:4:5:6:7:8:9:a:b:c:d:e:f:0:1:2:3:4:5:6:7'", "fingerprint", "name the key"},
        {"{'password':'zq9'}", "].password: ", "the name alone"},
        {"{'zq9zq9zq9zq9zq9zq9zq9zq9zq9zq9zq':{'url':1}}", "(not shown).url: ", "rename it"},
    };
    for (size_t i = 0; i < ABP_COUNT(cases); i++) {
        abp_finding message = abp_value(cases[i].json);
        expect_says(message, cases[i].text, cases[i].help);
        cr_expect(!strstr(message.message, "zq9") && !strstr(message.message, "ab:1"));
        cr_expect(!strstr(message.help, "zq9") && !strstr(message.help, "reconciling"));
    }
}

Test(message, keeps_a_secret_that_an_earlier_stage_meets)
{
    static const expectation cases[] = {
        {"/triggers/0", "'zq9zq9zq9zq9zq9zq9zq9zq9zq9zq9zq'", "found a string", ""},
        {"/output_contract/port", "'sk-zq9zq9zq9zq9zq9zq9zq9zq9zq9zq9zq9zq9zq9z'", "found a string",
         ""},
        {"/input_ports/0/schema/properties/token", "{'type':'zq9'}", "found a string", ""},
    };
    expect_all(cases, ABP_COUNT(cases));
    abp_finding number =
        review(test_arena(), test_quoted("{'triggers':{'secret':1234.0}}"), ABP_WIRE_TEXT);
    cr_expect(!strstr(number.message, "1234") && !strstr(number.help, "1234"));
}

Test(message, says_when_reconcile_would_spare_a_critical_body)
{
    static const expectation spared = {"/extensions/critical/com.example~1x", "{'url':1}",
                                       "].url: ", "reconciling spares it"};
    expect_all(&spared, 1);
    abp_span procedure =
        test_blueprint("/extensions/critical/io.github.baselabs~1procedure", "{'url':1}");
    cr_expect_null(strstr(review(test_arena(), procedure, ABP_WIRE_TEXT).help, "reconciling"));
}

Test(message, quotes_little_of_a_long_name_or_a_deep_path)
{
    const char *name = abp_format(test_arena(), "/%0900d.", 0);
    cr_expect_lt(strlen(review(test_arena(), test_blueprint(name, "1"), ABP_WIRE_TEXT).message),
                 160);
    expect_says(abp_value("[[[[[[[[[[[[[[[[[[[[{'url':1}]]]]]]]]]]]]]]]]]]]]"),
                "[0][0][...][0][0][0][0].url: ", "rename it");
}

Test(message, tells_only_a_receiver_to_seal_again)
{
    abp_span text = test_blueprint("/release_number", "0");
    cr_expect_not_null(strstr(review(test_arena(), text, ABP_WIRE_TEXT).help, "seal it again"));
    cr_expect_null(strstr(review(test_arena(), text, ABP_DRAFT_TEXT).help, "seal"));
}

static void expect_sound(abp_arena *arena, abp_span text)
{
    abp_arena_reset(arena);
    abp_finding m = review(arena, text, ABP_WIRE_TEXT);
    cr_assert(m.rule && m.place.line && m.place.column && *m.message && m.help && *m.help,
              "no whole message for %.*s", (int)text.size, text.data);
    cr_assert_str_eq(abp_safe(arena, abp_span_of(m.message)), m.message);
}

Test(message, has_a_place_and_a_way_out_for_any_cut_or_changed_byte)
{
    static const char intruders[] = "\"{}[],: \\0x\xFF";
    abp_span base = test_blueprint("/release_number", "1");
    char *copy = abp_arena_alloc(test_arena(), base.size);
    abp_arena scratch;
    abp_arena_init(&scratch, NULL);
    for (size_t at = 0; at < base.size; at++) {
        expect_sound(&scratch, (abp_span){base.data, at});
        memcpy(copy, base.data, base.size);
        copy[at] = intruders[at % sizeof intruders];
        if (copy[at] != base.data[at])
            expect_sound(&scratch, (abp_span){copy, base.size});
    }
    abp_arena_free(&scratch);
}

Test(message, survives_running_out_of_memory_at_any_point)
{
    const char *spaced = abp_format(test_arena(), " %s\n",
                                    test_text(test_blueprint("/output_contract/port", "'x'")));
    abp_sealed sealed;
    cr_assert_not(abp_sealed_decode(test_pass(), &abp_blueprint, abp_span_of(spaced),
                                    &abp_protocol_limits, &sealed));
    abp_text source = {abp_span_of(spaced), .role = ABP_WIRE_TEXT};
    bool exhausted = true;
    for (size_t budget = 0; exhausted; budget += 16) {
        abp_arena arena;
        abp_arena_init(&arena, NULL);
        arena.budget = budget;
        abp_finding message = abp_explain_denial(&arena, &source, &test_pass()->denial);
        exhausted = arena.exhausted;
        if (!exhausted)
            expect_says(message, "white space", "output_contract.port: no output port");
        abp_arena_free(&arena);
    }
}

Test(codes, cover_every_denial_and_are_sorted)
{
    for (int code = ABP_NO_CODE + 1; code < ABP_CODE_END; code++)
        cr_expect_not_null(abp_rule_named(abp_code_name((abp_code)code)), "%s is not explained",
                           abp_code_name((abp_code)code));
    for (size_t i = 1; abp_known_rule(i); i++)
        cr_expect_lt(strcmp(abp_known_rule(i - 1)->rule, abp_known_rule(i)->rule), 0);
}
