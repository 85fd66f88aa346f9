/* A reference-counted directed acyclic graph, where sharing is valid. The invariant is a
 * depth-first search with its own table of visits, which counts the references as it goes. */
#include "../../containers/common.h"

#include <assert.h>

enum { EDGES = 2 };

struct vertex {
    int references;
    struct vertex *edges[EDGES];
};

struct dag {
    struct vertex *root;
};

static struct vertex *retain(struct vertex *vertex) {
    if (vertex)
        vertex->references++;
    return vertex;
}

static void release(struct vertex *vertex) {
    if (!vertex || --vertex->references > 0)
        return;
    for (int i = 0; i < EDGES; i++)
        release(vertex->edges[i]);
    free(vertex);
}

static bool reaches(const struct vertex *from, const struct vertex *to) {
    return from && (from == to || reaches(from->edges[0], to) || reaches(from->edges[1], to));
}

/* Refuses an edge that would close a cycle. A null `to` removes the edge. */
static void dag_set_edge(struct vertex *from, int edge, struct vertex *to) {
    if (reaches(to, from))
        return;
    struct vertex *old = from->edges[edge];
    from->edges[edge] = retain(to);
    release(old);
}

struct visit {
    const struct vertex *vertex;
    int references;
    bool is_finished;
};

struct search {
    struct visit visits[MAX_NODES];
    int count;
};

static bool is_acyclic(const struct vertex *vertex, struct search *search) {
    if (!vertex)
        return true;
    for (int i = 0; i < search->count; i++) {
        if (search->visits[i].vertex == vertex) {
            search->visits[i].references++;
            return search->visits[i].is_finished;
        }
    }
    struct visit *visit = &search->visits[search->count++];
    *visit = (struct visit){.vertex = vertex, .references = 1};
    for (int i = 0; i < EDGES; i++)
        if (!is_acyclic(vertex->edges[i], search))
            return false;
    visit->is_finished = true;
    return true;
}

bool repOK(const struct dag *dag) {
    struct search search;
    search.count = 0;
    if (!is_acyclic(dag->root, &search))
        return false;
    for (int i = 0; i < search.count; i++)
        if (search.visits[i].vertex->references != search.visits[i].references)
            return false;
    return true;
}

void check_link(struct dag *dag, LH_MEMBER struct vertex *from, LH_MEMBER struct vertex *to) {
    dag_set_edge(from, lh_choose(0, EDGES - 1), to);
    assert(repOK(dag));
}

void check_unlink(struct dag *dag, LH_MEMBER struct vertex *from) {
    dag_set_edge(from, lh_choose(0, EDGES - 1), NULL);
    assert(repOK(dag));
}
