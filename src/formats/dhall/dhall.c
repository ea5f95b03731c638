#include "formats/dhall/dhall.h"

#include "files/confine.h"
#include "formats/dhall/import.h"
#include "formats/dhall/json.h"
#include "formats/dhall/parse.h"
#include "json/write.h"

typedef struct request {
    abp_arena *arena;
    const char *directory; /* NULL for text */
    const char *name;
    abp_span text;
    dhall_result *result;
} request;

static const abp_json *keep(dhall *d, abp_arena *arena, abp_span json)
{
    abp_buffer copy = {.arena = arena};
    abp_buffer_add_span(&copy, json);
    const abp_json *value = abp_put_finish(&copy);
    if (!value)
        dhall_fail(d, arena->exhausted ? DHALL_NO_MEMORY : DHALL_INVALID, 0,
                   "the value cannot be written as JSON");
    return value;
}

static void run(dhall *d, void *context)
{
    const request *r = context;
    const dhall_origin text_alone = {NULL, ABP_SPAN_INIT("./"), NULL};
    dhall_spend_bytes(d, r->text.size);
    const term *known = r->directory ? dhall_load_file(d, r->directory, r->name)
                                     : dhall_load(d, &text_alone, dhall_parse(d, r->name, r->text));
    d->position = 0;
    r->result->value = keep(d, r->arena, dhall_json_value(d, known->a));
    r->result->shape = keep(d, r->arena, dhall_json_shape(d, known->a));
}

static dhall_status evaluate(const dhall_options *options, request *r, const char *file)
{
    dhall d;
    *r->result = (dhall_result){.message = "", .file = file};
    dhall_start(&d, options);
    dhall_status status = dhall_try(&d, run, r);
    if (status != DHALL_OK)
        dhall_report(&d, r->arena, r->result);
    dhall_stop(&d);
    return r->arena->exhausted ? DHALL_NO_MEMORY : status;
}

dhall_status dhall_evaluate_file(abp_arena *arena, const dhall_options *options,
                                 const char *directory, const char *name, dhall_result *result)
{
    request r = {arena, directory, name, ABP_NO_SPAN, result};
    return evaluate(options, &r, file_join(arena, directory, name));
}

dhall_status dhall_evaluate_text(abp_arena *arena, const dhall_options *options, abp_span text,
                                 dhall_result *result)
{
    request r = {arena, NULL, "(text)", text, result};
    return evaluate(options, &r, r.name);
}
