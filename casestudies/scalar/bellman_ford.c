/* Edges are followed both ways, in every one of the nine rounds. */
#include "graph.h"

uint64_t main() {
    make_graph();
    uint64_t *distances = first_distances();
    for (uint64_t round = 1; round < VERTICES; round = round + 1)
        for (uint64_t edge = 0; edge < EDGES; edge = edge + 1) {
            relax(distances, sources[edge], targets[edge], weights[edge]);
            relax(distances, targets[edge], sources[edge], weights[edge]);
        }
    return distances[VERTICES - 1];
}
