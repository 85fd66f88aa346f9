/* Shows a search as it runs, on standard error if that is a terminal. */
#pragma once

#include "analyses/sampling/sampler.h"

typedef struct {
    double next_frame;
    int lines; /* On the screen now. */
} LiveView;

/* The view starts zeroed, and erases itself when a search ends. */
Observer live_view_observer(LiveView *view);
