#include "testkit/trial/decoder.h"

#include "base/utf8.h"
#include "files/write.h"
#include "testkit/conformance/surface.h"
#include "json/write.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* A program may print its input twice, and this much more. */
enum { MOST_OUTPUT = 1 << 20, CHUNK = 1 << 16 };

/* ---- Asking ---- */

static int start(trial_decoder *d)
{
    file_program program = {d->command, .hears_errors = true, .is_fed = d->takes_lines,
                            .leads_group = true};
    if (!d->takes_lines)
        program.input = d->path ? abp_span_of("") : d->made.bytes;
    int error = file_start(&program, &d->child);
    for (size_t i = d->takes_lines ? FILE_INPUT : FILE_OUTPUT; !error && i < FILE_STREAMS; i++)
        fcntl(d->child.ends[i], F_SETFL, O_NONBLOCK);
    return error;
}

static abp_span request_for(trial_decoder *d)
{
    abp_buffer line = {.arena = &d->scratch};
    abp_put_open(&line, '{');
    abp_put_text(abp_put_name(&line, "id"), d->made.id);
    surface_put_bytes(abp_put_name(&line, "base64url"), d->made.bytes);
    abp_put_close(&line, '}');
    abp_buffer_add_char(&line, '\n');
    return abp_buffer_span(&line);
}

/* One that has closed its input gets no more. */
static void send_some(trial_decoder *d)
{
    ssize_t sent = write(d->child.ends[FILE_INPUT], d->unsent.data, d->unsent.size);
    if (sent >= 0)
        d->unsent = abp_span_after(d->unsent, (size_t)sent);
    else if (errno != EAGAIN && errno != EINTR)
        d->unsent.size = 0;
}

static void listen_until(trial_decoder *d, int64_t deadline)
{
    for (size_t i = 0; i < FILE_STREAMS; i++)
        d->heard[i] = (abp_buffer){.arena = &d->scratch};
    d->unsent = ABP_NO_SPAN;
    d->left_children = false;
    d->deadline = deadline;
}

int trial_ask(trial_decoder *d, int64_t deadline)
{
    int error = 0;
    listen_until(d, deadline);
    if (d->path) {
        unlink(d->path);
        error = file_create(d->path, d->made.bytes);
    }
    if (!error && !d->child.pid)
        error = start(d);
    if (!error && d->takes_lines) {
        d->unsent = request_for(d);
        send_some(d);
    }
    return d->scratch.exhausted ? ENOMEM : error;
}

void trial_dismiss(trial_decoder *d, int64_t deadline)
{
    listen_until(d, deadline);
    file_close_end(&d->child, FILE_INPUT);
    d->is_leaving = true;
}

/* ---- Listening ---- */

void trial_watch(const trial_decoder *d, struct pollfd waits[FILE_STREAMS])
{
    for (size_t i = 0; i < FILE_STREAMS; i++) {
        bool is_awaited = d->child.pid && (i != FILE_INPUT || d->unsent.size);
        waits[i] = (struct pollfd){is_awaited ? d->child.ends[i] : -1,
                                   i == FILE_INPUT ? POLLOUT : POLLIN, 0};
    }
}

static bool is_flooded(const trial_decoder *d)
{
    return d->scratch.exhausted || d->heard[FILE_OUTPUT].size + d->heard[FILE_ERRORS].size >
                                       MOST_OUTPUT + 2 * d->made.bytes.size;
}

/* False if there was nothing to read. */
static bool hear_some(trial_decoder *d, size_t stream)
{
    char chunk[CHUNK];
    ssize_t got = read(d->child.ends[stream], chunk, sizeof chunk);
    if (got > 0)
        abp_buffer_add(&d->heard[stream], chunk, (size_t)got);
    else if (got == 0 || (errno != EAGAIN && errno != EINTR))
        file_close_end(&d->child, stream);
    return got > 0;
}

static bool has_line(const trial_decoder *d)
{
    abp_span said = abp_utf8_skip(abp_buffer_span(&d->heard[FILE_OUTPUT]), abp_is_white_space);
    return d->takes_lines && !d->is_leaving && !d->unsent.size &&
           memchr(said.data, '\n', said.size);
}

/* What it had printed counts, even where a child of its own still holds the pipe. */
static void clear_up(trial_decoder *d)
{
    for (size_t i = FILE_OUTPUT; i < FILE_STREAMS; i++)
        while (!is_flooded(d) && hear_some(d, i))
            continue;
    d->read_some_input |=
        d->takes_lines || d->path || lseek(d->child.ends[FILE_INPUT], 0, SEEK_CUR);
    for (size_t i = 0; i < FILE_STREAMS; i++)
        file_close_end(&d->child, i);
    d->child.pid = 0;
}

void trial_stop(trial_decoder *d)
{
    if (!d->child.pid)
        return;
    kill(-d->child.pid, SIGKILL);
    kill(d->child.pid, SIGKILL); /* in case it has left its group */
    while (waitpid(d->child.pid, &d->status, 0) < 0 && errno == EINTR)
        continue;
    clear_up(d);
}

trial_end trial_attend(trial_decoder *d, const struct pollfd waits[FILE_STREAMS],
                       bool may_have_exited, int64_t now)
{
    bool is_late = now >= d->deadline;
    if (waits[FILE_INPUT].revents)
        send_some(d);
    for (size_t i = FILE_OUTPUT; i < FILE_STREAMS; i++)
        if (waits[i].revents)
            hear_some(d, i);
    if ((may_have_exited || is_late) && waitpid(d->child.pid, &d->status, WNOHANG) > 0) {
        d->left_children = kill(-d->child.pid, SIGKILL) == 0;
        clear_up(d);
    }
    trial_end end = is_flooded(d)   ? TRIAL_FLOODED
                    : has_line(d)   ? TRIAL_ANSWERED
                    : !d->child.pid ? TRIAL_EXITED
                    : is_late       ? TRIAL_TIMED_OUT
                                    : TRIAL_PENDING;
    if (end == TRIAL_FLOODED || end == TRIAL_TIMED_OUT)
        trial_stop(d);
    return end;
}
