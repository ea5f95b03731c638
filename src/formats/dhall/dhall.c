#include "formats/dhall/dhall.h"

#include "files/path.h"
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

/* A position for each node of the value, and the sources that they lie in. */
struct dhall_map {
    const dhall_position *positions;
    const dhall_source *sources;
};

static const struct dhall_map *keep_map(const dhall *d, abp_arena *arena, abp_span positions)
{
    struct dhall_map *map = abp_arena_array(arena, 1, sizeof *map);
    if (!map)
        return NULL;
    map->positions = (const void *)abp_arena_copy(arena, positions).data;
    const dhall_source **slot = &map->sources;
    for (const dhall_source *source = d->sources; source; source = source->earlier) {
        dhall_source *copy = abp_arena_alloc(arena, sizeof *copy);
        if (!copy)
            return NULL;
        *copy = (dhall_source){NULL, abp_format(arena, "%s", source->name),
                               abp_arena_copy(arena, source->text), source->start};
        *slot = copy;
        slot = &copy->earlier;
    }
    return map;
}

const char *dhall_locate(const dhall_result *result, const abp_json *value, size_t offset,
                         abp_place *place)
{
    dhall_position position = result->map->positions[value - result->value];
    const dhall_source *source = dhall_source_at(result->map->sources, position);
    *place = (abp_place){0, 0};
    if (!source)
        return result->file;
    bool whole = position == source->start && abp_span_equal(abp_json_text(value), source->text);
    *place = abp_place_of(source->text, whole ? offset : position - source->start);
    return source->name;
}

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
    dhall_spend_bytes(d, r->text.size);
    const term *known = r->directory
                            ? dhall_load_file(d, r->directory, r->name)
                            : dhall_load(d, &dhall_nowhere, dhall_parse(d, r->name, r->text));
    d->position = 0;
    abp_span positions;
    r->result->value = keep(d, r->arena, dhall_json_value(d, known->a, &positions));
    r->result->map = keep_map(d, r->arena, positions);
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
