/* The adapter's side of the execution protocol, version 1: one JSON object a line, each way. */
#ifndef ABP_TESTKIT_CONFORMANCE_SERVE_H
#define ABP_TESTKIT_CONFORMANCE_SERVE_H

#include "testkit/conformance/corpus.h"

/*
 * Answers the handshake and then each request, until standard input ends. Returns NULL, or why it
 * stopped early, in the corpus's arena.
 */
const char *serve_requests(const corpus *loaded);

#endif
