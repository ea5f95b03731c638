/*
 * Checking a stream of inputs on many threads, and printing in input order as results come.
 *
 * The caller's thread fills a ring of batches and waits when the ring is full, so memory stays
 * flat. Whichever worker finishes the oldest batch prints it. The first batch is checked by the
 * caller itself: one small input starts no thread.
 */
#ifndef ABP_CLI_BATCH_POOL_H
#define ABP_CLI_BATCH_POOL_H

#include "cli/batch/batch.h"

typedef struct batch_pool batch_pool;

/* NULL when out of memory. It lives in the call's arena, copies the client, and must be finished.
 */
batch_pool *batch_pool_new(const cli_client *client, batch_job job, batch_style style);

/* The most bytes that an input may have. */
size_t batch_pool_limit(const batch_pool *pool);

/* Returns false once the output has failed, and more input would be wasted. */
bool batch_pool_add(batch_pool *pool, cli_input input);

/* Sends on what has been added, without waiting for more. Returns likewise. */
bool batch_pool_flush(batch_pool *pool);

/* Waits for every result, frees the threads' memory, and returns the highest exit code. */
int batch_pool_finish(batch_pool *pool);

#endif
