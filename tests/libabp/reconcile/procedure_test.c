#include "reconcile/evidence.h"
#include "reconcile/import.h"
#include "support/import.h"
#include "json/edit.h"
#include "json/write.h"

#define CONSTRAINT "invalid_constraint "
#define INCOMPLETE "binding_incomplete "
#define ROLE "/profile/roles/0"
#define ROLE_FAULT(suffix) CONSTRAINT "['profile','model'" suffix "]"
#define INSTANCE_FAULT(suffix) CONSTRAINT "['instances','m'" suffix "]"
#define OPTIONAL "'evidence':'optional','principal':'optional','validity':'optional'"
#define HEX_NONCE "'00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff'"
#define USES_APP "'relations':[{'relation':'uses','target_role':'app','min':0,'max':1}]"
#define CLOSED                                                                                     \
    "{'type':'object','additionalProperties':false,'required':['type','nonce','version'],"         \
    "'properties':{'type':true,'nonce':true,'version':{'type':'string'}}}"

/* A model, m, that may use an application, a. */
static const char base[] =
    "{'profile':{'profile_id':'desk','roles':["
    "{'role':'model','forms':['artifact','service','environment'],'min':1,'max':2,"
    "'bases':['host_computed','holder_asserted']," OPTIONAL "," USES_APP "},"
    "{'role':'app','forms':['build'],'bases':['host_observed'],'min':0,'max':1," OPTIONAL "}]},"
    "'instances':["
    "{'id':'m','role':'model','identity':{'form':'artifact','digest':" TEST_DIGEST_A "},"
    "'provenance':{'basis':'host_computed'}},"
    "{'id':'a','role':'app','identity':{'form':'build','name':'shop.payments'},"
    "'provenance':{'basis':'host_observed'}}]}";

static const abp_json *evidence;

static const char *hash_of(const char *json)
{
    return test_format("%s", abp_digest_of(ABP_NO_DOMAIN, test_bytes(test_json(json))).text);
}

static const abp_json *body_with(const char *edits)
{
    return test_edits(test_json(base), edits);
}

static const abp_json *deployment_of(const abp_json *body)
{
    const abp_json *draft =
        test_edit(test_deployment(""), "/extensions/critical/io.github.baselabs~1procedure",
                  test_at(body, ""));
    return test_json(test_text(test_sealed(&abp_deployment, draft)));
}

/* Inputs in which the host accepts the profile and observes just what is declared. */
static const abp_json *inputs_for(const abp_json *body, const abp_json *deployment)
{
    const char *profile = test_at(body, "/profile");
    return test_json(
        test_format("{'accepted_profiles':['%s'],'attempt':" TEST_DIGEST_A
                    ",'execution_boundary':" TEST_DIGEST_B
                    ",'import_point':'returned','inventory':{'attempt':" TEST_DIGEST_A
                    ",'builds':%s,'instances':%s,'manifest_digest':%s}}",
                    hash_of(profile ? profile : "0"), test_at(deployment, "/build_identities"),
                    test_at(body, "/instances"), test_at(deployment, "/deployment_digest")));
}

static const char *verify_with(const abp_json *deployment, const abp_json *inputs)
{
    abp_sealed sealed;
    abp_procedure procedure;
    abp_buffer out = {.arena = test_arena()};
    cr_assert(abp_sealed_decode(test_pass(), &abp_deployment, test_bytes(deployment),
                                &abp_protocol_limits, &sealed));
    if (!abp_procedure_verify(test_pass(), &sealed, inputs, &procedure))
        return test_outcome(false);
    abp_put_procedure_evidence(&out, &procedure);
    evidence = abp_put_finish(&out);
    return "ok";
}

static const char *verify(const char *body_edits, const char *input_edits)
{
    const abp_json *body = body_with(body_edits);
    const abp_json *deployment = deployment_of(body);
    return verify_with(deployment, test_edits(inputs_for(body, deployment), input_edits));
}

static const char *declared(const char *edits)
{
    return verify(edits, "");
}

static const char *supplied(const char *edits)
{
    return verify("", edits);
}

Test(procedure, needs_well_shaped_inputs_and_a_body)
{
    const test_row rows[] = {
        {"/children=[1,'junk'];/documents={'x':1}", "ok"},
        {"/import_point='later'", "invalid_type ['inputs']"},
        {"/inventory/instances/0=1", "invalid_type ['inputs']"},
        {"/attempt='sha-256:x'", "invalid_type ['inputs']"},
        {test_format("/documents=%s", test_list("{}", "'d@':1", 1024)), "ok"},
        {test_format("/documents=%s", test_list("{}", "'d@':1", 1025)), "invalid_type ['inputs']"},
        {test_format("/children=%s", test_list("[]", "''", 256)), "invalid_type ['inputs']"},
        {"/accepted_profiles=[" TEST_DIGEST_A "]", CONSTRAINT "['profile']"},
        {"/inventory/builds=[]", "compatibility_entry_missing ['build_identities',0]"},
    };
    test_rows(supplied, rows, ABP_COUNT(rows));
    const abp_json *plain = test_json(test_text(test_file("examples/deployment.json")));
    test_same(verify_with(plain, inputs_for(body_with(""), plain)),
              "missing_required_field ['extensions','critical','io.github.baselabs/procedure']",
              "no body");
}

Test(procedure, body_is_closed)
{
    const test_row rows[] = {
        {"/profile", "missing_required_field ['profile']"},
        {"/instances/0/id='M'", CONSTRAINT "['instances',0,'id']"},
        {"/instances/0/identity/name='x'", "unknown_member ['instances',0,'identity']"},
        {"/instances/0/identity/form='x'", CONSTRAINT "['instances',0,'identity','form']"},
        {"/instances/0/identity={'colour':1}", "unknown_member ['instances',0,'identity']"},
        {"/instances/0/provenance/principal={}",
         "missing_required_field ['instances',0,'provenance','principal','key']"},
        {"/instances/0/provenance/principal={'key':" TEST_DIGEST_A ",'enrollment':" TEST_DIGEST_A
         "}",
         CONSTRAINT "['instances',0,'provenance','principal']"},
    };
    test_rows(declared, rows, ABP_COUNT(rows));
}

Test(procedure, profile_has_coherent_roles)
{
    const test_row rows[] = {
        {"/profile/roles/1/role='model'", CONSTRAINT "['profile']"},
        {ROLE "/min=3", ROLE_FAULT("")},
        {ROLE "/min=-1", ROLE_FAULT("")},
        {ROLE "/max=257", ROLE_FAULT("")},
        {ROLE "/forms/-='artifact'", ROLE_FAULT("")},
        {ROLE "/bases/-='host_computed'", ROLE_FAULT("")},
        {ROLE "/exact=['v','v']", ROLE_FAULT("")},
        {ROLE "/covers=['model']", ROLE_FAULT("")},
        {ROLE "/covers=['other']", ROLE_FAULT("")},
        {ROLE "/relations/0/max=17", ROLE_FAULT(",'relations'")},
        {ROLE "/relations/0/target_role='other'", ROLE_FAULT(",'relations'")},
        {ROLE "/covers=['app'];/profile/roles/1/covers=['model']",
         CONSTRAINT "['profile','covers']"},
        {"/profile/composition={'min':0,'max':65,'member_profiles':[" TEST_DIGEST_A "]}",
         CONSTRAINT "['profile','composition']"},
    };
    test_rows(declared, rows, ABP_COUNT(rows));
}

Test(procedure, role_schemas_close_every_object)
{
    const test_row rows[] = {
        {ROLE "/schema=null", "schema_invalid_shape"},
        {ROLE "/schema=true", "ok"},
        {ROLE "/exact=['version']", ROLE_FAULT(",'schema'")},
        {ROLE "/forms/-='configuration'", ROLE_FAULT(",'schema'")},
        {ROLE "/forms/-='configuration';" ROLE "/schema=true", ROLE_FAULT(",'schema'")},
        {ROLE "/forms/-='configuration';" ROLE "/schema={'$ref':'#/$defs/c','$defs':{'c':" CLOSED
              "}}",
         "ok"},
        {ROLE "/schema=" CLOSED ";" ROLE "/schema/required/0='other'", ROLE_FAULT(",'schema'")},
        {ROLE "/schema={'items':{'type':['null','object']}}", ROLE_FAULT(",'schema'")},
        {ROLE "/schema={'$defs':{'unused':{'required':[]}}}", ROLE_FAULT(",'schema'")},
    };
    test_rows(declared, rows, ABP_COUNT(rows));
}

#define BIND(relation, target) "{'relation':'" relation "','target':'" target "'}"
#define COVERED "/profile/roles/1/covers=['model']"

Test(procedure, instances_conform_to_their_roles)
{
    const test_row rows[] = {
        {"/instances/1/id='m'", CONSTRAINT "['instances']"},
        {"/instances/1/role='model';/instances/1/"
         "identity={'form':'artifact','digest':" TEST_DIGEST_A "}",
         CONSTRAINT "['instances']"},
        {"/instances/0/role='other'", INSTANCE_FAULT(",'role'")},
        {"/instances/0/provenance/basis='host_observed'", INSTANCE_FAULT("")},
        {ROLE "/forms=['build']", INSTANCE_FAULT("")},
        {ROLE "/validity='required'", INSTANCE_FAULT(",'provenance'")},
        {ROLE "/principal='forbidden';/instances/0/provenance/principal={'key':" TEST_DIGEST_A "}",
         INSTANCE_FAULT(",'provenance'")},
        {"/instances/1/identity/name='other'", CONSTRAINT "['instances','a','identity']"},
        {"/instances/0", "invalid_cardinality ['instances','model']"},
        {"/composition={'members':[{'id':'c','deployment_digest':" TEST_DIGEST_A "}]}",
         CONSTRAINT "['composition']"},
    };
    test_rows(declared, rows, ABP_COUNT(rows));
}

Test(procedure, binds_follow_relation_rules_or_coverage)
{
    const test_row rows[] = {
        {"/instances/0/binds=[" BIND("uses", "a") "]", "ok"},
        {"/instances/0/binds=[" BIND("uses", "z") "]", INSTANCE_FAULT(",'binds'")},
        {"/instances/0/binds=[" BIND("uses", "m") "]", INSTANCE_FAULT(",'binds'")},
        {"/instances/0/binds=[" BIND("part_of", "a") "]", INSTANCE_FAULT(",'binds'")},
        {ROLE "/relations/0/min=1", INSTANCE_FAULT(",'binds'")},
        {COVERED, INSTANCE_FAULT(",'binds'")},
        {COVERED ";/instances/0/binds=[" BIND("part_of", "a") "]", "ok"},
        {COVERED ";/instances/0/binds=[" BIND("part_of", "a") "," BIND("part_of", "a") "]",
         INSTANCE_FAULT(",'binds'")},
        {ROLE "/relations/0/target_role='model';/instances/0/binds=[" BIND("uses", "m") "]",
         CONSTRAINT "['instances','binds']"},
    };
    test_rows(declared, rows, ABP_COUNT(rows));
}

/* The model is an environment with this document. The digest is left out of the subject. */
static const char *documented(const char *edits)
{
    const char *document = test_at(
        test_edits(test_json("{'d':{'type':'agent-blueprint-protocol/procedure-environment',"
                             "'nonce':" HEX_NONCE ",'version':'1.0'}}"),
                   edits),
        "/d");
    const char *digest = hash_of(document);
    const char *outcome =
        verify(test_format(ROLE "/schema=" CLOSED ";" ROLE "/exact=['version'];"
                                "/instances/0/identity={'form':'environment','digest':'%s'}",
                           digest),
               test_format("/documents={'%s':%s}", digest, document));
    const char *found = strstr(outcome, digest);
    return found ? test_format("%.*s%s", (int)(found - outcome), outcome, found + strlen(digest))
                 : outcome;
}

Test(procedure, documents_are_typed_salted_and_fit_their_role)
{
    const test_row rows[] = {
        {"", "ok"},
        {"/d/nonce='AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA'", "ok"},
        {"/d/nonce='AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB'",
         CONSTRAINT "['documents','','nonce']"},
        {test_format("/d/nonce='%s'", test_repeat("F", 64)), CONSTRAINT "['documents','','nonce']"},
        {test_format("/d/x=%s", test_list("[]", "0", 10001)), "ceiling:items ['documents','']"},
        {"/d=[]", "invalid_type ['documents','','document']"},
        {"/d/type='';/d/nonce", CONSTRAINT "['documents','','type']"},
        {"/d/type='other'", CONSTRAINT "['documents','','type']"},
        {"/d/version=1", CONSTRAINT "['documents','']"},
        {"/d/version='latest'", CONSTRAINT "['documents','','version']"},
    };
    test_rows(documented, rows, ABP_COUNT(rows));
}

Test(procedure, documents_are_supplied_under_their_own_digest)
{
    const char *service = "/instances/0/identity={'form':'service','enrollment':" TEST_DIGEST_B
                          ",'contract':" TEST_DIGEST_A "}";
    const char *fault = INCOMPLETE "['documents'," TEST_DIGEST_B "]";
    test_same(verify(service, ""), fault, "absent");
    test_same(verify(service, "/documents={" TEST_DIGEST_B ":{'type':'t','nonce':" HEX_NONCE "}}"),
              fault, "another digest");

    const char *enrollment =
        "{'type':'agent-blueprint-protocol/procedure-principal-enrollment','nonce':" HEX_NONCE "}";
    test_same(verify(test_format(ROLE "/schema=false;/instances/0/provenance/principal="
                                      "{'enrollment':'%s'}",
                                 hash_of(enrollment)),
                     test_format("/documents={'%s':%s}", hash_of(enrollment), enrollment)),
              "ok", "the schema is not for a principal");
    test_same(test_at(evidence, "/checks/1/detail/checked"),
              "['declaration','documents','pairing','relations']", "checked");
}

#define OBSERVED "/inventory/instances/0"
#define UNPAIRED(suffix) INCOMPLETE "['inventory','instances','m'" suffix "]"

Test(procedure, inventory_pairs_with_the_declaration_exactly)
{
    const test_row rows[] = {
        {"/inventory/manifest_digest=" TEST_DIGEST_A, INCOMPLETE "['inventory']"},
        {"/inventory/attempt=" TEST_DIGEST_B, INCOMPLETE "['inventory']"},
        {OBSERVED, INCOMPLETE "['inventory','instances']"},
        {OBSERVED "/id='z'", UNPAIRED("")},
        {"/inventory/instances/1/id='m'", UNPAIRED("")},
        {OBSERVED "/binds=[];" OBSERVED "/role='z'", UNPAIRED(",'binds'")},
        {OBSERVED "/z=1;" OBSERVED "/role", UNPAIRED(",'role'")},
        {OBSERVED "/identity/digest=" TEST_DIGEST_B, UNPAIRED(",'identity','digest'")},
        {OBSERVED "/identity=[]", UNPAIRED(",'identity'")},
        {OBSERVED "/\U00010000=1;" OBSERVED "/\uE000=1", UNPAIRED(",'\uE000'")},
    };
    test_rows(supplied, rows, ABP_COUNT(rows));
}

Test(procedure, evidence_records_the_attempt_each_instance_and_each_build)
{
    cr_assert_str_eq(declared("/instances/1/provenance/validity={'not_before':"
                              "'2099-01-01T00:00:00Z'}"),
                     "ok");
    const test_row rows[] = {
        {"/blueprint_digest", "null"},
        {"/effective_bounds", "null"},
        {"/checks/0/detail/import_point", "'returned'"},
        {"/checks/0/detail/execution_boundary", TEST_DIGEST_B},
        {"/checks/1/detail/assurance", "'measured'"},
        {"/checks/2",
         "{'detail':{'assurance':'observed','attempt':null,'basis':'host_observed','checked':["
         "'declaration','pairing'],'deployment_digest':null,'execution_boundary':null,"
         "'import_point':null,'profile_digest':null,'validity':{'not_before':'2099-01-01T00:00:00Z'"
         "}},'subject':['instances','a'],'surface':'procedure','verified':true}"},
        {"/checks/3/subject", "['build_identities',0]"},
        {"/not_verified/16", "'service_implementation'"},
    };
    for (size_t i = 0; i < ABP_COUNT(rows); i++)
        test_same(test_at(evidence, rows[i].input), rows[i].outcome, rows[i].input);
}

/* ---- Compositions ---- */

/* A body whose members are `copies` of each deployment that these bodies make. */
static const abp_json *composed(const abp_json *const *children, size_t count, size_t copies)
{
    const abp_json *body = body_with("/profile/composition={'min':0,'max':64,'member_profiles':[]};"
                                     "/composition={'members':[]}");
    for (size_t i = 0; i < count; i++) {
        const char *digest = test_at(deployment_of(children[i]), "/deployment_digest");
        body = test_edit(body, "/profile/composition/member_profiles/-",
                         test_format("'%s'", hash_of(test_at(children[i], "/profile"))));
        for (size_t j = 0; j < copies; j++)
            body = test_edit(body, "/composition/members/-",
                             test_format("{'id':'c%zu-%zu','deployment_digest':%s}", i, j, digest));
    }
    return body;
}

static const char *text_of(const abp_json *body)
{
    return test_at(deployment_of(body), "");
}

static const char *verify_among(const abp_json *body, const char *const *texts, size_t count)
{
    const abp_json *deployment = deployment_of(body);
    abp_buffer children = {.arena = test_arena()};
    abp_put_open(&children, '[');
    for (size_t i = 0; i < count; i++)
        abp_put_text(&children, texts[i]);
    abp_put_close(&children, ']');
    return verify_with(deployment, test_edit(inputs_for(body, deployment), "/children",
                                             abp_buffer_text(&children)));
}

Test(composition, finds_each_child_by_its_content)
{
    const abp_json *leaf = body_with("");
    const abp_json *root = composed(&leaf, 1, 1);
    const char *text = text_of(leaf);
    const char *forged =
        test_at(test_edit(test_json(text), "/deployment_digest", TEST_DIGEST_A), "");
    const char *const texts[] = {"junk", "[]", text, text, test_format("%s\n", text), forged};
    test_same(verify_among(root, texts, 3), "ok", "junk is passed over");
    test_same(test_at(evidence, "/checks/3/subject/2"), "'c0-0'", "the edge");
    test_same(verify_among(root, texts, 2), INCOMPLETE "['composition','c0-0']", "absent");
    test_same(verify_among(root, texts, 4), CONSTRAINT "['children']", "twice");
    test_same(verify_among(root, texts + 4, 1), "non_canonical_bytes", "with a line break");
    test_same(verify_among(root, texts + 5, 1), "digest_mismatch", "forged");
    cr_expect_eq(test_pass()->denial.stage, ABP_STAGE_BIND);
}

Test(composition, is_unmet_if_a_member_is_retired)
{
    const abp_json *leaf = body_with("");
    for (int is_retired = 0; is_retired <= 1; is_retired++) {
        abp_span text = test_sealed(
            &abp_deployment,
            test_edits(
                deployment_of(leaf),
                is_retired
                    ? "/lifecycle/state='retired';/lifecycle/retired_at='2027-01-01T00:00:00Z'"
                    : ""));
        const abp_json *body =
            test_edit(composed(&leaf, 1, 1), "/composition/members/0/deployment_digest",
                      test_at(test_json(test_text(text)), "/deployment_digest"));
        const abp_json *deployment = deployment_of(body);
        const abp_json *inputs =
            test_edit(inputs_for(body, deployment), "/children",
                      test_format("[%s]", test_text(abp_json_quote(test_arena(), text))));
        abp_import import = {0};
        abp_sealed *sealed = &import.sides[ABP_SOURCE_DEPLOYMENT].sealed;
        cr_assert(abp_sealed_decode(test_pass(), &abp_deployment, test_bytes(deployment),
                                    &abp_protocol_limits, sealed) &&
                  abp_procedure_verify(test_pass(), sealed, inputs, &import.procedure));
        cr_expect_eq(abp_retired_member(&import.procedure) != NULL, is_retired);
    }
}

/* 64 references at each of 7 levels make 2^42 paths. */
Test(composition, is_at_most_eight_deep_and_visits_a_shared_child_once, .timeout = 60)
{
    enum { LEVELS = 9 };
    const abp_json *bodies[LEVELS] = {body_with("")};
    const char *texts[LEVELS] = {text_of(bodies[0])};
    for (size_t i = 1; i < LEVELS; i++) {
        bodies[i] = composed(&bodies[i - 1], 1, 64);
        texts[i] = text_of(bodies[i]);
    }
    test_same(verify_among(bodies[7], texts, LEVELS), "ok", "8 levels");
    cr_expect_eq(abp_json_count(abp_json_get(evidence, "checks")), 1 + 2 + 7 * 64 + 1);
    test_same(verify_among(bodies[8], texts, LEVELS), CONSTRAINT "['composition']", "9 levels");
    const abp_json *shallow_first[] = {bodies[6], bodies[7]};
    test_same(verify_among(composed(shallow_first, 2, 1), texts, LEVELS),
              CONSTRAINT "['composition']", "9 levels, through a child that has passed");
}

Test(composition, checks_a_shared_profile_on_every_edge)
{
    const abp_json *leaf = body_with("");
    const abp_json *middle =
        test_edit(composed(&leaf, 1, 1), "/profile/composition/member_profiles/0", TEST_DIGEST_A);
    const abp_json *children[] = {leaf, middle};
    const char *const texts[] = {text_of(leaf), text_of(middle)};
    test_same(verify_among(composed(children, 2, 1), texts, 2), CONSTRAINT "['profile']", "shared");
}

Test(composition, gives_no_verdict_when_memory_runs_out)
{
    const abp_json *leaf = body_with("");
    const abp_json *body = composed(&leaf, 1, 2);
    const abp_json *deployment = deployment_of(body);
    const abp_json *inputs = test_edit(
        inputs_for(body, deployment), "/children",
        test_format("[%s]", test_text(abp_json_quote(test_arena(), abp_span_of(text_of(leaf))))));
    abp_sealed sealed;
    cr_assert(abp_sealed_decode(test_pass(), &abp_deployment, test_bytes(deployment),
                                &abp_protocol_limits, &sealed));
    abp_arena arena;
    abp_arena_init(&arena, NULL);
    abp_status status = ABP_NO_MEMORY;
    for (size_t budget = 0; status == ABP_NO_MEMORY; budget += 16) {
        abp_pass pass;
        abp_procedure procedure;
        abp_arena_reset(&arena);
        arena.budget = budget;
        abp_pass_init(&pass, &arena);
        status = abp_pass_status(&pass, abp_procedure_verify(&pass, &sealed, inputs, &procedure));
    }
    abp_arena_free(&arena);
    cr_expect_eq(status, ABP_OK);
}
