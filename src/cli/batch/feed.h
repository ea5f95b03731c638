/* From an operand of `verify` to its inputs: a file, its lines, or a directory's files. */
#ifndef ABP_CLI_BATCH_FEED_H
#define ABP_CLI_BATCH_FEED_H

#include "cli/batch/pool.h"

/* An operand that gives no input becomes an error. Returns as batch_pool_add() does. */
bool batch_feed(batch_pool *pool, const char *operand, bool as_lines, const char *if_empty);

#endif
