/* A child's three streams are anonymous memory files: they cannot deadlock as pipes can, and
 * leave nothing behind however we end. */
#include "support/process.h"

#include "support/alloc.h"
#include "support/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3, STOP_POLL_NANOSECONDS = 20 * 1000 * 1000 };

static bool open_streams(int streams[STREAM_COUNT], const char *input) {
    bool ok = true;
    for (int i = 0; i < STREAM_COUNT; i++)
        ok &= (streams[i] = memfd_create("lazyheap", MFD_CLOEXEC)) >= 0;
    size_t size = input ? strlen(input) : 0;
    return ok && (size == 0 || pwrite(streams[STDIN_FILENO], input, size, 0) == (ssize_t)size);
}

static char *read_stream(int stream, size_t *size) {
    off_t end = lseek(stream, 0, SEEK_END);
    char *bytes = xcalloc((size_t)end + 1, 1);
    ssize_t count = pread(stream, bytes, (size_t)end, 0);
    *size = count < 0 ? 0 : (size_t)count;
    return bytes;
}

/* The child leads a process group, so that its own children can be ended with it. If it cannot
 * start, it writes errno to `report`. */
static _Noreturn void become(const char *const argv[], const int streams[STREAM_COUNT],
                             int report) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int i = 0; i < STREAM_COUNT; i++)
        dup2(streams[i], i);
    execvp(argv[0], (char *const *)argv);
    int cause = errno;
    _exit(write(report, &cause, sizeof cause) < 0 ? 126 : 127);
}

/* The child's id, or -1 with errno set. */
static pid_t start(const char *const argv[], const int streams[STREAM_COUNT]) {
    int report[2];
    if (pipe2(report, O_CLOEXEC) != 0)
        return -1;
    pid_t child = fork();
    if (child == 0)
        become(argv, streams, report[1]);
    int cause = errno;
    close(report[1]);
    if (child > 0 && TEMP_FAILURE_RETRY(read(report[0], &cause, sizeof cause)) > 0) {
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
        child = -1;
    }
    close(report[0]);
    errno = cause;
    return child;
}

/* The exit status, or -1 if we were told to stop. */
static int await(pid_t child) {
    sigset_t child_ended, previous;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, &previous);
    int status = 0;
    pid_t ended;
    while ((ended = waitpid(child, &status, WNOHANG)) == 0 && !stop_reason)
        sigtimedwait(&child_ended, NULL, &(struct timespec){.tv_nsec = STOP_POLL_NANOSECONDS});
    sigprocmask(SIG_SETMASK, &previous, NULL);
    if (ended == child)
        return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    kill(-child, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    return -1;
}

static bool run(const char *const argv[], const char *input, int streams[STREAM_COUNT],
                ProcessResult *result, Error *error) {
    pid_t child = open_streams(streams, input) ? start(argv, streams) : -1;
    if (child < 0)
        return error_set(error, "cannot run %s: %s", argv[0], strerror(errno));
    result->status = await(child);
    if (result->status < 0) {
        error->is_incomplete |= !error->message;
        return error_set(error, "%s while %s ran", stop_description(), argv[0]);
    }
    size_t errors_size;
    result->output = read_stream(streams[STDOUT_FILENO], &result->output_size);
    result->errors = read_stream(streams[STDERR_FILENO], &errors_size);
    return true;
}

bool process_run(const char *const argv[], const char *input, ProcessResult *result, Error *error) {
    *result = (ProcessResult){0};
    int streams[STREAM_COUNT];
    bool ok = run(argv, input, streams, result, error);
    for (int i = 0; i < STREAM_COUNT; i++)
        if (streams[i] >= 0)
            close(streams[i]);
    return ok;
}

void process_result_free(ProcessResult *result) {
    free(result->output);
    free(result->errors);
    *result = (ProcessResult){0};
}
