/* The lists of jobs. */
#include "abp/federation.h"
#include "cbor/form.h"
#include "faults/inputs.h"
#include "testkit/mutate/series.h"

#define NUMBERS "[0.5,-1.25e-7,1e+21,5e-324,0.30000000000000004,1.7976931348623157e+308]"
#define TYPED_NUMBERS "[0.50, -125E-9, 1e21, 4e-324, 0.3000000000000000444, 12.0]"

/* The public key of RFC 8410 §10.1. */
#define PEM_KEY                                                                                    \
    "-----BEGIN PUBLIC KEY-----\nMCowBQYDK2VwAyEAGb9ECWmEzf6FQbrBZ9w7lshQhqowtrbLDFw4rXAxZuE=\n"   \
    "-----END PUBLIC KEY-----\n"

static abp_span publisher(void)
{
    return test_file("examples/publisher.jwk");
}

static abp_span trust_in_publisher(void)
{
    return test_quoted(test_format("{'producers':{'com.example':{'keys':[%s]}},"
                                   "'pins':{'com.other/a':[" TEST_DIGEST_A "]}}",
                                   test_text(publisher())));
}

/* The example draft in its own layout, with this text as the body of an extension. */
static abp_span typed_draft(const char *body)
{
    const char *draft = test_text(test_file("examples/blueprint.draft.json"));
    const char *region = strchr(strstr(draft, "\"optional\""), '{') + 1;
    return test_quoted(test_format("%.*s'a/b': %s,%s", (int)(region - draft), draft, body, region));
}

static abp_span a2a_task(const char *edits)
{
    abp_span envelope = test_envelope("");
    abp_result *result = test_envelope_result();
    cr_assert_eq(abp_envelope_to_task(test_envelope_verifier(false), ABP_A2A, envelope.data,
                                      envelope.size, result),
                 ABP_OK);
    return test_bytes(test_edits(test_json(abp_result_task(result)), edits));
}

static abp_span as_cbor(abp_span json)
{
    abp_span cbor;
    cr_assert(
        abp_cbor_from_json(test_pass(), test_json(test_text(json)), &abp_protocol_limits, &cbor));
    return cbor;
}

/* It lists another id, and the example's digest under this number. */
static abp_span lock_at(int number)
{
    const char *entry =
        test_format("[{'release_number':%d,'content_digest':%s}]", number,
                    test_at(test_json(test_text(input_signed(""))), "/content_digest"));
    return test_quoted(test_format(
        "{'$schema':'','lock_version':1,'releases':{'z/z':%s,'com.example/refund-desk':%s}}", entry,
        entry));
}

static abp_span publisher_with(const char *edits)
{
    return test_bytes(test_edits(test_json(publisher().data), edits));
}

static void add_met_demands(abp_buffer *list)
{
    const job jobs[] = {
        {"verify by a lock and a policy", "valid", job_open, input_signed(""), .lock = lock_at(1),
         .policy = test_file("examples/policy.json")},
        {"lock", "valid", job_lock, input_blueprint("/release_number=2"), .context = lock_at(1)},
        {"add keys", "valid", job_add_keys, .context = trust_in_publisher(),
         .keys = publisher_with("/revoked=1")},
        {"revoke keys", "valid", job_revoke, .context = trust_in_publisher(), .keys = publisher()},
        {"withdraw", "valid", job_withdraw,
         abp_span_of(test_text(abp_json_text(test_json(TEST_DIGEST_A)))),
         .context = trust_in_publisher()},
    };
    abp_buffer_add(list, jobs, sizeof jobs);
}

#define A_TOOL "/capability_requirements/0/operation_family='a.b';/evaluation_assertions=[]"

static abp_span with_schema(const char *schema)
{
    return test_bytes(test_edit(test_draft(), "/input_ports/0/schema", schema));
}

static void add_publishing(abp_buffer *list)
{
    const job jobs[] = {
        {"start from tools", "valid", job_from_tools, .context = test_file("examples/tools.json")},
        {"fit", "valid", job_fit,
         .input = with_schema("{'$id':'a:b','anyOf':[{'required':['a']},{'items':{'$ref':'#'}}],"
                              "'allOf':[{'enum':[1,'//"
                              "a']},{'not':{'const':1}}],'prefixItems':[{'const':1},{'const':2}],"
                              "'dependentRequired':{'a':['b']},'properties':{'url':{}},'"
                              "additionalProperties':false}")},
        {"deploy", "valid", job_deploy, input_blueprint(A_TOOL),
         .context = test_quoted("[{'name':'b'}]")},
        {"export a key", "valid", job_export_key, .input = abp_span_of(PEM_KEY)},
        {"sign outside", "valid", job_sign_outside, .input = input_blueprint("")},
        {"pin", "valid", job_pin, .input = test_quoted("{'type':'string', 'enum':[]}")},
    };
    abp_buffer_add(list, jobs, sizeof jobs);
}

const job *jobs_accepted(void)
{
    const char *wide = test_list("{}", "'\\n@':[@]", 40);
    const job jobs[] = {
        {"verify with OpenSSL", "valid", job_open, input_signed(""), .keys = publisher()},
        {"verify with libsodium", "valid", job_open, input_signed(""), .keys = publisher(),
         .engine = ABP_ENGINE_SODIUM},
        {"verify by trust", "valid", job_open, input_signed(""), .trust = trust_in_publisher()},
        {"verify numbers and escapes", "valid", job_open,
         .input = input_blueprint(
             test_format("/extensions/optional={'a/b':" NUMBERS ",'a/c':%s}", wide))},
        {"verify a deployment", "valid", job_open, input_deployment(""), .kind = ABP_DEPLOYMENT},
        {"verify an envelope", "valid", job_open, test_envelope(""), .kind = ABP_ENVELOPE,
         .keys = test_file("examples/worker.jwk")},
        input_extension("valid",
                        "{'$defs':{'n':{'minimum':0.25,'maximum':0.750}},'required':['a','b'],"
                        "'properties':{'a':{'oneOf':[{'$ref':'#/$defs/n'},{'type':'null'}]},"
                        "'b':{'items':{'enum':[{'y':1.0,'x':2},'I']}}}}",
                        "{'a':0.5,'b':[{'x':2,'y':1},'I']}"),
        input_import("valid", "", ""),
        input_import("valid", "/host_bounds/disclosure_ceiling='summary'",
                     "/protected_clamp='acknowledge';/observations"),
        input_procedure("valid", 2, ""),
        input_receipt("valid", ""),
        {"to a task", "valid", job_to_task, .input = test_envelope("")},
        {"from a task", "valid", job_from_task, .input = a2a_task("")},
        {"seal", "valid", job_seal, .input = typed_draft(TYPED_NUMBERS)},
        {"seal, dropping a signature", "valid", job_seal,
         .input = input_signed("/release_number=2")},
        {"seal a deployment", "valid", job_seal, test_file("examples/deployment.draft.json"),
         .kind = ABP_DEPLOYMENT},
        {"sign", "valid", job_sign, .input = input_blueprint("")},
        {"sign beside another", "valid", job_sign, .input = input_signed("")},
        {"unsign", "valid", job_unsign, .input = input_signed("")},
        {"follow", "valid", job_steps, input_signed(""),
         .context = test_bytes(test_edits(test_draft(), "/input_ports/0/schema/title='x'"))},
        {"bind", "valid", job_steps, input_signed(""), .context = input_deployment(""),
         .kind = ABP_DEPLOYMENT},
        {"show", "valid", job_show, .input = input_signed("/extensions/optional/a~1b=1")},
        {"copy a verifier", "valid", job_copy, input_signed(""), .context = publisher(),
         .keys = abp_span_of(PEM_KEY), .trust = trust_in_publisher()},
        {"import for a loaded host", "valid", job_reconcile, input_signed(""), input_deployment(""),
         .host = test_file("examples/host.json")},
        {"open CBOR", "valid", job_open, as_cbor(input_signed("")), .encoding = ABP_IN_CBOR},
        {"replace a signed file", "valid", job_replace, input_signed(""),
         .context = input_blueprint("")},
        {"CBOR", "valid", job_convert, .input = test_quoted(test_format("[" NUMBERS ",%s]", wide))},
        {"a predicate", "valid", job_predicate,
         test_quoted("{'op':'and','args':[{'op':'lt','path':['p','n'],'value':0.75},"
                     "{'op':'in','path':['p'],'values':[{'n':0.50}]}]}"),
         .context = test_quoted("{'p':{'n':0.5}}")},
    };
    abp_buffer list = {.arena = test_arena()};
    abp_buffer_add(&list, jobs, sizeof jobs);
    add_met_demands(&list);
    add_publishing(&list);
    return input_list((const void *)list.data, list.size / sizeof(job));
}

static job denied(const char *code, const char *edits)
{
    return (job){edits, code, job_open, .input = input_blueprint(edits)};
}

static job unsupported(const char *code, const char *support_edits)
{
    job task = input_extension(code, "true", "1");
    task.support = test_bytes(test_edits(test_json(task.support.data), support_edits));
    return task;
}

static job signed_denied(const char *code, const char *edits, abp_span keys)
{
    return (job){test_format("signed %s", edits), code, job_open, input_signed(edits),
                 .keys = keys};
}

static job deployment_denied(const char *code, const char *edits)
{
    return (job){edits, code, job_open, input_deployment(edits), .kind = ABP_DEPLOYMENT};
}

/* A procedure is the one critical body that an import scans. */
static job procedure_with_address(void)
{
    job task = input_procedure("forbidden_portable_value", 1, "");
    task.deployment = input_deployment("/extensions/critical/io.github.baselabs~1procedure='//a'");
    return task;
}

#define REGISTERED "/registry/a~1b"
#define EARLIER                                                                                    \
    "[{'commitment':" TEST_DIGEST_A ",'task_identity':'refund-1042','terminal_state':'failed'}]"

static void add_denied_blueprints(abp_buffer *list)
{
    const job jobs[] = {
        denied("forbidden_portable_value", "/extensions/optional={'a/b':{'URI':1}}"),
        denied("protocol_revision_unsupported", "/protocol_revision=2"),
        denied("extension_unknown_critical", "/extensions/critical={'a/b':1}"),
        denied("extension_payload_forbidden", "/extensions/optional={'a/b':{'MAX_ELAPSED_MS':1}}"),
        {"a core field", "required_core_field_unsupported", job_open,
         input_blueprint("/required_core_fields=['triggers']"), .support = test_quoted("{}")},
        unsupported("extension_retired", REGISTERED "/state='retired'"),
        unsupported("extension_criticality_conflict", REGISTERED "/criticality='optional'"),
        unsupported("extension_schema_unavailable", "/schemas"),
        unsupported("extension_schema_digest_mismatch", "/schemas/a~1b=false"),
        input_extension("invalid_constraint", "{'items':{'maximum':0.5}}", "[0.25,0.75]"),
        input_extension("invalid_cardinality", "{'oneOf':[{'enum':[[1.0]]},{'const':[1]}]}", "[1]"),

        signed_denied("signature_key_unsupported", "", abp_span_of(PEM_KEY)),
        signed_denied("signature_not_verified",
                      "/signatures/0/signed_attributes/created_at='2000-01-01T00:00:00Z'",
                      publisher()),
        signed_denied("digest_mismatch", "/release_number=2", publisher()),
        signed_denied("unmet", "/signatures", publisher()),
        {"an untrusted producer", "unmet", job_open, input_blueprint("/blueprint_id='com.other/a'"),
         .trust = trust_in_publisher()},
        {"a bad key file", "bad argument", job_open, .keys = test_quoted("{'keys':[{'kty':1}]}")},
    };
    abp_buffer_add(list, jobs, sizeof jobs);
}

static void add_unmet_demands(abp_buffer *list)
{
    abp_span two_keys = test_bytes(
        test_edits(test_json(trust_in_publisher().data), "/producers/com.example/threshold=2"));
    const job jobs[] = {
        signed_denied("unmet", "", publisher_with("/revoked=true")),
        {"a threshold out of reach", "bad argument", job_open, input_signed(""), .trust = two_keys},
        {"a rollback", "unmet", job_open, input_signed(""), .lock = lock_at(2)},
        {"locking a rollback", "unmet", job_lock, input_signed(""), .context = lock_at(2)},
        {"editing what is no lock", "bad argument", job_lock, input_signed(""),
         .context = two_keys},
        {"broken rules", "unmet", job_open,
         input_blueprint(
             "/blueprint_id='a/b';/triggers=['schedule'];/ceilings/max_cost/currency='CHF';"
             "/capability_requirements/1/approval_trait='none';"
             "/capability_requirements/1/argument_schema/properties/cents/maximum=50001"),
         .policy = test_file("examples/policy.json")},
        {"a bad policy", "bad argument", job_open,
         .policy = test_quoted("{'rules':[{'name':'a','deny':true,'except':['*']}]}")},
        {"an untrusted release is replaced", "unmet", job_compare_all, input_signed(""),
         .context = input_blueprint(""), .keys = publisher()},
        {"one id for another", "unmet", job_compare_all, input_signed(""),
         .context = input_blueprint("/blueprint_id='a/b'")},
    };
    abp_buffer_add(list, jobs, sizeof jobs);
}

static void add_other_denials(abp_buffer *list)
{
    const char *build = test_at(test_deployment(""), "/build_identities/0");
    const job jobs[] = {
        deployment_denied("lifecycle_state_invalid", "/lifecycle/activated_at"),
        deployment_denied("compatibility_identity_inexact", "/build_identities/0/version='4.x'"),
        input_import("required_core_field_not_digest_covered",
                     "/required_core_fields=['signatures']", ""),
        input_import("deployment_digest_mismatch",
                     "/blueprint_release/content_digest=" TEST_DIGEST_A, ""),
        input_import("binding_incomplete", "/tool_bindings/0/logical_operation='other'", ""),
        input_import("no_authoritative_recovery", "/effect_owner/idempotency/recovery='none'", ""),
        input_import("binding_attestation_stale", "", "/observations/max_attestation_age_ms=1"),
        input_import("binding_descriptor_mismatch", "",
                     "/observations/observed/orders.read=" TEST_DIGEST_A),
        input_import("bound_unit_mismatch", "", "/host_bounds/max_cost/currency='USD'"),
        input_import("protected_bound_clamp_denied", "", "/host_bounds/disclosure_ceiling='none'"),
        procedure_with_address(),
        input_import("bad argument", "", "/observation={}"),
        input_procedure("compatibility_entry_missing", 1, "/procedure/inventory/builds=[]"),
        input_procedure("compatibility_duplicate_entry", 1,
                        test_format("/procedure/inventory/builds/-=%s", build)),
        input_procedure("binding_incomplete", 1,
                        "/procedure/inventory/instances/0/provenance/basis='host_observed'"),
        input_procedure("binding_incomplete", 2, "/procedure/children=['{ }']"),
        input_procedure("binding_incomplete", 1, "/procedure"),

        input_receipt("audience_mismatch", "/audience='other'"),
        input_receipt("federation_terminal_conflict", "/prior_receipts=" EARLIER),
        input_receipt("bad argument", "/issuer=1"),
        {"a claim of authority", "nonportable_content", job_open,
         test_envelope("/identity_mapping_evidence/claims/0/kind='authority'"),
         .kind = ABP_ENVELOPE},
        {"a state that MCP lacks", "federation_state_unmappable", job_to_task,
         .input = test_envelope("/terminal_state='rejected'")},
        {"two names for a task", "federation_mapping_conflict", job_to_task,
         .input = test_envelope("/recovery_handle='another'")},
        {"a task with no status", "missing_required_field", job_from_task,
         .input = a2a_task("/status")},

        {"seal a faulty draft", "duplicate_member", job_seal,
         .input = typed_draft("{'a':1,'a':1}")},
        {"seal a secret", "forbidden_portable_value", job_seal, .input = typed_draft("{'URI':1}")},
        {"sign what is not sealed", "non_canonical_bytes", job_sign, .input = typed_draft("1")},
        {"CBOR beyond 2^53", "integer_magnitude", job_convert, .encoding = ABP_IN_CBOR,
         .input = ABP_SPAN_INIT("\x81\x1b\0\x20\0\0\0\0\0\0")},
    };
    abp_buffer_add(list, jobs, sizeof jobs);
}

#define PORT_SCHEMA(most)                                                                          \
    "/input_ports/0/schema={'additionalProperties':false,'required':['a'],"                        \
    "'properties':{'a':{'items':{'$ref':'#/$defs/n'}}},'$defs':{'n':{'maximum':" most "}}}"

static void add_explained(abp_buffer *list)
{
    const job jobs[] = {
        {"list a draft's faults", "extension_namespace_invalid", job_seal,
         .input = typed_draft("[{'URI': 1}, '//a'], 'B': 1")},
        {"list faults of structure", "unknown_member", job_seal,
         .input = input_blueprint("/a=1;/b=1;/triggers=[1,1];/ceilings={};/input_ports/0/"
                                  "schema={'required':['b','a','b']}")},
        {"a wider release", "unmet", job_compare, input_signed(""),
         .context = input_blueprint("/release_number=2;/triggers=['schedule'];/effect_intents=[]")},
        {"a wider schema", "unmet", job_compare, input_blueprint(PORT_SCHEMA("1")),
         .context = input_blueprint("/release_number=2;" PORT_SCHEMA("2,'maxLength':1"))},
        {"a good value", "valid", job_check, input_blueprint(PORT_SCHEMA("1")),
         .context = test_quoted("{'a':[1]}")},
        {"a bad value", "unmet", job_check, input_blueprint(PORT_SCHEMA("1")),
         .context = test_quoted("{'a':[2],'b':1}")},
        {"an undeclared port", "unmet", job_check,
         input_blueprint("/input_ports/0/name='requests'"), .context = test_quoted("1")},
        {"another card", "unmet", job_card, input_signed(""), .context = test_quoted("{'a':1}")},
        {"no such signer", "unmet", job_unsign, .input = input_blueprint("")},
        {"replace a draft", "unmet", job_replace, typed_draft("1"), .context = input_blueprint("")},
        {"a public key to sign with", "bad argument", job_private_key,
         .input = abp_span_of(PEM_KEY)},
        {"fit a mistake", "schema_keyword_value_invalid", job_fit,
         .input = with_schema("{'type':'text'}")},
        {"twin tools", "bad argument", job_from_tools,
         .context = test_quoted("[{'name':'b'},{'name':'b'}]")},
        {"observe", "unmet", job_observe, input_signed(""), input_deployment(""),
         test_quoted("[{'name':'b'}]"), .host = test_file("examples/host.json")},
        {"a misspelt host", "bad argument", job_open, .host = test_quoted("{'suport':{}}")},
        input_import("unmet", "", "/observations/observed={}"),
    };
    abp_buffer_add(list, jobs, sizeof jobs);
}

const job *jobs_denied(void)
{
    abp_buffer list = {.arena = test_arena()};
    add_denied_blueprints(&list);
    add_unmet_demands(&list);
    add_other_denials(&list);
    add_explained(&list);
    return input_list((const job *)(void *)list.data, list.size / sizeof(job));
}

static const char *nested(const char *open, const char *inner, const char *close, size_t levels)
{
    return test_format("%s%s%s", test_repeat(open, levels), inner, test_repeat(close, levels));
}

/* Each definition holds a reference to the next, between `before` and `after`. */
static const char *chain(const char *before, const char *after, size_t links)
{
    abp_buffer out = {.arena = test_arena()};
    for (size_t i = 0; i < links; i++)
        abp_buffer_printf(&out, "'%zu':%s{'$ref':'#/$defs/%zu'}%s,", i, before, i + 1, after);
    return test_format("{'$ref':'#/$defs/0','$defs':{%s'%zu':true}}", abp_buffer_text(&out), links);
}

static job deep(const char *expected, const char *pointer, const char *json)
{
    return (job){test_format("%s=%.40s", pointer, json), expected, job_open,
                 .input = test_blueprint(pointer, json)};
}

#define BODY "/extensions/optional/a~1b"
#define SCHEMA "/input_ports/0/schema"
#define PREDICATE "/evaluation_assertions/1/predicate"

/* Each of these ends in `true`, which the new release has as `false`. */
static job deep_change(const char *schema, const char *value)
{
    const char *end = strstr(schema, "true");
    const char *edits = test_format("/release_number=2;" SCHEMA "=%.*sfalse%s", (int)(end - schema),
                                    schema, end + strlen("true"));
    if (value)
        return (job){test_format("check %.60s", schema), "unmet", job_check, input_blueprint(edits),
                     .context = test_quoted(value)};
    return (job){test_format("compare %.60s", schema), "unmet", job_compare,
                 test_blueprint(SCHEMA, schema), .context = input_blueprint(edits)};
}

/* The first of each pair is as deep as a limit allows, which the second shows. */
static job deep_tool(const char *schema)
{
    return (job){test_format("a tool of %.40s", schema), "valid", job_from_tools,
                 .context = test_quoted(test_format("[{'name':'b','inputSchema':%s}]", schema))};
}

static job deep_show(const char *schema)
{
    return (job){test_format("show %.60s", schema), "valid", job_show,
                 .input = test_blueprint("/capability_requirements/1/argument_schema", schema)};
}

const job *jobs_deepest(void)
{
    const char *negate = "{'op':'not','args':[";
    const char *present = "{'op':'present','path':['outcome']}";
    const char *unsorted = nested("{'b':0,'a':", "0.10", "}", 61);
    const job jobs[] = {
        deep("valid", BODY, nested("{'a':", "0.1", "}", 61)),
        deep("ceiling:depth", BODY, nested("{'a':", "0.1", "}", 62)),
        deep("valid", SCHEMA, nested("{'items':", "true", "}", 61)),
        deep("ceiling:depth", SCHEMA, nested("{'items':", "true", "}", 62)),
        deep("valid", SCHEMA, chain("", "", 247)),
        deep("schema_complexity_exceeded", SCHEMA, chain("", "", 248)),
        deep("valid", PREDICATE, nested(negate, present, "]}", 29)),
        deep("ceiling:depth", PREDICATE, nested(negate, present, "]}", 30)),
        input_extension("valid", chain("", "", 247), "1"),
        input_extension("valid", chain("{'oneOf':[", "]}", 81), "1"),
        input_extension("valid", chain("{'items':", "}", 61), nested("[", "1", "]", 61)),
        input_extension("valid", test_format("{'const':%s}", unsorted), unsorted),
        deep_change(chain("", "", 247), NULL),
        deep_change(chain("", "", 247), "1"),
        deep_change(chain("{'oneOf':[", "]}", 81), NULL),
        deep_change(chain("{'oneOf':[", "]}", 81), "1"),
        deep_change(chain("{'items':", "}", 122), NULL),
        deep_change(chain("{'additionalProperties':", "}", 122), NULL),
        deep_change(chain("{'items':", "}", 61), nested("[", "1", "]", 61)),
        deep_change(nested("{'items':", "true", "}", 61), NULL),
        deep_show(chain("{'items':", "}", 122)),
        deep_show(chain("{'properties':{'a':", "}}", 80)),
        deep_tool(nested("{'items':", "{'$ref':'#'}", "}", 125)),
        deep_tool(nested("{'not':", "{'const':1}", "}", 125)),
        deep_tool(nested("{'anyOf':[{'minimum':1},{'items':", "false", "}]}", 42)),
        deep_tool(chain("{'allOf':[{'minimum':1},{'anyOf':[{'maxItems':1},", "]}]}", 200)),
        input_procedure("valid", 8, ""),
        input_procedure("invalid_constraint", 9, ""),
        input_import("valid", test_format(BODY "=%s", unsorted), ""),
        {"an unsorted document", "non_canonical_bytes", job_open, .input = typed_draft(unsorted)},
        {"endless brackets", "ceiling:depth", job_open,
         .input = abp_span_of(test_repeat("[", 100000))},
        {"seal", "valid", job_seal, .input = typed_draft(unsorted)},
        {"sign", "valid", job_sign, .input = test_blueprint(BODY, unsorted)},
        {"list faults", "forbidden_portable_value", job_seal,
         .input = typed_draft(nested("{'url':", "0", "}", 61))},
        {"evaluate", "valid", job_predicate, test_quoted(nested(negate, present, "]}", 31)),
         .context = test_quoted("{'outcome':1}")},
        {"CBOR", "valid", job_convert, .input = test_quoted(nested("{'a':", "0.1", "}", 64))},
        {"endless CBOR", "ceiling:depth", job_convert, .encoding = ABP_IN_CBOR,
         .input = abp_span_of(test_repeat("\x81", 100000))},
    };
    return input_list(jobs, ABP_COUNT(jobs));
}

const job *jobs_mutated(size_t count)
{
    job *jobs = abp_arena_array(test_arena(), count + 1, sizeof *jobs);
    mutate_series series;
    mutate_case made;
    abp_arena scratch;
    abp_arena_init(&scratch, NULL);
    abp_sealed base = {&abp_blueprint, .document.root = test_json(test_text(input_signed("")))};
    cr_assert(mutate_start(test_arena(), &base, 1, &series));
    for (size_t i = 0; i < count && mutate_next(&series, &scratch, &made); i++)
        jobs[i] = (job){test_format("%s", made.id), made.code ? abp_code_name(made.code) : "valid",
                        job_open, .input = abp_arena_copy(test_arena(), made.bytes)};
    abp_arena_free(&scratch);
    cr_assert_not_null(jobs[count - 1].name);
    return jobs;
}
