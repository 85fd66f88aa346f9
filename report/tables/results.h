/* The rows of result files: runs of the case studies, and of the scalar benchmarks. */
#pragma once

#include "support/arena.h"
#include "support/error.h"

#include <stdint.h>

enum { MAX_RESULT_NAME_LENGTH = 200 };

/* The layers of the path solver, in the order of their columns. */
enum { RESULT_LAYER_COUNT = 6, RESULT_LAYER_Z3 = RESULT_LAYER_COUNT - 1 };

typedef struct {
    bool is_scalar;      /* A scalar benchmark, which has no method and no scope. */
    const char *subject; /* The class, or the benchmark's program. */
    const char *method;
    const char *variant; /* The strategy, or the choice of path solver. */
    uint64_t scope;
    bool timed_out; /* Then `seconds` is the time that it was allowed, and the rest is 0. */
    double seconds, solving_seconds;
    uint64_t paths, invalid_paths;
    uint64_t decided[RESULT_LAYER_COUNT];
    size_t order; /* Rows that were read later have higher ones. */
} Run;

typedef struct {
    Arena arena;
    STACK(Run) runs;
} Results;

/* Adds the rows of one file's text. Unless a column gives the class, the file's name does. */
bool results_parse(Results *results, const char *path, const char *text, Error *error);

/* Reads a file and, if it is CLASS-results.csv, any CLASS-timeouts.csv beside it. */
bool results_read(Results *results, const char *path, Error *error);

void results_free(Results *results);
