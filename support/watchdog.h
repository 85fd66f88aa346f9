/* The limits on time and memory, and Ctrl-C. All that they do is set stop_reason; only if the
 * process then goes on regardless do they end it, with status 3. They use SIGALRM. */
#pragma once

#include "support/stop.h"

#include <stddef.h>

/* Starts watching, with no timeout yet. A forked child calls it again. */
void watchdog_start(size_t max_bytes);

/* Starts a new stretch of work that may last `seconds`, or any time if that is 0. It clears
 * stop_reason, unless the user interrupted. */
void watchdog_set_timeout(double seconds);

/* Of that stretch. Infinite if it has no end. */
double watchdog_seconds_left(void);

/* The work is over and its report follows: clears stop_reason and lifts the limits, so that the
 * report can run programs and take its time. Returns why the work stopped. */
StopReason watchdog_lift(void);

/* What standard output gets if the process has to be ended. The text must stay valid. */
void watchdog_set_last_words(const char *text);

/* Sets the timeout for a side task to `seconds`, or to half of what is left if that is less.
 * Returns the deadline to resume with. */
double watchdog_borrow(double seconds);
void watchdog_resume(double deadline);
