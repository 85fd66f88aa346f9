/* A child process with a pipe to its parent. Programs that we run, a sweep's runs and a search's
 * workers all start, are waited for and end here. None outlives its parent. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct {
    pid_t id; /* 0 for none, and in the child itself. */
    int pipe; /* The parent reads it, and the child writes it. An exec closes it. */
} Child;

/* Returns in both processes, as fork does. False, with errno set, if there is no child. */
bool child_fork(Child *child);

/* Waits at most that long for one of the children to write or to close its pipe, and returns the
 * first that did, or `count`. Those with no id are passed over. */
size_t children_await(const Child children[], size_t count, int milliseconds);

/* Whether the process has ended. If it was our child, `status` gets what waitpid gives. */
bool process_has_ended(pid_t process, int *status);

/* Kills the child, with its process group if it leads one, and returns what waitpid gives. */
int child_end(Child *child);
