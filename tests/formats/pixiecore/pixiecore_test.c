/* Expected values follow PixieCore 0.2's rules, as spec/pixiecore.md sets them out. */
#include "formats/pixiecore/policy.h"
#include "formats/pixiecore/run.h"
#include "formats/pixiecore/template.h"
#include "formats/pixiecore/text.h"
#include "formats/pixiecore/unit.h"
#include "support/table.h"
#include "json/write.h"

static const char base_blueprint[] =
    "{name: Greeter, version: 1.2.3, role: assistant, prompt: Hello, output_schema: {}}";

static const char base_dataset[] =
    "{schema: pixiecore.blueprint-eval-dataset/v1, name: Greetings, version: 1.0.0, tags: [a],"
    " blueprint: {path: ../greeter.yaml}, cases: []}";

static pixiecore_job job;
static pixiecore_blueprint blueprint;

static const abp_json *yaml(const char *text)
{
    yaml_document document;
    yaml_fault fault;
    cr_assert(yaml_load(test_arena(), abp_span_of(text), &document, &fault), "%s", text);
    return document.root;
}

/* The base with these fields, given as the inside of a flow mapping, set. This starts a new job. */
static abp_span edited(const char *base, const char *fields)
{
    const abp_json *edits = yaml(test_format("{%s}", fields));
    abp_buffer text = {.arena = test_arena()};
    abp_put_open(&text, '{');
    ABP_JSON_EACH (field, yaml(base))
        if (!abp_json_find(edits, abp_json_name(field)))
            abp_put_value(abp_put_name_span(&text, abp_json_name(field)), field);
    abp_buffer_printf(&text, ", %s}", fields);
    job = (pixiecore_job){.arena = test_arena()};
    return abp_buffer_span(&text);
}

/* "ok", or the subjects of the faults, which are their first words. */
static const char *outcome(bool passed)
{
    cr_assert_eq(passed, job.count == 0);
    abp_buffer out = {.arena = test_arena()};
    for (size_t i = 0; i < job.count; i++)
        abp_buffer_printf(&out, "%s%.*s", i ? " " : "", (int)strcspn(job.faults[i].message, " "),
                          job.faults[i].message);
    return passed ? "ok" : abp_buffer_text(&out);
}

static const char *load(const char *fields)
{
    return outcome(pixiecore_load(&job, "a.yaml", edited(base_blueprint, fields), &blueprint));
}

/* Loads the fields before the ~ of `input`, and returns what follows it. */
static const char *load_first(const char *input)
{
    abp_span rest = abp_span_of(input);
    cr_assert_str_eq(load(test_text(abp_span_split(&rest, '~'))), "ok", "%s", input);
    return rest.data;
}

static bool bind(const char *input, pixiecore_source *bound)
{
    pixiecore_source given = {.path = "inputs", .name = "inputs"};
    given.document.root = yaml(load_first(input));
    return pixiecore_bind(&job, &blueprint, &given, given.document.root, true, bound) &&
           pixiecore_admit(&job, &blueprint, bound);
}

static const char *render(const char *input)
{
    pixiecore_source bound;
    abp_span prompt;
    return bind(input, &bound) && pixiecore_render_prompt(&job, &blueprint, &bound, &prompt)
               ? test_text(prompt)
               : outcome(false);
}

/* The input is a type, a space and a value. */
static const char *coerce(const char *input)
{
    abp_span value = abp_span_of(input);
    abp_span type = abp_span_split(&value, ' ');
    return render(test_format("prompt: '{a}', input_placeholders: [{name: a, type: %s}]~a: %s",
                              test_text(type), value.data));
}

static const char *respond(const char *input)
{
    abp_span response =
        abp_span_of(load_first(test_format("output_schema: {type: object}~%s", input)));
    return outcome(pixiecore_check_response(&job, &blueprint, "response", response));
}

#define STEP(instruction) "prompt: {Scenario: [{Role: r, Instruction: {" instruction "}}]}"

Test(pixiecore, checks_each_field_and_stops_at_the_first_fault)
{
    static const test_row rows[] = {
        {"unknown: 1, tools: ~, input_placeholders: ~, temperature: -7", "ok"},
        {"name: \"\\u00a0\\ufeff\"", "name"},
        {"role: 1, version: 1", "role"},
        {"prompt: [a]", "prompt"},
        {"version: '01.2'", "ok"},
        {"version: 1.10", "version"},
        {"version: 1.2.3.4", "version"},
        {"version: 1.2.3-rc1", "version"},
        {"output_schema: '{\"type\": \"object\"}', input_schema: true", "ok"},
        {"output_schema: '{\"type\": 1}'", "output_schema.type"},
        {"output_schema: 'type: object'", "output_schema"},
        {"input_schema: ~", "input_schema"},
        {"model: ~", "model"},
        {"temperature: .nan", "temperature"},
        {"localization: {a: 1}", "localization.a"},
        {"permissions: {misspelt: [a, 1]}", "permissions.misspelt[1]"},
        {"examples: [{input: {}}]", "examples[0]"},
        {"examples: [{input: {}, output: []}]", "examples[0].output"},
        {"tools: {}", "tools"},
        {"input_placeholders: [a, {name: a, type: file}]", "input_placeholders[1]"},
        {"input_placeholders: [1a]", "input_placeholders[0]"},
        {"input_placeholders: [[a]]", "input_placeholders[0]"},
        {"input_placeholders: [{name: a}]", "input_placeholders[0]"},
        {"input_placeholders: [{name: a, type: int}]", "input_placeholders[0].type"},
        {"input_placeholders: [{name: a, type: file, required: 1}]",
         "input_placeholders[0].required"},
        {"prompt: '{b}', input_placeholders: []", "ok"},
        {"prompt: '{b}', input_placeholders: [a]", "prompt"},
        {"localization: {k: '{{b}}'}, input_placeholders: [a]", "localization.k"},
        {STEP("Then: t, When: w, Given: g, And: [a]"), "ok"},
        {STEP("Given: g, When: w"), "prompt.Scenario[0].Instruction"},
        {STEP("Given: g, When: w, Then: t, But: b"), "prompt.Scenario[0].Instruction.But"},
        {STEP("Given: g, When: w, Then: t, And: [' ']"), "prompt.Scenario[0].Instruction.And[0]"},
        {STEP("Given: g, When: w, Then: '{b}'") ", input_placeholders: [a]",
         "prompt.Scenario[0].Instruction.Then"},
        {"prompt: {Scenario: []}", "prompt.Scenario"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

static const char *place_of_fault(const char *fields)
{
    const char *text =
        test_format("name: a\nversion: 1.0.0\nrole: b\ninput_placeholders: [a]\n%s", fields);
    job = (pixiecore_job){.arena = test_arena()};
    cr_assert_not(pixiecore_load(&job, "a.yaml", abp_span_of(text), &blueprint));
    return test_format("%zu:%zu", job.faults[0].place.line, job.faults[0].place.column);
}

Test(pixiecore, places_a_fault_within_a_long_string)
{
    static const test_row rows[] = {
        {"output_schema: {}\nprompt: >\n  One {a}\n\n  two {b}", "9:7"},
        {"output_schema: {}\nprompt: |- # {b}\n  {b}", "7:3"},
        {"output_schema: {}\nprompt: \"\\\"{a}\\\"\\n{b}\"", "6:19"},
        {"output_schema: {}\nprompt: \"\\u00e9 {b}\"", "6:9"},
        {"prompt: p\noutput_schema: |\n  {\n    \"type\": 1\n  }", "8:13"},
        {"prompt: p\noutput_schema: |\n  {\n    \"type\": \"null\",\n  }", "9:3"},
    };
    test_rows(place_of_fault, rows, ABP_COUNT(rows));
}

Test(pixiecore, inspects_inputs_and_tools_in_utf_16_order)
{
    load_first("input_placeholders: [b, a], tools: \"\\uff3a\\U00010000\"");
    abp_buffer json = {.arena = test_arena()};
    pixiecore_put_inspection(&json, &blueprint);
    test_same(abp_buffer_text(&json),
              "{'name':'Greeter','version':'1.2.3','role':'assistant','input_fields':['a','b'],"
              "'has_input_schema':false,'tool_names':['\xf0\x90\x80\x80','\xef\xbc\xba']}",
              "inspection");
}

static const char *missing_gherkin(const char *prompt)
{
    const char *word = pixiecore_missing_gherkin(abp_span_of(prompt));
    return word ? word : "none";
}

Test(pixiecore, warns_of_gherkin_that_lacks_a_line)
{
    static const test_row rows[] = {
        {"A Feature: none", "none"},
        {"Intro\rFeature: f", "none"},
        {"Intro\n  Scenario : s", "Feature"},
        {"Then\nt\nWhen w\nGiven g\nScenario:s\nFeature :\n\nf", "none"},
        {"Feature: f\nScenario: s\nGiven: g\nWhen w\nThen t", "Given"},
        {"Feature: f\nScenario: s\nGiven g\nWhen w\nThen ", "Then"},
    };
    test_rows(missing_gherkin, rows, ABP_COUNT(rows));
}

Test(pixiecore, coerces_inputs_as_javascript_does)
{
    static const test_row rows[] = {
        {"string 1", "inputs.a"},
        {"string ~", ""},
        {"integer '+007'", "7"},
        {"integer 2.0", "2"},
        {"integer ' 7'", "inputs.a"},
        {"integer '1e3'", "inputs.a"},
        {"integer 1.5", "inputs.a"},
        {"number ' 1E3 '", "1000"},
        {"number '0B11'", "3"},
        {"float '0x10'", "16"},
        {"number '5.'", "5"},
        {"number '-0x10'", "inputs.a"},
        {"number '0b1_0'", "inputs.a"},
        {"number ' '", "inputs.a"},
        {"number '1e999'", "inputs.a"},
        {"number 1e21", "1e+21"},
        {"boolean 'tRue'", "true"},
        {"boolean 'yes'", "inputs.a"},
        {"array '[]'", "inputs.a"},
        {"array [.inf]", "[null]"},
        {"image [a, b]", "['a','b']"},
        {"file [1]", "inputs.a"},
        {"object {b: 1, 10: 2, a: 3, 9: 4}", "{'9':4,'10':2,'b':1,'a':3}"},
    };
    test_rows(coerce, rows, ABP_COUNT(rows));
}

#define OPTIONAL "prompt: '<{a}>', input_placeholders: [{name: a, type: integer, default: "

Test(pixiecore, binds_inputs_and_fills_the_template_in_one_pass)
{
    static const test_row rows[] = {
        {"prompt: '{{{a}}} {{a} { a }} {{ c }} {a b}'~{a: '{b}', b: x}",
         "{{b}} {{b} {b}} {{ c }} {a b}"},
        {OPTIONAL "'05'}]~{}", "<5>"},
        {OPTIONAL "5}]~{a: null}", "<>"},
        {OPTIONAL "soon}]~{}", "input_placeholders[0].default"},
        {OPTIONAL "5, required: true}]~{}", "inputs"},
        {OPTIONAL "5}]~{a: x, z: 1}", "inputs.z inputs.a"},
        {OPTIONAL "null}], input_schema: {properties: {a: {type: integer}}}~{}", "inputs.a"},
        {"model: m~{image_path: 1}", "inputs.image_path"},
    };
    test_rows(render, rows, ABP_COUNT(rows));
}

#define CLOSED "input_placeholders: [{name: a, type: string}], input_schema: {maxProperties: 1}"

Test(pixiecore, enforces_permissions_in_order)
{
    static const test_row rows[] = {
        {CLOSED ", permissions: {allow_roles: [a], allow_users: []}~{user_role: a}", "Hello"},
        {CLOSED "~{user_role: a}", "inputs.user_role"},
        {"permissions: {}, input_schema: {properties: {user_id: false}}~{user_id: a}",
         "inputs.user_id"},
        {"permissions: {allow_roles: [a]}~{}", "permissions.allow_roles"},
        {"permissions: {allow_roles: [a]}~{user_role: [a]}", "permissions.allow_roles"},
        {"permissions: {allow_users: [a], deny_users: [a]}~{user_id: a}",
         "permissions.deny_users[0]"},
        {"permissions: {allow_scopes: [a, b, c]}~{user_scopes: 'a,b ,\tc'}", "Hello"},
        {"permissions: {allow_scopes: [a, b]}~{user_scopes: [a]}", "permissions.allow_scopes[1]"},
        {"permissions: {deny_scopes: [b]}~{user_scopes: a b}", "permissions.deny_scopes[0]"},
    };
    test_rows(render, rows, ABP_COUNT(rows));
}

Test(pixiecore, orders_messages_as_system_localization_examples_prompt)
{
    pixiecore_source bound;
    abp_buffer json = {.arena = test_arena()};
    cr_assert(
        bind("localization: {lang: '{l}'}, examples: [{input: {}, output: {}}]~{l: de}", &bound));
    cr_assert(pixiecore_put_messages(&job, &blueprint, &bound, &json));
    test_same(abp_buffer_text(&json),
              "'messages':[{'role':'system','content':"
              "'Role: assistant\\nReturn only JSON matching this schema:\\n{}'},"
              "{'role':'system','content':'Localization requirements:\\n- lang: de'},"
              "{'role':'user','content':'input: {}\\noutput: {}'},"
              "{'role':'user','content':'Hello'}]",
              "messages");
}

Test(pixiecore, checks_a_response_with_or_without_its_fence)
{
    static const test_row rows[] = {
        {" ```JSON\r\n{}\r\n``` ", "ok"},
        {"{}```", "ok"},
        {"```", "response"},
        {"Here: {}", "response"},
        {"[]", "response"},
        {"{\"errors\": [], \"a\": 1}", "ok"},
        {"{\"errors\": 0.0}", "ok"},
        {"{\"errors\": \"0\"}", "response.errors"},
        {"{\"errors\": true}", "response.errors"},
    };
    test_rows(respond, rows, ABP_COUNT(rows));
}

static const char *compare(const char *comparison)
{
    pixiecore_source dataset;
    abp_span text = edited(base_dataset,
                           test_format("cases: [{id: a, tags: [b], inputs: {}, expected_output: {},"
                                       " comparison: {%s}}]",
                                       comparison));
    return pixiecore_load_dataset(&job, "d.yaml", text, &dataset) ? "ok" : "refused";
}

Test(pixiecore, gives_each_comparison_the_keys_of_its_mode)
{
    static const test_row rows[] = {
        {"mode: exact", "ok"},
        {"mode: schema, pointer: /a", "refused"},
        {"mode: fuzzy", "refused"},
        {"mode: fields, pointers: ['', /a~0]", "ok"},
        {"mode: fields, pointers: [a]", "refused"},
        {"mode: set", "refused"},
        {"mode: numeric_tolerance, pointers: [/a], relative_tolerance: 0", "ok"},
        {"mode: numeric_tolerance, pointers: [/a], absolute_tolerance: .inf", "refused"},
        {"mode: numeric_tolerance, pointers: [/a]", "refused"},
        {"mode: custom, comparator: a.b, config: {c: 1}", "ok"},
        {"mode: custom, comparator: A", "refused"},
    };
    test_rows(compare, rows, ABP_COUNT(rows));
}

static const char *change_to(const char *fields)
{
    pixiecore_change change = {"a.yaml", abp_span_of(base_blueprint),
                               "a.yaml", edited(base_blueprint, fields),
                               false,    NULL};
    cr_assert(pixiecore_check_change(&job, &change));
    return job.count ? job.faults[0].message : "ok";
}

Test(pixiecore, asks_for_the_bump_that_a_change_needs)
{
    static const test_row rows[] = {
        {"output_schema: '{ }', version: 1.02.3", "ok"},
        {"prompt: Hi, version: '1.10'", "ok"},
        {"prompt: Hi", "version must be higher than 1.2.3, because prompt changed"},
        {"version: '1.2'", "version must not fall below 1.2.3"},
        {"prompt: Hi, tools: [], version: 1.9.0",
         "version must have a higher major number than 1.2.3, because tools changed"},
        {"role: other, version: '2.0'", "ok"},
    };
    test_rows(change_to, rows, ABP_COUNT(rows));
}

Test(pixiecore, lets_no_blueprint_pass_the_policy_by_being_past_a_limit)
{
    job = (pixiecore_job){.arena = test_arena()};
    pixiecore_change change = {.new_path = "a.yaml",
                               .new_bytes = abp_span_of("{prompt: a, logo: !!binary aGk=}")};
    cr_expect(pixiecore_check_change(&job, &change) && job.count == 1 && job.undecided);
    change.new_bytes = abp_span_of("logo: !!binary aGk=");
    cr_expect_not(pixiecore_check_change(&job, &change));
}

Test(pixiecore, never_turns_lack_of_memory_into_a_pass)
{
    abp_span text = test_file("examples/pixiecore/ticket-triage/ticket-triage.yaml");
    bool loaded = false;
    for (size_t budget = 0; !loaded; budget += 64) {
        abp_arena arena;
        abp_arena_init(&arena, NULL);
        arena.budget = budget;
        job = (pixiecore_job){.arena = &arena};
        loaded = pixiecore_load(&job, "a.yaml", text, &blueprint);
        cr_assert_eq(loaded, !arena.exhausted, "with %zu bytes", budget);
        abp_arena_free(&arena);
    }
}
