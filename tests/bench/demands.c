#include "bench/demands.h"

#include "base/buffer.h"
#include "bench/measure.h"
#include "bench/signed.h"
#include "crypto/digest.h"
#include "files/read.h"

#include <stdio.h>

enum { PRODUCERS = 10000, LOCKED_IDS = 10000, RULES = 100, STRIDE = 7919 };

typedef struct files {
    abp_span trust;
    abp_span lock;
    abp_span policy;
} files;

/* The stride, a prime, puts the names out of order. */
static int scattered(int index, int count)
{
    return index * STRIDE % count;
}

static abp_digest noise(abp_arena *arena, int index)
{
    return abp_digest_of(ABP_NO_DOMAIN, abp_span_of(abp_format(arena, "%d", index)));
}

static abp_span make_trust(abp_arena *arena, abp_span key)
{
    abp_buffer out = {.arena = arena};
    abp_buffer_add_text(&out, "{\"producers\": {\n");
    for (int i = 1; i < PRODUCERS; i++) {
        abp_digest x = noise(arena, i);
        abp_buffer_printf(
            &out,
            "  \"org.vendor%d\": {\"keys\": [{\"kty\": \"OKP\", \"crv\": \"Ed25519\", "
            "\"kid\": \"release\", \"x\": \"%s\", \"exp\": 4102444800}]},\n",
            scattered(i, PRODUCERS), strchr(x.text, ':') + 1);
    }
    abp_buffer_printf(&out, "  \"com.example\": {\"keys\": [%s]}}}\n", key.data);
    return abp_buffer_span(&out);
}

static abp_span make_lock(abp_arena *arena, const abp_result *verified)
{
    abp_buffer out = {.arena = arena};
    abp_buffer_add_text(&out, "{\"lock_version\": 1, \"releases\": {\n");
    for (int i = 1; i < LOCKED_IDS; i++) {
        abp_digest digest = noise(arena, i);
        abp_buffer_printf(
            &out,
            "  \"org.vendor%d/agent\": [{\"release_number\": 3, \"content_digest\": \"%s\"}],\n",
            scattered(i, LOCKED_IDS), digest.text);
    }
    abp_buffer_printf(&out,
                      "  \"%s\": [{\"release_number\": %llu, \"content_digest\": \"%s\"}]}}\n",
                      abp_result_blueprint_id(verified), abp_result_release_number(verified),
                      abp_result_digest(verified));
    return abp_buffer_span(&out);
}

/*
 * Every rule is for this blueprint's id, and it keeps them all. A fifth are of each sort. Those on
 * arguments are each for another operation, and the first `compared` for the blueprint's refund.
 */
static void add_rule(abp_buffer *out, int index, int compared)
{
    static const char *const sorts[] = {
        "\"capabilities\": {\"impact_class\": [\"money\"]}, \"effects\": {\"impact_class\": "
        "[\"money\"]}, \"require\": {\"approval_trait\": \"human_required\"}",
        "\"except\": [\"com.example/ops\"], \"capabilities\": {\"operation_family\": "
        "[\"shell.*\"]}, "
        "\"deny\": true",
        "\"blueprints\": [\"com.example/*\"], \"require\": {\"ceilings\": {\"max_depth\": 4, "
        "\"max_cost\": {\"EUR\": 500000}}, \"triggers\": [\"manual\", \"delegated\"]}",
        "\"capabilities\": {}, \"require\": {\"operation_family\": [\"orders.*\", "
        "\"payments.*\"]}"};
    size_t sort = (size_t)index % (ABP_COUNT(sorts) + 1);
    abp_buffer_printf(out, "%s\n  {\"name\": \"rule-%d\", ", index ? "," : "", index);
    if (sort < ABP_COUNT(sorts)) {
        abp_buffer_printf(out, "%s}", sorts[sort]);
        return;
    }
    bool is_compared = index / (int)(ABP_COUNT(sorts) + 1) < compared;
    abp_buffer_printf(out,
                      "\"capabilities\": {\"operation_family\": [\"payments.%s\"]}, \"require\": "
                      "{\"argument_schema\": {\"properties\": {\"cents\": {\"maximum\": %d}}}}}",
                      is_compared ? "refund" : abp_format(out->arena, "charge%d", index),
                      50000 + index);
}

static abp_span make_policy(abp_arena *arena, int compared)
{
    abp_buffer out = {.arena = arena};
    abp_buffer_add_text(&out, "{\"rules\": [");
    for (int i = 0; i < RULES; i++)
        add_rule(&out, i, compared);
    abp_buffer_add_text(&out, "]}\n");
    return abp_buffer_span(&out);
}

/* NULL if anything is refused. */
static abp_verifier *load(const files *f)
{
    abp_verifier *verifier = abp_verifier_new(NULL);
    if (abp_verifier_set_time(verifier, 1800000000) == ABP_OK &&
        abp_verifier_load_trust(verifier, f->trust.data, f->trust.size) == ABP_OK &&
        abp_verifier_load_lock(verifier, f->lock.data, f->lock.size) == ABP_OK &&
        abp_verifier_load_policy(verifier, f->policy.data, f->policy.size) == ABP_OK &&
        abp_verifier_check_settings(verifier, ABP_BLUEPRINT) == ABP_OK)
        return verifier;
    fprintf(stderr, "%s\n", abp_verifier_error(verifier));
    abp_verifier_free(verifier);
    return NULL;
}

static bool load_and_free(void *context, abp_span document)
{
    (void)document;
    abp_verifier *verifier = load(context);
    bool is_loaded = verifier != NULL;
    abp_verifier_free(verifier);
    return is_loaded;
}

static bool time_verifying(bench_verifier *keyed, const files *f, int compared, abp_span document)
{
    bench_verifier full = {load(f), keyed->result};
    bool is_done = full.verifier != NULL;
    for (abp_engine engine = ABP_ENGINE_OPENSSL; is_done && engine <= ABP_ENGINE_SODIUM; engine++) {
        bench_job jobs[] = {{bench_verify, &full, &document, 1, 0},
                            {bench_verify, keyed, &document, 1, 0}};
        abp_verifier_set_engine(full.verifier, engine);
        abp_verifier_set_engine(keyed->verifier, engine);
        is_done = bench_measure(jobs, ABP_COUNT(jobs));
        if (is_done)
            printf("%-16s %9d %9.1f %9.1f %7.2fx\n", engine ? "sodium" : "openssl", compared,
                   jobs[0].microseconds, jobs[1].microseconds,
                   jobs[0].microseconds / jobs[1].microseconds);
    }
    abp_verifier_free(full.verifier);
    return is_done;
}

static bool time_all(abp_arena *arena, bench_verifier *keyed, abp_span document, abp_span key)
{
    static const int compared[] = {0, 1, 20};
    files f = {make_trust(arena, key), make_lock(arena, keyed->result), make_policy(arena, 1)};
    bench_job loading = {load_and_free, &f, &document, 1, 0};
    if (!bench_measure(&loading, 1))
        return false;
    printf("loading %zu, %zu and %zu bytes: %.1f ms\n%-16s %9s %9s %9s %8s\n", f.trust.size,
           f.lock.size, f.policy.size, loading.microseconds / 1000, "microseconds", "compared",
           "all", "key", "ratio");
    for (size_t i = 0; i < ABP_COUNT(compared); i++) {
        f.policy = make_policy(arena, compared[i]);
        if (!time_verifying(keyed, &f, compared[i], document))
            return false;
    }
    return true;
}

bool bench_demands(abp_arena *arena, const char *path, const char *key_path)
{
    abp_span document;
    abp_span key;
    bench_verifier keyed = {abp_verifier_new(NULL), abp_result_new(NULL)};
    bool is_done = bench_start_signed(arena, path, key_path, &keyed, &document, &key) &&
                   time_all(arena, &keyed, document, key);
    abp_verifier_free(keyed.verifier);
    abp_result_free(keyed.result);
    return is_done;
}
