#include "cli/cli.h"

#include <libgen.h>

/* An installed program finds its data relative to itself, so that its prefix can be moved. */
char *data_path(const char *name) {
    char *program = realpath("/proc/self/exe", NULL);
    char *beside = xformat("%s/%s", program ? dirname(program) : "", LAZYHEAP_DATA_FROM_PROGRAM);
    char *installed = realpath(beside, NULL);
    char *path = xformat("%s/%s", installed ? installed : LAZYHEAP_SOURCE_DIR, name);
    free(installed);
    free(beside);
    free(program);
    return path;
}
