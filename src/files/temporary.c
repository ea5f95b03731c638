#include "files/temporary.h"

#include "base/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { NAME_TRIES = 100 };

const int file_endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU};

static const char *_Atomic doomed;

sigset_t file_defer_signals(void)
{
    sigset_t deferred;
    sigset_t before;
    sigemptyset(&deferred);
    for (size_t i = 0; i < ABP_COUNT(file_endings); i++)
        sigaddset(&deferred, file_endings[i]);
    pthread_sigmask(SIG_BLOCK, &deferred, &before);
    return before;
}

void file_resume_signals(const sigset_t *before)
{
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

static void remove_and_end(int number)
{
    const char *path = doomed;
    if (path)
        unlink(path);
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that is ignored, as under nohup, stays so. */
static void catch_endings(void)
{
    for (size_t i = 0; i < ABP_COUNT(file_endings); i++) {
        struct sigaction before;
        if (sigaction(file_endings[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(file_endings[i], &(struct sigaction){.sa_handler = remove_and_end}, NULL);
    }
}

int file_temporary_make(abp_arena *arena, const char *directory, mode_t mode, const char **path,
                        int *fd)
{
    sigset_t before = file_defer_signals();
    catch_endings();
    int error = EEXIST;
    for (int attempt = 0; error == EEXIST && attempt < NAME_TRIES; attempt++) {
        const char *name =
            abp_format(arena, "%s/.abp-%ld-%d.tmp", directory, (long)getpid(), attempt);
        *fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        error = *fd < 0 ? errno : 0;
        doomed = *path = error ? NULL : name;
    }
    file_resume_signals(&before);
    return error && arena->exhausted ? ENOMEM : error;
}

int file_temporary_rename(const char *path, const char *new_path)
{
    if (rename(path, new_path) != 0)
        return errno;
    doomed = NULL;
    return 0;
}

/* A file system that has no hard links gets the rename, and only the caller's look before it. */
int file_temporary_create(const char *path, const char *new_path)
{
    if (link(path, new_path) != 0)
        return errno == EEXIST ? ESTALE : file_temporary_rename(path, new_path);
    file_temporary_remove(path);
    return 0;
}

void file_temporary_remove(const char *path)
{
    unlink(path);
    doomed = NULL;
}
