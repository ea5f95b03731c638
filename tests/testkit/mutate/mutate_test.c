/* The labels that mutations get by construction, against what the verifier says of their bytes. */
#include "support/import.h"
#include "testkit/mutate/series.h"
#include "json/write.h"

typedef struct tally {
    size_t valid;
    bool codes[ABP_CODE_END];
    abp_index ids;
} tally;

static abp_sealed decoded(abp_span bytes)
{
    abp_sealed sealed;
    const abp_sealed_kind *kind =
        abp_span_contains(bytes, "\"deployment_digest\"") ? &abp_deployment : &abp_blueprint;
    bool valid = abp_sealed_decode(test_pass(), kind, bytes, &abp_protocol_limits, &sealed);
    cr_assert(valid, "the base is %s", test_outcome(valid));
    return sealed;
}

static void expect_label(abp_arena *scratch, const abp_sealed_kind *kind, const mutate_case *made)
{
    abp_pass pass;
    abp_sealed sealed;
    abp_pass_init(&pass, scratch);
    abp_buffer subject = {.arena = scratch};
    const char *got = sealed.digest.text;
    if (!abp_sealed_decode(&pass, kind, made->bytes, &abp_protocol_limits, &sealed)) {
        abp_put_subject(&subject, &pass.denial);
        got = test_format("%s %s", abp_code_name(pass.denial.code), abp_buffer_text(&subject));
    }
    const char *label =
        made->code ? test_format("%s %s", abp_code_name(made->code), test_text(made->subject))
                   : made->digest.text;
    if (strcmp(got, label) != 0)
        cr_expect_fail("%s is labelled %s, but decodes as %s", made->id, label, got);
}

static tally check_series(abp_span base, size_t count)
{
    tally seen = {.ids = abp_index_new(test_arena(), count)};
    mutate_series series;
    abp_sealed sealed = decoded(base);
    cr_assert(mutate_start(test_arena(), &sealed, 1, &series));
    abp_arena scratch;
    abp_arena_init(&scratch, NULL);
    mutate_case made;
    while (seen.ids.count < count && mutate_next(&series, &scratch, &made)) {
        expect_label(&scratch, series.kind, &made);
        seen.valid += !made.code;
        seen.codes[made.code] = true;
        abp_index_add(&seen.ids, abp_arena_copy(test_arena(), abp_span_of(made.id)), NULL);
    }
    abp_arena_free(&scratch);
    cr_assert_eq(seen.ids.count, count);
    cr_assert(abp_index_sort(&seen.ids));
    cr_expect_null(abp_index_repeat(&seen.ids));
    return seen;
}

static abp_span base_with(const char *edits)
{
    return test_sealed(&abp_blueprint, test_edits(test_draft(), edits));
}

static void expect_every_form(const tally *seen, const mutation *table)
{
    for (const mutation *row = table; row->name; row++)
        for (size_t form = 0; row->forms[form]; form++) {
            const char *prefix = test_format("%s/%zu@", row->name, form + 1);
            size_t i = 0;
            while (i < seen->ids.count && !abp_span_starts_with(seen->ids.entries[i].key, prefix))
                i++;
            cr_expect_lt(i, seen->ids.count, "no case is %s", prefix);
        }
}

Test(mutate, labels_agree_with_the_verifier_and_the_default_count_has_every_form)
{
    check_series(test_file("examples/blueprint.json"), 15000);
    tally seen = check_series(test_file("examples/blueprint.json"), 1000);
    expect_every_form(&seen, mutate_bytes);
    expect_every_form(&seen, mutate_structure);
    expect_every_form(&seen, mutate_rules);
    expect_every_form(&seen, mutate_evidence);
    cr_expect_geq(seen.valid, 100);
}

Test(mutate, labels_hold_for_deployments_in_every_state)
{
    check_series(test_file("examples/deployment.json"), 8000);
    tally seen = check_series(test_file("examples/deployment.json"), 500);
    expect_every_form(&seen, mutate_deployment);
    expect_every_form(&seen, mutate_evidence);
    cr_expect_geq(seen.valid, 80);
    static const char *const edits[] = {
        "/lifecycle={'state':'draft'};/data_bindings=[];/tool_bindings=[];"
        "/model_policy/allowed_model_roles=[]",
        "/lifecycle/state='retired';/lifecycle/retired_at='2030-01-01T00:00:00Z';"
        "/eligibility/owner={'a':'a_very_long_name_in_snake_case_that_goes_on_and_on'}"};
    for (size_t i = 0; i < ABP_COUNT(edits); i++)
        check_series(test_sealed(&abp_deployment, test_deployment(edits[i])), 2000);
}

Test(mutate, an_id_alone_gives_its_case_again)
{
    abp_sealed base = decoded(test_file("examples/blueprint.json"));
    mutate_series series[2];
    mutate_case made[2];
    abp_arena scratch[2];
    abp_arena_init(&scratch[0], NULL);
    abp_arena_init(&scratch[1], NULL);
    cr_assert(mutate_start(test_arena(), &base, 1, &series[0]));
    for (uint64_t i = 0; i < 400 && mutate_next(&series[0], &scratch[0], &made[0]); i++) {
        cr_assert(mutate_start(test_arena(), &base, i, &series[1]));
        cr_assert_not(mutate_pick(&series[1], test_format("%sx", made[0].id), &scratch[1]));
        cr_assert(mutate_pick(&series[1], made[0].id, &scratch[1]), "%s", made[0].id);
        cr_assert(mutate_next(&series[1], &scratch[1], &made[1]));
        cr_expect(abp_span_equal(made[0].bytes, made[1].bytes), "%s", made[0].id);
    }
    abp_arena_free(&scratch[0]);
    abp_arena_free(&scratch[1]);
}

Test(mutate, labels_hold_for_a_blueprint_with_almost_nothing_in_it)
{
    check_series(base_with("/capability_requirements=[];/effect_intents=[];/input_ports=[];"
                           "/evaluation_assertions=[];/output_ports/0/name='';"
                           "/output_contract/port='';/output_ports/0/schema=true"),
                 2000);
}

Test(mutate, labels_hold_for_every_kind_of_assertion)
{
    check_series(base_with("/attestations=[];/required_core_fields=['triggers'];"
                           "/protocol_revision=2;/evaluation_assertions=["
                           "{'kind':'output_schema','port':'request','schema':{}},"
                           "{'kind':'required_capability_use','operation_family':'orders.read'},"
                           "{'kind':'forbidden_capability_use','operation_family':''},"
                           "{'kind':'policy_denial_expected','operation_family':''},"
                           "{'kind':'grounding_presence','dataset':'d'},"
                           "{'kind':'parameter_bound','minimum':0.5,'parameter':'p'},"
                           "{'kind':'provenance_tie_out','member':'ceilings'},"
                           "{'kind':'ceiling','at_most':1,'ceiling':'max_tokens'}]"),
                 5000);
}

Test(mutate, takes_no_text_of_the_blueprint_for_a_template)
{
    const char *name = "'^<port>(2*`a),]=\\\"\u00E9\\u0000,'";
    const abp_json *root = test_edit(test_draft(), "/evaluation_assertions", "[]");
    root = test_edit(test_edit(root, "/output_ports/0/name", name), "/output_contract/port", name);
    root = test_edit(root, "/producer/toolchain", "';/triggers=[]\U0001F600'");
    check_series(test_sealed(&abp_blueprint, root), 2000);
}

Test(mutate, labels_hold_where_lists_objects_and_depth_are_at_their_limits)
{
    const char *port =
        "{'classification_ceiling':'public','name':'p@','required':true,'schema':{}}";
    check_series(
        base_with(test_format(
            "/input_ports=%s;/extensions/critical=%s;/extensions/optional={'a/deep':%s0%s,"
            "'a/wide':%s}",
            test_list("[]", port, 64), test_list("{}", "'a/b@':0", 30), test_repeat("{'a':", 61),
            test_repeat("}", 61), test_list("{}", "'@':0", 1000))),
        1500);
}
