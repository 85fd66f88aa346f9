// A first check as the tutorial teaches it, with a recursive invariant that has its own seen array.
// RUN: check %s --scope 5
// OUTPUT: check_insert: holds at scope 5
// OUTPUT: check_remove: holds at scope 5
// OUTPUT: Every line and branch was reached.
// RUN: check %s --scope 5 -D FAULT --json
// STATUS: 1
// JSON: failures[0].entry = check_remove
// JSON: failures[0].objects = 4
#include <assert.h>
#include <lazyheap.h>
#include <limits.h>
#include <stdlib.h>

typedef struct node {
    int key;
    struct node *left, *right;
} Node;

typedef struct {
    Node *root;
} Tree;

static Node **find(Tree *tree, int key) {
    Node **link = &tree->root;
    while (*link && (*link)->key != key)
        link = key < (*link)->key ? &(*link)->left : &(*link)->right;
    return link;
}

static void tree_insert(Tree *tree, int key) {
    Node **link = find(tree, key);
    if (!*link) {
        *link = calloc(1, sizeof(Node));
        (*link)->key = key;
    }
}

static void tree_remove(Tree *tree, int key) {
    Node **link = find(tree, key), *node = *link;
    if (!node)
        return;
    if (node->left && node->right) {
        for (link = &node->right; (*link)->left;)
            link = &(*link)->left;
#ifdef FAULT
        node->key = node->right->key;
#else
        node->key = (*link)->key;
#endif
        node = *link;
    }
    *link = node->left ? node->left : node->right;
    free(node);
}

typedef struct {
    const Node *nodes[32];
    int count;
} Seen;

static bool is_search_tree(const Node *node, long low, long high, Seen *seen) {
    if (!node)
        return true;
    for (int i = 0; i < seen->count; i++)
        if (seen->nodes[i] == node)
            return false;
    seen->nodes[seen->count++] = node;
    return low < node->key && node->key < high &&
           is_search_tree(node->left, low, node->key, seen) &&
           is_search_tree(node->right, node->key, high, seen);
}

bool repOK(const Tree *tree) {
    Seen seen;
    seen.count = 0;
    return is_search_tree(tree->root, LONG_MIN, LONG_MAX, &seen);
}

void check_insert(Tree *tree, int key) {
    tree_insert(tree, key);
    assert(repOK(tree) && *find(tree, key));
}

void check_remove(Tree *tree, int key) {
    tree_remove(tree, key);
    assert(repOK(tree) && !*find(tree, key));
}
