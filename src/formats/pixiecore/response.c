/* A model's response: its fence, its schema, and the errors that it reports of itself. */
#include "base/typed.h"
#include "formats/pixiecore/run.h"
#include "formats/pixiecore/text.h"

#include <strings.h>

#define FENCE "```"

static abp_span without_fence(abp_span text)
{
    text = pixiecore_trim(text);
    if (abp_span_starts_with(text, FENCE)) {
        text = abp_span_after(text, strlen(FENCE));
        if (text.size >= strlen("json") && strncasecmp(text.data, "json", strlen("json")) == 0)
            text = abp_span_after(text, strlen("json"));
    }
    if (abp_span_ends_with(text, FENCE))
        text.size -= strlen(FENCE);
    return pixiecore_trim(text);
}

bool pixiecore_check_output(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                            const pixiecore_source *source, const abp_json *output)
{
    if (!pixiecore_conform(job, source, output, blueprint->output_schema.compiled))
        return false;
    const abp_json *errors = abp_json_get(output, "errors");
    bool reports =
        errors && (errors->size || abp_json_is_true(errors) || abp_json_number(errors) != 0);
    return !reports ||
           pixiecore_refuse(job, source, errors, "is not empty, so PixieCore rejects the response");
}

bool pixiecore_parse_response(pixiecore_job *job, const char *path, abp_span response,
                              pixiecore_source *source)
{
    *source = (pixiecore_source){.path = path, .name = "response"};
    response = abp_typed_text(response).text;
    return pixiecore_parse_json(job, source, response, without_fence(response));
}

bool pixiecore_check_response(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                              const char *path, abp_span response)
{
    pixiecore_source source;
    return pixiecore_parse_response(job, path, response, &source) &&
           pixiecore_check_output(job, blueprint, &source, source.document.root);
}
