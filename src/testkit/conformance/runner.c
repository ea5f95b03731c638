#include "testkit/conformance/runner.h"

#include "testkit/conformance/dispatch.h"
#include "testkit/conformance/surface.h"
#include "json/canonical.h"

/* Older cases spell bytes as their text, where a result always has base64url. */
static bool same_bytes(abp_arena *arena, const abp_json *pinned, const abp_json *got)
{
    static const char *const byte_members[] = {"encoded", "decoded", "canonical", NULL};
    abp_span bytes;
    abp_span spelt;
    if (abp_span_find(abp_json_name(pinned), byte_members) < 0 || pinned->type != ABP_JSON_STRING ||
        !surface_base64url(arena, abp_json_text(got), &bytes))
        return false;
    return abp_span_equal(abp_json_text(pinned), bytes) ||
           (surface_base64url(arena, abp_json_text(pinned), &spelt) &&
            abp_span_equal(spelt, bytes));
}

static bool member_agrees(abp_arena *arena, const abp_json *pinned, const abp_json *result)
{
    const abp_json *got = abp_json_find(result, abp_json_name(pinned));
    if (!got) /* a result that gives no subject has the empty one */
        return abp_span_is(abp_json_name(pinned), "subject") && pinned->type == ABP_JSON_ARRAY &&
               pinned->size == 0;
    return abp_json_equal(arena, pinned, got) || same_bytes(arena, pinned, got);
}

bool runner_agrees(abp_arena *arena, const abp_json *expected, const abp_json *result)
{
    ABP_JSON_EACH (pinned, expected)
        if (!member_agrees(arena, pinned, result))
            return false;
    /* A verdict alone would agree with a denial for any reason, or with any success. */
    const abp_json *verdict = abp_json_get(expected, "verdict");
    if (abp_json_text_is(verdict, "invalid"))
        return abp_json_get(expected, "code") != NULL;
    return verdict &&
           abp_json_count(expected) > (abp_json_get(expected, "strict_signature") ? 2 : 1);
}

static abp_status run_case(const corpus *loaded, abp_arena *work, const abp_entry *entry,
                           runner_outcome *outcome)
{
    const abp_json *surface = abp_json_get(entry->value, "surface");
    const abp_json *result;
    abp_status status = dispatch_case(work, &loaded->files, abp_json_text(surface),
                                      abp_json_get(entry->value, "input"), &result);
    if (status != ABP_OK)
        return status;
    if (!runner_agrees(work, abp_json_get(entry->value, "expected"), result))
        abp_index_add(&outcome->disagreements, entry->key, NULL);
    abp_buffer *out = &outcome->results;
    abp_put_open(out, '{');
    abp_put_string(abp_put_name(out, "id"), entry->key);
    abp_put_raw(abp_put_name(out, "result"), abp_json_canonical(work, result));
    abp_put_value(abp_put_name(out, "surface"), surface);
    abp_put_close(out, '}');
    return work->exhausted ? ABP_NO_MEMORY : ABP_OK;
}

static void put_summary(abp_buffer *out, const corpus *loaded, size_t disagreed)
{
    abp_put_open(out, '{');
    abp_put_integer(abp_put_name(out, "agreed"), (int64_t)(loaded->cases.count - disagreed));
    abp_put_bool(abp_put_name(out, "agreement"), disagreed == 0);
    abp_put_text(abp_put_name(out, "corpus_digest"), loaded->digest.text);
    abp_put_integer(abp_put_name(out, "disagreed"), (int64_t)disagreed);
    abp_put_integer(abp_put_name(out, "exit_status"), disagreed != 0);
    abp_put_text(abp_put_name(out, "format"), "agent-blueprint-protocol-conformance-report");
    abp_put_integer(abp_put_name(out, "total"), (int64_t)loaded->cases.count);
    abp_put_close(out, '}');
}

abp_status runner_run(const corpus *loaded, runner_outcome *outcome)
{
    abp_arena *arena = loaded->arena;
    *outcome = (runner_outcome){{.arena = arena}, {.arena = arena}, abp_index_new(arena, 0)};
    abp_buffer *out = &outcome->results;
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "corpus_digest"), loaded->digest.text);
    abp_put_text(abp_put_name(out, "format"), "agent-blueprint-protocol-conformance-results");
    abp_put_text(abp_put_name(out, "registry_digest"), loaded->registry_digest.text);
    abp_put_open(abp_put_name(out, "results"), '[');
    abp_arena work;
    abp_arena_init(&work, NULL);
    abp_status status = ABP_OK;
    for (size_t i = 0; status == ABP_OK && i < loaded->cases.count; i++) {
        abp_arena_reset(&work);
        status = run_case(loaded, &work, &loaded->cases.entries[i], outcome);
    }
    abp_arena_free(&work);
    abp_put_close(out, ']');
    abp_put_close(out, '}');
    put_summary(&outcome->summary, loaded, outcome->disagreements.count);
    return arena->exhausted ? ABP_NO_MEMORY : status;
}
