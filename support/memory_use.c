#include "support/memory_use.h"

#include "support/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t read_size(pid_t process, const char *name, const char *label) {
    char *path = xformat("/proc/%d/%s", process, name);
    FILE *file = fopen(path, "re");
    free(path);
    if (!file)
        return 0;
    size_t kilobytes = 0;
    for (char line[256]; !kilobytes && fgets(line, sizeof line, file);)
        if (strncmp(line, label, strlen(label)) == 0)
            kilobytes = strtoul(line + strlen(label), NULL, 10);
    fclose(file);
    return kilobytes << 10;
}

size_t memory_resident(pid_t process) {
    return read_size(process, "status", "VmRSS:");
}

size_t memory_proportional(pid_t process) {
    return read_size(process, "smaps_rollup", "Pss:");
}
