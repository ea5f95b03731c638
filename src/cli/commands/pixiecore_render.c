/* `abp pixiecore render` and `check-output`: the two sides of a call to a model. */
#include "base/typed.h"
#include "cli/commands/pixiecore.h"
#include "cli/output/emit.h"
#include "formats/pixiecore/run.h"
#include "formats/pixiecore/text.h"
#include "json/write.h"

static const cli_flag flag_inputs = {
    .name = "--inputs", .value = "FILE", .is_input = true, .help = "a JSON object of inputs"};
static const cli_flag flag_input = {.name = "--input",
                                    .value = "NAME=VALUE",
                                    .help = "one input, as text; it overrides --inputs",
                                    .repeats = true};

static bool load(pixiecore_job *job, const char *path, pixiecore_blueprint *blueprint)
{
    abp_span bytes;
    return pixiecore_read_file(job, path, &bytes) &&
           pixiecore_load_to_run(job, path, bytes, blueprint);
}

/* False after a message. */
static bool read_flags(const cli_call *call, abp_index *typed)
{
    const char *pair = NULL;
    for (size_t cursor = 0; (pair = cli_next_value(call, &flag_input, &cursor)) != NULL;) {
        abp_span value = abp_span_of(pair);
        bool is_text = abp_utf8_valid_size(value) == value.size;
        abp_span name = abp_span_split(&value, '=');
        if (!is_text || !name.size || !value.data) {
            cli_misuse(call, "--input takes NAME=VALUE, in UTF-8");
            return false;
        }
        abp_index_add(typed, name, value.data);
    }
    const abp_entry *repeat = abp_index_sort(typed) ? abp_index_repeat(typed) : NULL;
    if (repeat)
        cli_misuse(call, "--input gives %.*s twice", PIXIECORE_TEXT(repeat->key));
    return !repeat;
}

static bool read_inputs_file(pixiecore_job *job, pixiecore_source *inputs)
{
    abp_span bytes;
    if (!pixiecore_read_file(job, inputs->path, &bytes))
        return false;
    bytes = abp_typed_text(bytes).text;
    bool read = pixiecore_parse_json(job, inputs, bytes, bytes) &&
                (inputs->document.root->type == ABP_JSON_OBJECT ||
                 pixiecore_refuse(job, inputs, inputs->document.root, "must be a JSON object"));
    job->undecided |= !read;
    return read;
}

static bool gather_inputs(const cli_call *call, pixiecore_job *job, const abp_index *typed,
                          pixiecore_source *inputs)
{
    *inputs = (pixiecore_source){.path = cli_value(call, &flag_inputs), .name = "inputs"};
    if (inputs->path && !read_inputs_file(job, inputs))
        return false;
    if (inputs->path && typed->count == 0)
        return true;
    abp_buffer json = {.arena = job->arena};
    abp_put_open(&json, '{');
    ABP_JSON_EACH (member, inputs->document.root)
        if (!abp_index_find(typed, abp_json_name(member)))
            pixiecore_put_json(abp_put_name_span(&json, abp_json_name(member)), member);
    for (size_t i = 0; i < typed->count; i++)
        abp_put_text(abp_put_name_span(&json, typed->entries[i].key), typed->entries[i].value);
    abp_put_close(&json, '}');
    *inputs = (pixiecore_source){
        .path = call->operands[0], .name = "inputs", .document.root = abp_put_finish(&json)};
    return inputs->document.root != NULL;
}

static int print_messages(const cli_call *call, pixiecore_job *job,
                          const pixiecore_blueprint *blueprint, const pixiecore_source *bound)
{
    abp_buffer json = {.arena = call->arena};
    abp_put_open(&json, '{');
    if (!pixiecore_put_messages(job, blueprint, bound, &json))
        return cli_pixiecore_faults(call, job);
    abp_put_close(&json, '}');
    pixiecore_warn_of_attachments(job, blueprint->source.path, bound);
    pixiecore_warn_of_role(job, blueprint);
    cli_pixiecore_warn(call, job);
    return cli_pixiecore_print_json(call, &json);
}

static int print_prompt(const cli_call *call, pixiecore_job *job,
                        const pixiecore_blueprint *blueprint, const pixiecore_source *bound)
{
    abp_span prompt;
    if (!pixiecore_render_prompt(job, blueprint, bound, &prompt))
        return cli_pixiecore_faults(call, job);
    cli_pixiecore_warn(call, job);
    abp_buffer text = {.arena = call->arena};
    abp_buffer_add_span(&text, prompt);
    abp_buffer_add_text(&text, abp_span_ends_with(prompt, "\n") ? "" : "\n");
    return cli_emit(call, abp_buffer_span(&text));
}

static int run_render(cli_call *call)
{
    abp_index typed = abp_index_new(call->arena, 0);
    if (!read_flags(call, &typed))
        return CLI_ERROR;
    pixiecore_job job = {.arena = call->arena};
    pixiecore_blueprint blueprint;
    pixiecore_source inputs;
    pixiecore_source bound;
    bool strict = !cli_has(call, &cli_pixiecore_flag_lenient);
    if (!load(&job, call->operands[0], &blueprint) || !gather_inputs(call, &job, &typed, &inputs) ||
        !pixiecore_bind(&job, &blueprint, &inputs, inputs.document.root, strict, &bound) ||
        !pixiecore_admit(&job, &blueprint, &bound))
        return cli_pixiecore_faults(call, &job);
    return (cli_has(call, &cli_flag_json) ? print_messages : print_prompt)(call, &job, &blueprint,
                                                                           &bound);
}

static int run_check_output(cli_call *call)
{
    pixiecore_job job = {.arena = call->arena};
    pixiecore_blueprint blueprint;
    abp_span response;
    if (!load(&job, call->operands[0], &blueprint) ||
        !pixiecore_read_file(&job, call->operands[1], &response) ||
        !pixiecore_check_response(&job, &blueprint, call->operands[1], response))
        return cli_pixiecore_faults(call, &job);
    cli_pixiecore_warn(call, &job);
    return cli_pixiecore_print_valid(call, "Output", &blueprint);
}

const cli_command cli_pixiecore_render = {
    .name = "render",
    .operands = "FILE",
    .summary = "Print the prompt, or with --json all messages, for some inputs",
    .details = "The inputs are bound and coerced, and must pass input_schema and the permissions.",
    .flags = CLI_FLAGS(&flag_inputs, &flag_input, &cli_pixiecore_flag_lenient, &cli_flag_json,
                       CLI_OUTPUT_FLAGS),
    .example = "abp pixiecore render ticket-triage.yaml --input ticket='No login'",
    .run = run_render,
};

const cli_command cli_pixiecore_check_output = {
    .name = "check-output",
    .operands = "FILE RESPONSE",
    .summary = "Check a model's response against output_schema",
    .details = "RESPONSE is a file, or - for standard input. It holds JSON, plain or in a fence.",
    .example = "abp pixiecore check-output ticket-triage.yaml response.txt",
    .run = run_check_output,
};
