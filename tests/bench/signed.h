/* Verification as a job to time, and what a signature adds to it. */
#ifndef ABP_TESTS_BENCH_SIGNED_H
#define ABP_TESTS_BENCH_SIGNED_H

#include "base/arena.h"

typedef struct bench_verifier {
    abp_verifier *verifier;
    abp_result *result;
} bench_verifier;

/* `context` is a bench_verifier. */
bool bench_verify(void *context, abp_span document);

/* Reads a blueprint and its key, gives the verifier the key, and verifies. False after a message.
 */
bool bench_start_signed(abp_arena *arena, const char *path, const char *key_path, bench_verifier *v,
                        abp_span *document, abp_span *key);

/* Prints, for each engine, a signed blueprint's time beside that of its two parts. */
bool bench_signed(abp_arena *arena, const char *path, const char *key_path);

#endif
