#include "support/watchdog.h"
#include "support/ticks.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { STATUS_STOPPED = 3 };

/* How long work may go on once told to stop. Processor time counts first, so that a busy machine
 * does not cost a report; the clock catches a process that is blocked. */
static const double GRACE_PROCESSOR_SECONDS = 0.4, GRACE_CLOCK_SECONDS = 4;
/* On top of both: growing a table, undoing a path and freeing take as long as there is memory. */
static const double GRACE_SECONDS_PER_BYTE = 2e-9;

static volatile struct {
    double deadline; /* 0 for none. */
    size_t max_bytes, page_size;
    bool is_lifted;
    bool is_stopping; /* Then these say when the fixed grace begins. */
    double grace_start, processor_grace_start;
    const char *last_words;
} watch;

/* The number in a given column of a small file, or 0. Safe in a signal handler. */
static size_t read_number(const char *path, int column) {
    char text[128] = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    ssize_t size = read(file, text, sizeof text - 1);
    close(file);
    size_t number = 0;
    for (ssize_t i = 0; i < size; i++)
        if (text[i] < '0' || text[i] > '9')
            column--;
        else if (column == 0)
            number = 10 * number + (size_t)(text[i] - '0');
    return number;
}

static size_t resident_bytes(void) {
    return read_number("/proc/self/statm", 1) * watch.page_size;
}

static double processor_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

static void say(int stream, const char *text) {
    if (text && write(stream, text, strlen(text)) < 0)
        _exit(STATUS_STOPPED);
}

static void end_if_overdue(void) {
    if (!watch.is_stopping) {
        watch.is_stopping = true;
        double more = GRACE_SECONDS_PER_BYTE * (double)resident_bytes();
        watch.grace_start = clock_seconds() + more;
        watch.processor_grace_start = processor_seconds() + more;
    }
    if (processor_seconds() < watch.processor_grace_start + GRACE_PROCESSOR_SECONDS &&
        clock_seconds() < watch.grace_start + GRACE_CLOCK_SECONDS)
        return;
    say(STDERR_FILENO, "lazyheap: incomplete: ");
    say(STDERR_FILENO, stop_description());
    say(STDERR_FILENO, "\n");
    say(STDOUT_FILENO, watch.last_words);
    _exit(STATUS_STOPPED);
}

static void on_tick(int signal) {
    (void)signal;
    int saved = errno;
    ticks_count();
    if (stop_reason)
        end_if_overdue();
    else if (watch.deadline > 0 && clock_seconds() >= watch.deadline)
        stop_reason = STOP_TIMEOUT;
    else if (!watch.is_lifted && resident_bytes() > watch.max_bytes)
        stop_reason = STOP_MEMORY;
    errno = saved;
}

static void on_interrupt(int signal) {
    (void)signal;
    stop_reason = STOP_INTERRUPT;
}

static void handle(int signal, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(signal, &action, NULL);
}

void watchdog_start(size_t max_bytes) {
    watch.max_bytes = max_bytes;
    watch.page_size = (size_t)sysconf(_SC_PAGESIZE);
    handle(SIGINT, on_interrupt);
    handle(SIGTERM, on_interrupt);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* Keep nohup. */
        handle(SIGHUP, on_interrupt);
    handle(SIGXFSZ, SIG_IGN); /* Writes fail instead, and are reported. */
    handle(SIGALRM, on_tick);
    struct timeval tick = {.tv_usec = TICK_MILLISECONDS * 1000L};
    setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL);
}

static StopReason restart(double seconds, bool is_lifted) {
    sigset_t all, previous;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &previous);
    StopReason reason = (StopReason)stop_reason;
    if (reason == STOP_MEMORY)
        malloc_trim(0);
    if (is_lifted || reason != STOP_INTERRUPT)
        stop_reason = STOP_NONE;
    watch.is_stopping = false;
    watch.is_lifted = is_lifted;
    watch.deadline = seconds > 0 ? clock_seconds() + seconds : 0;
    sigprocmask(SIG_SETMASK, &previous, NULL);
    return reason;
}

void watchdog_set_timeout(double seconds) {
    restart(seconds, false);
}

double watchdog_seconds_left(void) {
    return watch.deadline > 0 ? watch.deadline - clock_seconds() : INFINITY;
}

StopReason watchdog_lift(void) {
    return restart(0, true);
}

void watchdog_set_last_words(const char *text) {
    watch.last_words = text;
}

static const double instant = 1e-6; /* A timeout of 0 is none. */

double watchdog_borrow(double seconds) {
    double left = watchdog_seconds_left();
    watchdog_set_timeout(fmax(fmin(seconds, left / 2), instant));
    return clock_seconds() + left;
}

void watchdog_resume(double deadline) {
    watchdog_set_timeout(isinf(deadline) ? 0 : fmax(deadline - clock_seconds(), instant));
}
