/* A child's three streams are anonymous memory files: they cannot deadlock as pipes can, and
 * leave nothing behind however we end. */
#include "support/process.h"

#include "support/alloc.h"
#include "support/child.h"
#include "support/stop.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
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

    for (int i = 0; i < STREAM_COUNT; i++)
        dup2(streams[i], i);
    execvp(argv[0], (char *const *)argv);
    int cause = errno;
    _exit(write(report, &cause, sizeof cause) < 0 ? 126 : 127);
}

/* False, with errno set, if it could not start. */
static bool start(const char *const argv[], const int streams[STREAM_COUNT], Child *child) {
    if (!child_fork(child))
        return false;
    if (!child->id)
        become(argv, streams, child->pipe);
    int cause;
    if (TEMP_FAILURE_RETRY(read(child->pipe, &cause, sizeof cause)) <= 0)
        return true;
    child_end(child);
    errno = cause;
    return false;
}

/* The exit status, or -1 if we were told to stop. */
static int await(Child *child) {
    sigset_t child_ended, previous;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, &previous);
    int status = W_EXITCODE(EXIT_FAILURE, 0); /* Stays so if SIGCHLD is ignored. */
    bool has_ended;
    while (!(has_ended = process_has_ended(child->id, &status)) && !stop_reason)
        sigtimedwait(&child_ended, NULL, &(struct timespec){.tv_nsec = STOP_POLL_NANOSECONDS});
    sigprocmask(SIG_SETMASK, &previous, NULL);
    if (!has_ended) {
        child_end(child);
        return -1;
    }
    close(child->pipe);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static bool run(const char *const argv[], const char *input, int streams[STREAM_COUNT],
                ProcessResult *result, Error *error) {
    Child child;
    if (!open_streams(streams, input) || !start(argv, streams, &child))
        return error_set(error, "cannot run %s: %s", argv[0], strerror(errno));
    result->status = await(&child);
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
