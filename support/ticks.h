/* The ticks of the timer that keeps the limits, as a cheap measure of where time goes. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

enum { TICK_MILLISECONDS = 20 };

typedef struct {
    atomic_uint total;
    atomic_uint in_z3; /* Those of them that fell while is_in_z3 was set. */
    atomic_bool is_in_z3;
} Ticks;

extern Ticks ticks;

/* Safe in a signal handler. */
void ticks_count(void);
