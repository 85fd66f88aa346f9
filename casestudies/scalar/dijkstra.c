/* Edges are followed both ways. */
#include "graph.h"

uint64_t nearest_open(uint64_t *distances, uint64_t *is_closed) {
    uint64_t nearest = VERTICES;
    for (uint64_t vertex = 0; vertex < VERTICES; vertex = vertex + 1)
        if (!is_closed[vertex] && (nearest == VERTICES || distances[vertex] < distances[nearest]))
            nearest = vertex;
    return nearest;
}

uint64_t main() {
    make_graph();
    uint64_t *distances = first_distances();
    uint64_t *is_closed = malloc(VERTICES * sizeof(uint64_t));
    for (uint64_t round = 0; round < VERTICES; round = round + 1) {
        uint64_t vertex = nearest_open(distances, is_closed);
        is_closed[vertex] = 1;
        for (uint64_t edge = 0; edge < EDGES; edge = edge + 1) {
            if (sources[edge] == vertex && !is_closed[targets[edge]])
                relax(distances, vertex, targets[edge], weights[edge]);
            if (targets[edge] == vertex && !is_closed[sources[edge]])
                relax(distances, vertex, sources[edge], weights[edge]);
        }
    }
    return distances[VERTICES - 1];
}
