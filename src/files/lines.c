#include "files/lines.h"

#include "files/read.h"

#include <errno.h>
#include <stdlib.h>

enum { READ_SIZE = 1 << 17 };

typedef struct splitter {
    const file_line_reader *reader;
    char *data;    /* the start of a line that has not ended, and then what was just read */
    size_t held;   /* the size of that start */
    size_t number; /* of that line */
    bool is_cut;   /* it was too long and has been handed over; the rest of it is dropped */
    bool stopped;
} splitter;

static void hand_over(splitter *s, abp_span line)
{
    line.size = line.size > s->reader->limit ? s->reader->limit + 1 : line.size;
    if (!s->is_cut)
        s->stopped = !s->reader->take(s->reader->context, line, s->number);
}

static void split(splitter *s, size_t added)
{
    const char *start = s->data;
    const char *end = s->data + s->held + added;
    for (const char *at = s->data + s->held;
         !s->stopped && (at = memchr(at, '\n', (size_t)(end - at))) != NULL; start = ++at) {
        hand_over(s, abp_span_between(start, at - (at > start && at[-1] == '\r')));
        s->is_cut = false;
        s->number++;
    }
    /* One byte over the limit could still be the CR of a line that fits. */
    if (!s->stopped && (size_t)(end - start) > s->reader->limit + 1) {
        hand_over(s, abp_span_between(start, end));
        s->is_cut = true;
    }
    s->held = s->is_cut ? 0 : (size_t)(end - start);
    if (start != s->data)
        memmove(s->data, start, s->held);
}

static int split_all(splitter *s, const file_stream *stream)
{
    bool may_wait = s->reader->pause && !S_ISREG(stream->status.st_mode);
    while (!s->stopped && (!may_wait || s->reader->pause(s->reader->context))) {
        size_t got;
        int error = file_read_some(stream->fd, s->data + s->held, READ_SIZE, &got);
        if (error)
            return error;
        if (got > 0)
            split(s, got);
        if (got == 0 && s->held)
            hand_over(s, (abp_span){s->data, s->held});
        s->stopped |= got == 0;
    }
    return 0;
}

int file_read_lines(const char *path, bool regular_only, const file_line_reader *reader)
{
    file_stream stream;
    int error = file_open(path, regular_only, &stream);
    if (error)
        return error;
    splitter s = {.reader = reader, .data = malloc(reader->limit + 1 + READ_SIZE), .number = 1};
    error = s.data ? split_all(&s, &stream) : ENOMEM;
    free(s.data);
    file_close(&stream);
    return error;
}
