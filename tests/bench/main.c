/*
 * The time that one verification takes in a warm verifier.
 *
 *     abp_bench FILE...           each file, beside SHA-256, `verify --lines` and jansson
 *     abp_bench --write DIR       writes generated blueprints, one a line, to DIR/SIZE.jsonl
 *     abp_bench --signed FILE KEY a signed blueprint, beside its engine's bare Ed25519
 *     abp_bench --trust FILE KEY  the same under a large trust file, lock and policy
 *     abp_bench --schemas DRAFT   comparing hard schemas
 *     abp_bench --call FILE [OPERATION VALUE]   opening a blueprint, or checking a call of it
 *
 * The lines of a .jsonl file are taken in rotation, so the processor cannot learn one by heart.
 */
#include "base/buffer.h"
#include "bench/calls.h"
#include "bench/demands.h"
#include "bench/generate.h"
#include "bench/lines.h"
#include "bench/measure.h"
#include "bench/schemas.h"
#include "bench/signed.h"
#include "crypto/digest.h"
#include "files/read.h"
#include "files/replace.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static bool hash(void *context, abp_span document)
{
    unsigned char digest[ABP_HASH_SIZE];
    abp_hash_start(context, ABP_NO_DOMAIN);
    abp_hash_add(context, document);
    abp_hash_finish_raw(context, digest);
    return true;
}

static bool load_and_dump(void *context, abp_span document)
{
    (void)context;
    json_t *value = json_loadb(document.data, document.size, JSON_REJECT_DUPLICATES, NULL);
    char *text = json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS);
    bool is_done = text != NULL;
    json_decref(value);
    free(text);
    return is_done;
}

static bool time_file(abp_arena *arena, bench_verifier *verifier, const char *path)
{
    abp_span text;
    if (file_read(arena, path, INT32_MAX, &text) != 0)
        return false;
    abp_buffer lines = {.arena = arena};
    size_t bytes = 0;
    while (text.size) {
        abp_span line = abp_span_split(&text, '\n');
        abp_buffer_add(&lines, &line, sizeof line);
        bytes += line.size;
    }
    const abp_span *documents = (const void *)lines.data;
    size_t count = lines.size / sizeof *documents;
    abp_hash context;
    bench_lines file;
    bench_job jobs[] = {{hash, &context, documents, count, 0},
                        {bench_verify, verifier, documents, count, 0},
                        {bench_lines_verify, &file, documents, 1, 0},
                        {load_and_dump, NULL, documents, count, 0}};
    bool is_done =
        bench_lines_write(&file, documents, count) && bench_measure(jobs, ABP_COUNT(jobs));
    if (file.file)
        fclose(file.file);
    if (!count || !is_done)
        return false;
    const char *slash = strrchr(path, '/');
    double floor = jobs[0].microseconds;
    double line = jobs[2].microseconds / (double)file.count;
    printf("%-16s %9zu %8zu %9.2f %9.2f %6.2fx %9.2f %6.2fx %10.1f\n", slash ? slash + 1 : path,
           count, bytes / count, floor, jobs[1].microseconds, jobs[1].microseconds / floor, line,
           line / floor, jobs[3].microseconds);
    return true;
}

static bool time_files(abp_arena *arena, char **paths)
{
    bench_verifier verifier = {abp_verifier_new(NULL), abp_result_new(NULL)};
    printf("%-16s %9s %8s %9s %9s %7s %9s %7s %10s\n", "microseconds", "documents", "bytes",
           "SHA-256", "abp", "ratio", "--lines", "ratio", "jansson");
    while (*paths && time_file(arena, &verifier, *paths))
        paths++;
    if (*paths)
        fprintf(stderr, "%s: cannot be read, or is not a valid blueprint\n", *paths);
    abp_verifier_free(verifier.verifier);
    abp_result_free(verifier.result);
    return !*paths;
}

static bool write_generated(abp_arena *arena, const char *directory)
{
    static const struct {
        const char *name;
        size_t size;
        size_t count;
    } sets[] = {
        {"1KB", 1000, 1000}, {"25KB", 25000, 100}, {"250KB", 250000, 10}, {"1MB", 1000000, 4}};
    for (size_t set = 0; set < ABP_COUNT(sets); set++) {
        abp_buffer lines = {.arena = arena};
        for (size_t seed = 0; seed < sets[set].count; seed++) {
            abp_buffer_add_span(&lines, bench_generate(arena, seed, sets[set].size));
            abp_buffer_add_char(&lines, '\n');
        }
        const char *path = abp_format(arena, "%s/%s.jsonl", directory, sets[set].name);
        if (arena->exhausted || file_replace(arena, path, abp_buffer_span(&lines)) != 0) {
            fprintf(stderr, "%s: cannot be written\n", path);
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    abp_arena arena;
    abp_arena_init(&arena, NULL);
    bool is_done;
    if (argc == 3 && strcmp(argv[1], "--write") == 0)
        is_done = write_generated(&arena, argv[2]);
    else if (argc == 4 && strcmp(argv[1], "--signed") == 0)
        is_done = bench_signed(&arena, argv[2], argv[3]);
    else if (argc == 4 && strcmp(argv[1], "--trust") == 0)
        is_done = bench_demands(&arena, argv[2], argv[3]);
    else if (argc == 3 && strcmp(argv[1], "--schemas") == 0)
        is_done = bench_schemas(&arena, argv[2]);
    else if ((argc == 3 || argc == 5) && strcmp(argv[1], "--call") == 0)
        is_done = bench_call(&arena, argv[2], argv[3], argv[argc - 1]);
    else
        is_done = time_files(&arena, argv + 1);
    abp_arena_free(&arena);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
