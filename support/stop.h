/* The one flag that ends long work early. Signal handlers set it; every long loop reads it. */
#pragma once

#include <signal.h>

typedef enum { STOP_NONE, STOP_TIMEOUT, STOP_MEMORY, STOP_INTERRUPT } StopReason;

extern volatile sig_atomic_t stop_reason;

/* Why work stopped, as a phrase for reports. */
const char *stop_description(void);

/* Seconds on a monotonic clock. */
double clock_seconds(void);
