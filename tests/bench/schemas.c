#include "bench/schemas.h"

#include "abp/author.h"
#include "abp/report.h"
#include "bench/hard.h"
#include "bench/measure.h"
#include "files/read.h"
#include "json/canonical.h"
#include "json/edit.h"
#include "json/write.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_ITEMS = 64, MOST_ASSERTIONS = 128 };

typedef struct releases {
    abp_artifact *sides[2];
    abp_result *result;
    size_t bytes; /* that the last comparison allocated */
} releases;

static void *count_and_allocate(void *bytes, size_t size)
{
    *(size_t *)bytes += size;
    return malloc(size);
}

static void release(void *bytes, void *memory)
{
    (void)bytes;
    free(memory);
}

/* A new verifier each time, so that getting the memory is timed too. */
static bool compare(void *context, abp_span unused)
{
    (void)unused;
    releases *r = context;
    r->bytes = 0;
    abp_verifier *verifier =
        abp_verifier_new(&(abp_allocator){count_and_allocate, release, &r->bytes});
    abp_status status = abp_compare(verifier, r->sides[0], r->sides[1], ABP_AS_TEXT, r->result);
    abp_verifier_free(verifier);
    return status == ABP_OK || status == ABP_UNMET;
}

static abp_artifact *seal(abp_arena *arena, const abp_json *draft, abp_result *result)
{
    abp_span text = abp_json_canonical(arena, draft);
    abp_verifier *verifier = abp_verifier_new(NULL);
    abp_artifact *sealed;
    if (abp_seal(verifier, ABP_BLUEPRINT, text.data, text.size, result, &sealed) != ABP_OK)
        fputs(abp_result_report(result, ABP_AS_TEXT, NULL, 0), stderr);
    abp_verifier_free(verifier);
    return sealed;
}

/* Makes a list full, of copies of its first item that have the schema. */
static const abp_json *fill(abp_arena *arena, const abp_json *draft, const char *list,
                            const char *key, abp_span schema)
{
    abp_buffer out = {.arena = arena};
    const abp_json *model = abp_json_first(abp_json_get(draft, list));
    abp_put_open(&out, '[');
    for (size_t i = 0; i < MOST_ITEMS; i++) {
        abp_put_open(&out, '{');
        ABP_JSON_EACH (member, model) {
            abp_put_name_span(&out, abp_json_name(member));
            if (abp_span_ends_with(abp_json_name(member), "schema"))
                abp_put_raw(&out, schema);
            else if (i && abp_span_is(abp_json_name(member), key))
                abp_put_text(&out, abp_format(arena, "%s%zu", list, i));
            else
                abp_put_value(&out, member);
        }
        abp_put_close(&out, '}');
    }
    abp_put_close(&out, ']');
    return abp_json_set(arena, draft, draft, abp_span_of(list), abp_buffer_span(&out));
}

static const abp_json *everywhere(abp_arena *arena, const abp_json *draft, abp_span schema)
{
    abp_buffer assertions = {.arena = arena};
    for (size_t i = 0; i < MOST_ASSERTIONS; i++)
        abp_buffer_printf(&assertions,
                          "%c{\"kind\":\"output_schema\",\"port\":\"outcome\",\"schema\":%.*s}",
                          i ? ',' : '[', (int)schema.size, schema.data);
    abp_buffer_add_char(&assertions, ']');
    draft = fill(arena, draft, "capability_requirements", "operation_family", schema);
    draft = fill(arena, draft, "input_ports", "name", schema);
    draft = fill(arena, draft, "output_ports", "name", schema);
    return abp_json_set(arena, draft, draft, abp_span_of("evaluation_assertions"),
                        abp_buffer_span(&assertions));
}

static const abp_json *once(abp_arena *arena, const abp_json *draft, abp_span schema)
{
    return abp_json_set_at(arena, draft, abp_span_of("/capability_requirements/0/argument_schema"),
                           schema);
}

typedef const abp_json *placing(abp_arena *arena, const abp_json *draft, abp_span schema);

static bool time_pair(abp_arena *arena, const abp_json *draft, bench_pair pair, placing *place)
{
    releases r = {.result = abp_result_new(NULL)};
    for (size_t i = 0; i < 2; i++) {
        const abp_json *root = abp_json_set_at(arena, draft, abp_span_of("/release_number"),
                                               abp_span_of(i ? "2" : "1"));
        r.sides[i] = seal(arena, place(arena, root, pair.schemas[i]), r.result);
    }
    bench_job job = {compare, &r, pair.schemas, 1, 0};
    bool is_done = bench_measure(&job, 1);
    if (is_done)
        printf("%-34s %9.1f %9.1f  %s\n", pair.name, job.microseconds / 1e3, (double)r.bytes / 1e6,
               strstr(abp_result_output(r.result, NULL), "too intricate") ? "given up"
                                                                          : "answered");
    abp_artifact_free(r.sides[0]);
    abp_artifact_free(r.sides[1]);
    abp_result_free(r.result);
    return is_done;
}

bool bench_schemas(abp_arena *arena, const char *path)
{
    abp_span text;
    if (file_read(arena, path, INT32_MAX, &text) != 0)
        return false;
    abp_buffer copy = {.arena = arena};
    abp_buffer_add_span(&copy, text);
    const abp_json *draft = abp_put_finish(&copy);
    printf("%-34s %9s %9s\n", "", "ms", "MB");
    for (size_t family = 0; family < BENCH_HARD_PAIRS; family++)
        if (!time_pair(arena, draft, bench_hard_pair(arena, family), once))
            return false;
    bench_pair all = bench_hard_pair(arena, 0);
    all.name = "384 of the first, in one release";
    return time_pair(arena, draft, all, everywhere);
}
