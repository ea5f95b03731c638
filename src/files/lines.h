/* Reading a file or a pipe line by line, in memory that the longest allowed line bounds. */
#ifndef ABP_FILES_LINES_H
#define ABP_FILES_LINES_H

#include "base/span.h"

/* Both functions return false to stop the reading. */
typedef struct file_line_reader {
    /* `line` has no LF or CRLF and lasts for the call. An over-long one is cut to limit + 1. */
    bool (*take)(void *context, abp_span line, size_t number);
    /* Called before each read that may wait for the other end of a pipe. It may be NULL. */
    bool (*pause)(void *context);
    void *context;
    size_t limit;
} file_line_reader;

/* Reads `path`, or standard input for "-". Returns 0 or an errno value. */
int file_read_lines(const char *path, bool regular_only, const file_line_reader *reader);

#endif
