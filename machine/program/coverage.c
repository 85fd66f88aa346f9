#include "machine/program/coverage.h"

Coverage coverage_new(const Program *program) {
    Coverage coverage = xcalloc(program->functions.count, sizeof *coverage);
    for (size_t i = 0; i < program->functions.count; i++)
        coverage[i] = xcalloc(program->functions.items[i].length, 1);
    return coverage;
}

void coverage_free(Coverage coverage, const Program *program) {
    for (size_t i = 0; coverage && i < program->functions.count; i++)
        free(coverage[i]);
    free(coverage);
}
