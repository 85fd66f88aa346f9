/* Shortest paths from vertex 0 in a complete graph of N vertices. It stops after a round that
 * changes nothing. */
#include "inputs.h"

#include <stdbool.h>

static void bellman_ford(const int *weights, int vertices, int *distances) {
    for (int to = 1; to < vertices; to++)
        distances[to] = weights[to];
    bool has_changed = true;
    for (int round = 2; round < vertices && has_changed; round++) {
        has_changed = false;
        for (int from = 1; from < vertices; from++) {
            for (int to = 1; to < vertices; to++) {
                int through = distances[from] + weights[from * vertices + to];
                if (from != to && through < distances[to]) {
                    distances[to] = through;
                    has_changed = true;
                }
            }
        }
    }
}

int main(void) {
    int vertices = lh_scope();
    int *weights = symbolic_weights(vertices);
    int *distances = calloc((size_t)vertices + 1, sizeof *distances);
    bellman_ford(weights, vertices, distances);
    free(distances);
    free(weights);
    return 0;
}
