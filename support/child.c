#include "support/child.h"

#include "support/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

bool child_fork(Child *child) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    fflush(NULL);
    pid_t parent = getpid(), id = fork();
    int cause = errno;
    if (id == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
        _exit(EXIT_FAILURE);
    close(ends[id != 0]);
    if (id < 0)
        close(ends[0]);
    else
        *child = (Child){id, ends[id == 0]};
    errno = cause;
    return id >= 0;
}

size_t children_await(const Child children[], size_t count, int milliseconds) {
    struct pollfd *pipes = xcalloc(count, sizeof *pipes);
    for (size_t i = 0; i < count; i++)
        pipes[i] = (struct pollfd){.fd = children[i].id ? children[i].pipe : -1, .events = POLLIN};
    while (poll(pipes, count, milliseconds) < 0 && errno == EINTR)
        milliseconds = 0;
    size_t ready = 0;
    while (ready < count && !pipes[ready].revents)
        ready++;
    free(pipes);
    return ready;
}

bool process_has_ended(pid_t process, int *status) {
    return waitpid(process, status, WNOHANG) > 0 || kill(process, 0) != 0;
}

int child_end(Child *child) {
    int status = 0;
    kill(-child->id, SIGKILL);
    kill(child->id, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(child->id, &status, 0));
    close(child->pipe);
    *child = (Child){0};
    return status;
}
