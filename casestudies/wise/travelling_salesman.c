/* The shortest round trip through N vertices, by branch and bound. */
#include "inputs.h"

#include <stdbool.h>

struct tour {
    const int *weights;
    int vertices;
    bool *is_visited;
    bool has_best;
    int best;
};

static void extend(struct tour *tour, int last, int visited, int length) {
    if (visited == tour->vertices)
        length += tour->weights[last * tour->vertices];
    if (tour->has_best && length >= tour->best)
        return;
    if (visited == tour->vertices) {
        tour->has_best = true;
        tour->best = length;
    }
    for (int next = 1; next < tour->vertices; next++) {
        if (!tour->is_visited[next]) {
            tour->is_visited[next] = true;
            extend(tour, next, visited + 1, length + tour->weights[last * tour->vertices + next]);
            tour->is_visited[next] = false;
        }
    }
}

int main(void) {
    int vertices = lh_scope();
    int *weights = symbolic_weights(vertices);
    bool *is_visited = calloc((size_t)vertices + 1, sizeof *is_visited);
    struct tour tour = {.weights = weights, .vertices = vertices, .is_visited = is_visited};
    extend(&tour, 0, 1, 0);
    free(is_visited);
    free(weights);
    return 0;
}
