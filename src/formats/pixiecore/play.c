/* One case of a dataset, run with its expected output in place of a model's response. */
#include "formats/pixiecore/evaluation.h"
#include "formats/pixiecore/run.h"
#include "formats/pixiecore/text.h"
#include "formats/pixiecore/unit.h"
#include "json/write.h"

static void add_shell_word(abp_buffer *out, const char *word)
{
    bool plain = true;
    for (const char *c = word; *c; c++)
        plain &= abp_is_letter(*c) || abp_is_digit(*c) || strchr("_./:=+-", *c);
    abp_buffer_add_text(out, plain ? "" : "'");
    for (; *word; word++)
        abp_buffer_add_span(out, *word == '\'' ? abp_span_of("'\\''") : (abp_span){word, 1});
    abp_buffer_add_text(out, plain ? "" : "'");
}

static void put_case(abp_buffer *out, const abp_json *dataset, const abp_json *item)
{
    abp_put_open(abp_put_name(out, "case"), '{');
    abp_put_value(abp_put_name(out, "id"), abp_json_get(item, "id"));
    abp_put_open(abp_put_name(out, "tags"), '[');
    abp_index shared = abp_index_new(out->arena, 0);
    ABP_JSON_EACH (tag, abp_json_get(dataset, "tags")) {
        abp_index_add(&shared, abp_json_text(tag), tag);
        abp_put_value(out, tag);
    }
    abp_index_sort(&shared);
    ABP_JSON_EACH (tag, abp_json_get(item, "tags"))
        if (!abp_index_find(&shared, abp_json_text(tag)))
            abp_put_value(out, tag);
    abp_put_close(out, ']');
    abp_put_close(out, '}');
}

static void put_result(abp_buffer *out, const abp_json *dataset, const abp_json *item,
                       const pixiecore_paths *paths, abp_span version)
{
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "schema"), "pixiecore.blueprint-playground/v1");
    abp_put_open(abp_put_name(out, "dataset"), '{');
    abp_put_value(abp_put_name(out, "name"), abp_json_get(dataset, "name"));
    abp_put_value(abp_put_name(out, "version"), abp_json_get(dataset, "version"));
    abp_put_text(abp_put_name(out, "path"), paths->dataset);
    abp_put_close(out, '}');
    abp_put_open(abp_put_name(out, "blueprint"), '{');
    abp_put_text(abp_put_name(out, "path"), paths->blueprint_in_project);
    abp_put_string(abp_put_name(out, "version"), version);
    abp_put_close(out, '}');
    put_case(out, dataset, item);
    abp_put_text(abp_put_name(out, "mode"), "mock");
    abp_put_open(abp_put_name(out, "mock"), '{');
    abp_put_text(abp_put_name(out, "provider"), "playground-mock");
    abp_put_text(abp_put_name(out, "model"), "dataset-expected-output");
    pixiecore_put_json(abp_put_name(out, "output"), abp_json_get(item, "expected_output"));
    abp_put_close(out, '}');
    abp_buffer command = {.arena = out->arena};
    abp_buffer_add_text(&command, "pixiecore blueprint play ");
    add_shell_word(&command, paths->dataset);
    abp_buffer_printf(&command, " --case=%.*s --mode=mock",
                      PIXIECORE_TEXT(abp_json_text(abp_json_get(item, "id"))));
    abp_put_string(abp_put_name(out, "replay_command"), abp_buffer_span(&command));
    abp_put_close(out, '}');
}

/* A response is JSON text, in which a date is a string and an infinity is null. */
static bool check_expected(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                           const pixiecore_source *dataset, const abp_json *expected)
{
    abp_buffer text = {.arena = job->arena};
    pixiecore_put_json(&text, expected);
    pixiecore_source response =
        pixiecore_derive(dataset, expected, "expected_output", abp_put_finish(&text));
    return response.document.root &&
           pixiecore_check_output(job, blueprint, &response, response.document.root);
}

static bool run_case(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                     const pixiecore_source *dataset, const abp_json *item, bool strict)
{
    pixiecore_source bound;
    if (!pixiecore_bind(job, blueprint, dataset, abp_json_get(item, "inputs"), strict, &bound))
        return false;
    if (!pixiecore_has_built_in_role(blueprint))
        return pixiecore_refuse(job, &blueprint->source, abp_json_get(blueprint->root, "role"),
                                "must be assistant or default; any other needs a plugin to run");
    return pixiecore_admit(job, blueprint, &bound) &&
           check_expected(job, blueprint, dataset, abp_json_get(item, "expected_output"));
}

bool pixiecore_play(pixiecore_job *job, const char *dataset_path, const char *case_id, bool strict,
                    abp_buffer *out)
{
    pixiecore_evaluation e;
    if (!pixiecore_open_evaluation(job, dataset_path, strict, &e))
        return false;
    ABP_JSON_EACH (item, e.cases) {
        if (!abp_json_text_is(abp_json_get(item, "id"), case_id))
            continue;
        if (!run_case(job, &e.blueprint, &e.dataset, item, strict))
            return false;
        put_result(out, e.dataset.document.root, item, &e.paths, e.blueprint.version);
        return true;
    }
    return pixiecore_refuse(job, &e.dataset, e.cases, "has none with the id %s", case_id);
}
