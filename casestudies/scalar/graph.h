/* The input of every graph program: ten vertices and fifteen edges, of which SYMBOLIC_EDGES (up to
 * seven) may have any weight from 1 to HEAVIEST. */
#ifndef SYMBOLIC_EDGES
#define SYMBOLIC_EDGES 4
#endif
#ifndef HEAVIEST
#define HEAVIEST 50
#endif

#define VERTICES 10
#define EDGES 15
#define UNREACHED 1000000

uint64_t *sources;
uint64_t *targets;
uint64_t *weights;

void set_edge(uint64_t edge, uint64_t source, uint64_t target, uint64_t weight) {
    sources[edge] = source;
    targets[edge] = target;
    weights[edge] = weight;
}

void make_graph() {
    sources = malloc(EDGES * sizeof(uint64_t));
    targets = malloc(EDGES * sizeof(uint64_t));
    weights = malloc(EDGES * sizeof(uint64_t));
    set_edge(0, 0, 1, 12);
    set_edge(1, 0, 2, 7);
    set_edge(2, 1, 3, 21);
    set_edge(3, 2, 1, 9);
    set_edge(4, 2, 4, 30);
    set_edge(5, 3, 4, 4);
    set_edge(6, 3, 5, 17);
    set_edge(7, 4, 6, 26);
    set_edge(8, 5, 6, 3);
    set_edge(9, 5, 7, 41);
    set_edge(10, 6, 8, 14);
    set_edge(11, 7, 9, 6);
    set_edge(12, 8, 7, 19);
    set_edge(13, 8, 9, 35);
    set_edge(14, 4, 1, 2);
    for (uint64_t i = 0; i < SYMBOLIC_EDGES; i = i + 1)
        interval(weights + 2 * i, 1, HEAVIEST, 1);
}

/* The distances from vertex 0 before any edge is followed. */
uint64_t *first_distances() {
    uint64_t *distances = malloc(VERTICES * sizeof(uint64_t));
    for (uint64_t vertex = 1; vertex < VERTICES; vertex = vertex + 1)
        distances[vertex] = UNREACHED;
    return distances;
}

void relax(uint64_t *distances, uint64_t from, uint64_t to, uint64_t weight) {
    if (distances[from] + weight < distances[to])
        distances[to] = distances[from] + weight;
}
