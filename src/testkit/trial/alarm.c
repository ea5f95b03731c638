#include "testkit/trial/alarm.h"

#include "files/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { COUNT = ABP_COUNT(file_endings) + 1 };

static int ends[2];
static volatile sig_atomic_t ending;
static struct sigaction before[COUNT];

static int signal_at(size_t index)
{
    return index < ABP_COUNT(file_endings) ? file_endings[index] : SIGCHLD;
}

/* A pipe that is full has been heard already. */
static void ring(int number)
{
    int saved = errno;
    ending = number == SIGCHLD ? ending : number;
    ssize_t written = write(ends[1], "", 1);
    (void)written;
    errno = saved;
}

/* A signal that is ignored, as under nohup, stays so. */
int trial_alarm_set(int *fd)
{
    if (pipe(ends) != 0)
        return errno;
    for (size_t i = 0; i < ABP_COUNT(ends); i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
    }
    for (size_t i = 0; i < COUNT; i++)
        if (sigaction(signal_at(i), NULL, &before[i]) == 0 &&
            (before[i].sa_handler != SIG_IGN || signal_at(i) == SIGCHLD))
            sigaction(signal_at(i), &(struct sigaction){.sa_handler = ring, .sa_flags = SA_RESTART},
                      NULL);
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    pthread_sigmask(SIG_UNBLOCK, &children, NULL);
    *fd = ends[0];
    return 0;
}

int trial_alarm_heard(void)
{
    char bytes[256];
    while (read(ends[0], bytes, sizeof bytes) == sizeof bytes)
        continue;
    return (int)ending;
}

void trial_alarm_clear(void)
{
    for (size_t i = 0; i < COUNT; i++)
        sigaction(signal_at(i), &before[i], NULL);
    close(ends[0]);
    close(ends[1]);
    if (ending)
        raise((int)ending);
}
