#include "graph.h"

uint64_t *edges_by_weight() {
    uint64_t *order = malloc(EDGES * sizeof(uint64_t));
    for (uint64_t edge = 0; edge < EDGES; edge = edge + 1) {
        uint64_t place = edge;
        for (; place > 0 && weights[order[place - 1]] > weights[edge]; place = place - 1)
            order[place] = order[place - 1];
        order[place] = edge;
    }
    return order;
}

uint64_t root_of(uint64_t *parents, uint64_t vertex) {
    while (parents[vertex] != vertex)
        vertex = parents[vertex];
    return vertex;
}

uint64_t main() {
    make_graph();
    uint64_t *order = edges_by_weight();
    uint64_t *parents = malloc(VERTICES * sizeof(uint64_t));
    for (uint64_t vertex = 0; vertex < VERTICES; vertex = vertex + 1)
        parents[vertex] = vertex;
    uint64_t total = 0;
    for (uint64_t i = 0; i < EDGES; i = i + 1) {
        uint64_t first = root_of(parents, sources[order[i]]);
        uint64_t second = root_of(parents, targets[order[i]]);
        if (first != second) {
            parents[first] = second;
            total = total + weights[order[i]];
        }
    }
    return total;
}
