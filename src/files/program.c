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

enum { OUTPUT, ERRORS, STREAMS, CHUNK = 16384 };

typedef struct child {
    const file_program *program;
    FILE *input;
    int pipes[STREAMS][2];
    pid_t pid;
} child;

/* A signer must know the size of its input before it reads, which a pipe cannot tell it. */
static int connect_input(child *c, posix_spawn_file_actions_t *actions)
{
    if (!c->program->input.data)
        return 0;
    c->input = tmpfile();
    if (!c->input)
        return errno;
    int fd = fileno(c->input);
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    int error = file_write(fd, c->program->input);
    if (!error && lseek(fd, 0, SEEK_SET) != 0)
        error = errno;
    return error ? error : posix_spawn_file_actions_adddup2(actions, fd, STDIN_FILENO);
}

static int connect_streams(child *c, posix_spawn_file_actions_t *actions)
{
    int error = connect_input(c, actions);
    for (int i = 0; i < (c->program->hears_errors ? STREAMS : ERRORS) && !error; i++) {
        if (pipe(c->pipes[i]) != 0)
            return errno;
        fcntl(c->pipes[i][0], F_SETFD, FD_CLOEXEC);
        fcntl(c->pipes[i][1], F_SETFD, FD_CLOEXEC);
        error = posix_spawn_file_actions_adddup2(actions, c->pipes[i][1], STDOUT_FILENO + i);
    }
    return error;
}

/* The command ignores two signals, which a child would inherit. */
static int spawn(child *c, const posix_spawn_file_actions_t *actions)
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
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    error = posix_spawnp(&c->pid, c->program->command[0], actions, &attributes,
                         (char *const *)c->program->command,
                         c->program->variables ? c->program->variables : environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

static int start(child *c)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    error = connect_streams(c, &actions);
    if (!error)
        error = spawn(c, &actions);
    posix_spawn_file_actions_destroy(&actions);
    if (c->input)
        fclose(c->input);
    return error;
}

/* Reads both streams as they come, since the program may fill either. False if it stopped early. */
static bool collect(const child *c, abp_buffer texts[STREAMS])
{
    struct pollfd waits[STREAMS] = {{c->pipes[OUTPUT][0], POLLIN, 0},
                                    {c->pipes[ERRORS][0], POLLIN, 0}};
    while (waits[OUTPUT].fd >= 0 || waits[ERRORS].fd >= 0) {
        if (texts[OUTPUT].size > c->program->limit || texts[OUTPUT].arena->exhausted)
            return false;
        int ready = poll(waits, STREAMS, -1);
        if (ready < 0 && errno != EINTR)
            return false;
        for (size_t i = 0; ready > 0 && i < STREAMS; i++) {
            char chunk[CHUNK];
            if (!waits[i].revents)
                continue;
            ssize_t got = read(waits[i].fd, chunk, sizeof chunk);
            if (got <= 0)
                waits[i].fd = -1;
            else if (i == OUTPUT || texts[i].size < CHUNK)
                abp_buffer_add(&texts[i], chunk, (size_t)got);
        }
    }
    return true;
}

static void close_ends(const child *c, size_t end)
{
    for (size_t i = 0; i < STREAMS; i++)
        if (c->pipes[i][end] >= 0)
            close(c->pipes[i][end]);
}

int file_run(abp_arena *arena, file_program *program)
{
    child c = {program, .pipes = {{-1, -1}, {-1, -1}}};
    abp_buffer texts[STREAMS] = {{.arena = arena}, {.arena = arena}};
    int error = arena->exhausted ? ENOMEM : start(&c);
    close_ends(&c, 1);
    if (!error && !collect(&c, texts))
        kill(c.pid, SIGKILL);
    close_ends(&c, 0);
    program->status = -1;
    while (!error && waitpid(c.pid, &program->status, 0) < 0 && errno == EINTR)
        continue;
    program->output = abp_buffer_span(&texts[OUTPUT]);
    program->errors = abp_buffer_text(&texts[ERRORS]);
    return arena->exhausted ? ENOMEM : error;
}
