/* The labels that mutations get by construction, against what the verifier says of their bytes. */
#include "support/sample.h"
#include "support/table.h"
#include "testkit/mutate/series.h"
#include "json/write.h"

typedef struct tally {
    size_t valid;
    bool codes[ABP_CODE_END];
    abp_index ids;
} tally;

static const abp_json *decoded(abp_span bytes)
{
    abp_sealed sealed;
    bool valid =
        abp_sealed_decode(test_pass(), &abp_blueprint, bytes, &abp_protocol_limits, &sealed);
    cr_assert(valid, "the base is %s", test_outcome(valid));
    return sealed.document.root;
}

static void expect_label(abp_arena *scratch, const mutate_case *made)
{
    abp_pass pass;
    abp_sealed sealed;
    abp_pass_init(&pass, scratch);
    abp_buffer subject = {.arena = scratch};
    const char *got = sealed.digest.text;
    if (!abp_sealed_decode(&pass, &abp_blueprint, made->bytes, &abp_protocol_limits, &sealed)) {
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
    cr_assert(mutate_start(test_arena(), decoded(base), 1, &series));
    abp_arena scratch;
    abp_arena_init(&scratch, NULL);
    mutate_case made;
    while (seen.ids.count < count && mutate_next(&series, &scratch, &made)) {
        expect_label(&scratch, &made);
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
