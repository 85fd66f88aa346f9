/* Shortest paths from vertex 0 in a complete graph of N vertices. */
#include "inputs.h"

#include <stdbool.h>

static void dijkstra(const int *weights, int vertices, int *distances) {
    bool *is_done = calloc((size_t)vertices + 1, sizeof *is_done);
    for (int to = 1; to < vertices; to++)
        distances[to] = weights[to];
    for (int round = 1; round < vertices; round++) {
        int nearest = 0;
        for (int vertex = 1; vertex < vertices; vertex++)
            if (!is_done[vertex] && (!nearest || distances[vertex] < distances[nearest]))
                nearest = vertex;
        is_done[nearest] = true;
        for (int to = 1; to < vertices; to++) {
            int through = distances[nearest] + weights[nearest * vertices + to];
            if (!is_done[to] && through < distances[to])
                distances[to] = through;
        }
    }
    free(is_done);
}

int main(void) {
    int vertices = lh_scope();
    int *weights = symbolic_weights(vertices);
    int *distances = calloc((size_t)vertices + 1, sizeof *distances);
    dijkstra(weights, vertices, distances);
    free(distances);
    free(weights);
    return 0;
}
