#include "formats/pixiecore/evaluation.h"

#include "base/typed.h"
#include "formats/pixiecore/comparison.h"
#include "formats/pixiecore/run.h"
#include "formats/pixiecore/text.h"
#include "formats/pixiecore/unit.h"
#include "json/canonical.h"
#include "json/write.h"

static bool note_later_rule(void *context, const abp_json *member, const char *advice)
{
    if (advice == jsonschema_later_draft)
        *(const abp_json **)context = member;
    return advice != jsonschema_later_draft;
}

bool pixiecore_open_evaluation(pixiecore_job *job, const char *path, bool strict,
                               pixiecore_evaluation *evaluation)
{
    *evaluation = (pixiecore_evaluation){.strict = strict};
    pixiecore_source *dataset = &evaluation->dataset;
    abp_span bytes;
    if (!pixiecore_read_file(job, path, &bytes) ||
        !pixiecore_load_dataset(job, path, bytes, dataset))
        return false;
    evaluation->cases = abp_json_get(dataset->document.root, "cases");
    const abp_json *repeat = abp_json_find_repeat(job->arena, evaluation->cases, "id");
    if (repeat)
        return pixiecore_refuse(job, dataset, repeat, "is the id of an earlier case");
    pixiecore_blueprint *blueprint = &evaluation->blueprint;
    if (!pixiecore_locate(job, dataset, &evaluation->paths) ||
        !pixiecore_read_part(job, evaluation->paths.blueprint, &bytes) ||
        !pixiecore_load_to_run(job, evaluation->paths.blueprint, bytes, blueprint))
        return false;
    jsonschema_find_ignored(job->arena, blueprint->output_schema.json, note_later_rule,
                            (void *)&evaluation->later_rule);
    return pixiecore_check_pin(job, dataset, blueprint);
}

/* ---- Requests ---- */

static bool bind(pixiecore_job *job, const pixiecore_evaluation *evaluation, const abp_json *item,
                 pixiecore_source *bound)
{
    return pixiecore_bind(job, &evaluation->blueprint, &evaluation->dataset,
                          abp_json_get(item, "inputs"), evaluation->strict, bound) &&
           pixiecore_admit(job, &evaluation->blueprint, bound);
}

bool pixiecore_put_request(pixiecore_job *job, const pixiecore_evaluation *evaluation,
                           const abp_json *item, abp_buffer *out)
{
    pixiecore_source bound;
    abp_put_open(out, '{');
    abp_put_value(abp_put_name(out, "id"), abp_json_get(item, "id"));
    if (!bind(job, evaluation, item, &bound) ||
        !pixiecore_put_messages(job, &evaluation->blueprint, &bound, out))
        return false;
    abp_put_close(out, '}');
    pixiecore_warn_of_attachments(job, evaluation->dataset.path, &bound);
    return true;
}

/* ---- Responses ---- */

/* A place within a response is none in its file, where it is one escaped string. */
static bool place_faults(pixiecore_job *job, const pixiecore_answer *answer, bool passed)
{
    for (size_t i = 0; i < job->count && i < PIXIECORE_MAX_FAULTS; i++)
        if (job->faults[i].input == answer->path)
            job->faults[i].place = (abp_place){answer->line, 0};
    return passed;
}

/* As in a file that holds one array, that indents its objects, or that ends its lines with CR. */
static bool has_other_layout(abp_span line)
{
    return !abp_span_starts_with(line, "{") || abp_span_is(line, "{") ||
           memchr(line.data, '\r', line.size);
}

static bool read_answer(pixiecore_job *job, abp_span text, pixiecore_answer *answer)
{
    pixiecore_source source = {.path = answer->path, .name = "the line"};
    if (text.size > PIXIECORE_MAX_LINE)
        return pixiecore_refuse_file(job, source.path,
                                     "the line is longer than the limit of 16 MiB");
    text = abp_typed_text(text).text;
    if (!pixiecore_parse_json(job, &source, text, text)) {
        if (has_other_layout(text))
            job->faults[0].help = "write one whole object on each line, and end it with LF or CRLF";
        return false;
    }
    answer->id = abp_json_text(abp_json_get(source.document.root, "id"));
    answer->response = abp_json_text(abp_json_get(source.document.root, "response"));
    if (!answer->id.data || !answer->response.data)
        return pixiecore_refuse(job, &source, source.document.root,
                                "must be an object with two strings: the case's id, and the "
                                "model's text as response");
    return answer->response.size <= PIXIECORE_MAX_BYTES ||
           pixiecore_refuse_file(job, source.path,
                                 "the response is larger than the limit of 2 MiB");
}

bool pixiecore_read_answer(pixiecore_job *job, abp_span text, pixiecore_answer *answer)
{
    bool is_read = read_answer(job, text, answer);
    job->undecided |= !is_read;
    return place_faults(job, answer, is_read);
}

/* PixieCore checks both sides again, and this time by draft 2020-12. */
static bool score_by_schema(pixiecore_job *job, const pixiecore_evaluation *evaluation,
                            const abp_json *item)
{
    const pixiecore_blueprint *blueprint = &evaluation->blueprint;
    if (!pixiecore_conform(job, &evaluation->dataset, abp_json_get(item, "expected_output"),
                           blueprint->output_schema.compiled))
        return false;
    return !evaluation->later_rule ||
           pixiecore_give_up(
               job, blueprint->source.path,
               abp_format(job->arena, "the mode schema would apply %.*s, which came after draft-07",
                          PIXIECORE_TEXT(abp_json_name(evaluation->later_rule))));
}

static bool score_response(pixiecore_job *job, const pixiecore_evaluation *evaluation,
                           const abp_json *item, const pixiecore_answer *answer)
{
    const pixiecore_blueprint *blueprint = &evaluation->blueprint;
    pixiecore_source response;
    if (!pixiecore_parse_response(job, answer->path, answer->response, &response) ||
        !pixiecore_check_output(job, blueprint, &response, response.document.root))
        return false;
    if (abp_json_text_is(abp_json_get(abp_json_get(item, "comparison"), "mode"), "schema"))
        return score_by_schema(job, evaluation, item);
    return pixiecore_compare(job, &evaluation->dataset, item, &response);
}

bool pixiecore_score(pixiecore_job *job, const pixiecore_evaluation *evaluation,
                     const abp_json *item, const pixiecore_answer *answer)
{
    const abp_json *comparator = abp_json_get(abp_json_get(item, "comparison"), "comparator");
    if (comparator) {
        job->undecided = true;
        return pixiecore_refuse(job, &evaluation->dataset, comparator,
                                "names code that only PixieCore can run");
    }
    pixiecore_source bound;
    if (!bind(job, evaluation, item, &bound))
        return false;
    if (!answer->response.data)
        return pixiecore_give_up(job, answer->path, "no line has a response for this case");
    return place_faults(job, answer, score_response(job, evaluation, item, answer));
}
