/* What the worst-case benchmarks share. The size of a run is its scope. */
#pragma once

#include <lazyheap.h>
#include <stdlib.h>

/* Free it. */
static inline int *symbolic_ints(int count) {
    int *values = calloc((size_t)count + 1, sizeof *values);
    for (int i = 0; i < count; i++)
        values[i] = lh_int("value");
    return values;
}

/* The weights of a complete directed graph: that from u to v is at u * vertices + v. Free it. */
static inline int *symbolic_weights(int vertices) {
    int *weights = calloc((size_t)vertices * (size_t)vertices + 1, sizeof *weights);
    for (int from = 0; from < vertices; from++) {
        for (int to = 0; to < vertices; to++) {
            if (from != to) {
                unsigned char weight;
                lh_symbolic(&weight, sizeof weight, "weight");
                weights[from * vertices + to] = weight;
            }
        }
    }
    return weights;
}
