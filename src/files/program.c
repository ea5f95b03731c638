#include "files/program.h"

#include "base/buffer.h"
#include "files/write.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { CHUNK = 16384 };

typedef struct launch {
    const file_program *program;
    file_child *child;
    int theirs[FILE_STREAMS];
} launch;

/* A signer must know the size of its input before it reads, which a pipe cannot tell it. */
static int make_input_file(launch *l)
{
    FILE *file = tmpfile();
    if (!file)
        return errno;
    int fd = l->child->ends[FILE_INPUT] = fcntl(fileno(file), F_DUPFD_CLOEXEC, FILE_STREAMS);
    l->theirs[FILE_INPUT] = fcntl(fileno(file), F_DUPFD_CLOEXEC, FILE_STREAMS);
    int error = fd < 0 || l->theirs[FILE_INPUT] < 0 ? errno : file_write(fd, l->program->input);
    if (!error && lseek(fd, 0, SEEK_SET) != 0)
        error = errno;
    fclose(file);
    return error;
}

static int make_pipe(launch *l, size_t stream)
{
    int ends[2];
    if (pipe(ends) != 0)
        return errno;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    l->child->ends[stream] = ends[stream == FILE_INPUT];
    l->theirs[stream] = ends[stream != FILE_INPUT];
    return 0;
}

static int connect_streams(launch *l, posix_spawn_file_actions_t *actions)
{
    const bool is_piped[FILE_STREAMS] = {l->program->is_fed, true, l->program->hears_errors};
    int error = l->program->input.data ? make_input_file(l) : 0;
    for (int i = 0; i < FILE_STREAMS && !error; i++) {
        error = is_piped[i] ? make_pipe(l, (size_t)i) : 0;
        if (!error && l->theirs[i] >= 0)
            error = posix_spawn_file_actions_adddup2(actions, l->theirs[i], i);
    }
    return error;
}

/* The command ignores two signals, which a child would inherit. */
static int spawn(const launch *l, const posix_spawn_file_actions_t *actions)
{
    posix_spawnattr_t attributes;
    sigset_t ignored;
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    sigaddset(&ignored, SIGXFSZ);
    int error = posix_spawnattr_init(&attributes);
    if (error)
        return error;
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETSIGDEF | (l->program->leads_group ? POSIX_SPAWN_SETPGROUP : 0));
    error = posix_spawnp(&l->child->pid, l->program->command[0], actions, &attributes,
                         (char *const *)l->program->command,
                         l->program->variables ? l->program->variables : environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

void file_close_end(file_child *child, size_t stream)
{
    if (child->ends[stream] >= 0)
        close(child->ends[stream]);
    child->ends[stream] = -1;
}

int file_start(const file_program *program, file_child *child)
{
    launch l = {program, child, {-1, -1, -1}};
    posix_spawn_file_actions_t actions;
    *child = (file_child){.ends = {-1, -1, -1}};
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    error = connect_streams(&l, &actions);
    if (!error)
        error = spawn(&l, &actions);
    posix_spawn_file_actions_destroy(&actions);
    for (size_t i = 0; i < FILE_STREAMS; i++) {
        if (l.theirs[i] >= 0)
            close(l.theirs[i]);
        if (error)
            file_close_end(child, i);
    }
    child->pid = error ? 0 : child->pid;
    return error;
}

/* Reads both streams as they come, since the program may fill either. False if it stopped early. */
static bool collect(const file_child *child, size_t limit, abp_buffer texts[FILE_STREAMS])
{
    struct pollfd waits[FILE_STREAMS] = {
        {.fd = -1}, {child->ends[FILE_OUTPUT], POLLIN, 0}, {child->ends[FILE_ERRORS], POLLIN, 0}};
    while (waits[FILE_OUTPUT].fd >= 0 || waits[FILE_ERRORS].fd >= 0) {
        if (texts[FILE_OUTPUT].size > limit || texts[FILE_OUTPUT].arena->exhausted)
            return false;
        int ready = poll(waits, FILE_STREAMS, -1);
        if (ready < 0 && errno != EINTR)
            return false;
        for (size_t i = FILE_OUTPUT; ready > 0 && i < FILE_STREAMS; i++) {
            char chunk[CHUNK];
            if (!waits[i].revents)
                continue;
            ssize_t got = read(waits[i].fd, chunk, sizeof chunk);
            if (got <= 0)
                waits[i].fd = -1;
            else if (i == FILE_OUTPUT || texts[i].size < CHUNK)
                abp_buffer_add(&texts[i], chunk, (size_t)got);
        }
    }
    return true;
}

int file_run(abp_arena *arena, file_program *program)
{
    file_child child;
    abp_buffer texts[FILE_STREAMS] = {[FILE_OUTPUT].arena = arena, [FILE_ERRORS].arena = arena};
    int error = arena->exhausted ? ENOMEM : file_start(program, &child);
    if (!error && !collect(&child, program->limit, texts))
        kill(child.pid, SIGKILL);
    for (size_t i = 0; !error && i < FILE_STREAMS; i++)
        file_close_end(&child, i);
    program->status = -1;
    while (!error && waitpid(child.pid, &program->status, 0) < 0 && errno == EINTR)
        continue;
    program->output = abp_buffer_span(&texts[FILE_OUTPUT]);
    program->errors = abp_buffer_text(&texts[FILE_ERRORS]);
    return arena->exhausted ? ENOMEM : error;
}
