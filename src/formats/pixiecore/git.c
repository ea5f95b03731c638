#include "formats/pixiecore/git.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { OUTPUT, ERRORS, STREAMS, CHUNK = 16384, LONGEST_ANSWER = 1 << 30 };

/*
 * The only variables of its own that Git is given. They say where it is installed, where it may
 * look and whom it trusts. The others choose another repository, index or reading of paths.
 */
static const char *const kept_variables[] = {
    "GIT_CONFIG_",
    "GIT_EXEC_PATH=", "GIT_CEILING_DIRECTORIES=", "GIT_DISCOVERY_ACROSS_FILESYSTEM="};

static bool is_kept(abp_span variable)
{
    for (size_t i = 0; i < ABP_COUNT(kept_variables); i++)
        if (abp_span_starts_with(variable, kept_variables[i]))
            return true;
    return !abp_span_starts_with(variable, "GIT_");
}

/* With no protocol allowed, a partial clone cannot fetch what it lacks. */
static char *const *environment(abp_arena *arena)
{
    static const char *const own[] = {"GIT_ALLOW_PROTOCOL=", NULL};
    abp_buffer list = {.arena = arena};
    for (char **variable = environ; variable && *variable; variable++)
        if (is_kept(abp_span_of(*variable)))
            abp_buffer_add(&list, variable, sizeof *variable);
    abp_buffer_add(&list, own, sizeof own);
    return (void *)list.data;
}

static int start(const char *const *command, char *const *variables, int pipes[STREAMS][2],
                 pid_t *child)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    for (int i = 0; i < STREAMS && !error; i++) {
        error = pipe(pipes[i]) != 0
                    ? errno
                    : posix_spawn_file_actions_adddup2(&actions, pipes[i][1], STDOUT_FILENO + i);
        fcntl(pipes[i][0], F_SETFD, FD_CLOEXEC);
        fcntl(pipes[i][1], F_SETFD, FD_CLOEXEC);
    }
    if (!error)
        error = posix_spawnp(child, command[0], &actions, NULL, (char *const *)command, variables);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Reads both streams as they come, since Git may fill either. False if it stopped early. */
static bool collect(int pipes[STREAMS][2], size_t limit, abp_buffer texts[STREAMS])
{
    struct pollfd waits[STREAMS] = {{pipes[OUTPUT][0], POLLIN, 0}, {pipes[ERRORS][0], POLLIN, 0}};
    while (waits[OUTPUT].fd >= 0 || waits[ERRORS].fd >= 0) {
        if (texts[OUTPUT].size > limit || texts[OUTPUT].arena->exhausted)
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

static void close_ends(int pipes[STREAMS][2], size_t end)
{
    for (size_t i = 0; i < STREAMS; i++)
        if (pipes[i][end] >= 0)
            close(pipes[i][end]);
}

const char *pixiecore_git(abp_arena *arena, const char *directory, const char *const *arguments,
                          size_t limit, abp_span *output)
{
    /* Reading needs no monitor program, and `git replace` is one clone's view of a commit. */
    const char *const prefix[] = {
        "git", "-c", "core.fsmonitor=false", "-c", "core.useReplaceRefs=false", "-C", directory};
    char *const *variables = environment(arena);
    abp_buffer command = {.arena = arena};
    abp_buffer_add(&command, prefix, sizeof prefix);
    do
        abp_buffer_add(&command, arguments, sizeof *arguments);
    while (*arguments++);
    int pipes[STREAMS][2] = {{-1, -1}, {-1, -1}};
    pid_t child = 0;
    int error = arena->exhausted ? ENOMEM : start((void *)command.data, variables, pipes, &child);
    close_ends(pipes, 1);
    abp_buffer texts[STREAMS] = {{.arena = arena}, {.arena = arena}};
    if (!error && !collect(pipes, limit, texts))
        kill(child, SIGTERM);
    close_ends(pipes, 0);
    if (error)
        return abp_format(arena, "git could not be run: %s", strerror(error));
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    *output = abp_buffer_span(&texts[OUTPUT]);
    if (output->size > limit || (status == 0 && !arena->exhausted))
        return NULL;
    const char *errors = abp_buffer_text(&texts[ERRORS]);
    return abp_format(arena, "git failed: %.*s", (int)strcspn(errors, "\n"), errors);
}

bool pixiecore_ask_git(pixiecore_job *job, const char *directory, const char *const *arguments,
                       abp_span *output)
{
    const char *failure = pixiecore_git(job->arena, directory, arguments, LONGEST_ANSWER, output);
    if (!failure && output->size > LONGEST_ANSWER)
        failure = "Git's list of files is larger than the limit of 1 GiB";
    return !failure || pixiecore_give_up(job, directory, failure);
}
