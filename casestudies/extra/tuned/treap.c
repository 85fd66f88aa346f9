/* A treap. The invariant is one recursion, with its own seen array, that tests data before shape.
 */
#include "../../containers/common.h"

#include <assert.h>

struct treap_node {
    int key, priority;
    struct treap_node *left, *right;
};

struct treap {
    struct treap_node *root;
};

/* Every key of `low` is below every key of `high`. */
static struct treap_node *join(struct treap_node *low, struct treap_node *high) {
    if (!low || !high)
        return low ? low : high;
    if (low->priority >= high->priority) {
        low->right = join(low->right, high);
        return low;
    }
    high->left = join(low, high->left);
    return high;
}

static void split(struct treap_node *node, int key, struct treap_node **low,
                  struct treap_node **high) {
    if (!node) {
        *low = *high = NULL;
    } else if (node->key < key) {
        *low = node;
        split(node->right, key, &node->right, high);
    } else {
        *high = node;
        split(node->left, key, low, &node->left);
    }
}

static struct treap_node **link_to(struct treap *treap, int key) {
    struct treap_node **link = &treap->root;
    while (*link && (*link)->key != key)
        link = key < (*link)->key ? &(*link)->left : &(*link)->right;
    return link;
}

static void treap_insert(struct treap *treap, int key, int priority) {
    if (*link_to(treap, key))
        return;
    struct treap_node **link = &treap->root;
    while (*link && (*link)->priority >= priority)
        link = key < (*link)->key ? &(*link)->left : &(*link)->right;
    struct treap_node *node = new_zeroed(sizeof *node);
    node->key = key;
    node->priority = priority;
    split(*link, key, &node->left, &node->right);
    *link = node;
}

static void treap_remove(struct treap *treap, int key) {
    struct treap_node **link = link_to(treap, key);
    struct treap_node *node = *link;
    if (!node)
        return;
    *link = join(node->left, node->right);
    free(node);
}

struct visited {
    const struct treap_node *nodes[MAX_NODES];
    int count;
};

static bool visit(struct visited *visited, const struct treap_node *node) {
    for (int i = 0; i < visited->count; i++)
        if (visited->nodes[i] == node)
            return false;
    visited->nodes[visited->count++] = node;
    return true;
}

static bool is_treap(const struct treap_node *node, const int *low, const int *high,
                     const int *ceiling, struct visited *visited) {
    if (!node)
        return true;
    if ((low && node->key <= *low) || (high && node->key >= *high))
        return false;
    if (ceiling && node->priority > *ceiling)
        return false;
    return visit(visited, node) &&
           is_treap(node->left, low, &node->key, &node->priority, visited) &&
           is_treap(node->right, &node->key, high, &node->priority, visited);
}

bool repOK(const struct treap *treap) {
    struct visited visited;
    visited.count = 0;
    return is_treap(treap->root, NULL, NULL, NULL, &visited);
}

void check_insert(struct treap *treap, int key, int priority) {
    treap_insert(treap, key, priority);
    assert(repOK(treap));
}

void check_remove(struct treap *treap, int key) {
    treap_remove(treap, key);
    assert(repOK(treap));
}
