/* What this process may use: the machine, narrowed by its affinity and by its control groups. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t memory; /* In bytes. */
    int cores;
} Resources;

Resources resources_available(void);

/* Lowers `resources` to the limits of a process's control groups and of all above them, of version
 * 1 or 2. `process` is its folder in /proc. */
void resources_apply_groups(Resources *resources, const char *process);
