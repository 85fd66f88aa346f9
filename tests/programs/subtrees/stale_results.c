/* A skipped call's result stands only while all that the call reads is as it was. */
// RUN: check %s --fin %S/tree.fin --scope 7 --entry check_nothing --self-check
// RUN: check %s --fin %S/tree.fin --scope 30 --entry check_move_bound --json
// STATUS: 1
// JSON: failures[0].objects = 2
// RUN: check %s --fin %S/tree.fin --scope 30 --entry check_lower_limit --json
// STATUS: 1
// JSON: failures[0].objects = 1
// RUN: check %s --fin %S/tree.fin --scope 30 --entry check_share --ignore leak --json
// STATUS: 1
// JSON: failures[0].objects = 2
// RUN: check %s --fin %S/tree.fin --scope 9 --entry check_free_member --json
// STATUS: 1
// JSON: failures[0].kind = use-after-free
// JSON: failures[0].objects = 1
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

struct node {
    int key, weight;
    struct node *left, *right;
};
struct tree {
    struct node *root;
};

static int heaviest = 10;

static bool is_tree(const struct node *node, lh_set *seen) {
    return !node ||
           (lh_set_add(seen, node) && is_tree(node->left, seen) && is_tree(node->right, seen));
}

static bool is_light(const struct node *node) {
    return !node || (node->weight <= heaviest && is_light(node->left) && is_light(node->right));
}

static bool is_sorted(const struct node *node, const struct node **previous) {
    if (!node)
        return true;
    if (!is_sorted(node->left, previous) || (*previous && (*previous)->key >= node->key))
        return false;
    *previous = node;
    return is_sorted(node->right, previous);
}

bool repOK(const struct tree *tree) {
    const struct node *previous = NULL;
    return is_tree(tree->root, &(lh_set){0}) && is_light(tree->root) &&
           is_sorted(tree->root, &previous);
}

void check_nothing(struct tree *tree) {
    if (tree->root)
        tree->root->weight = 0;
    assert(repOK(tree));
}

void check_move_bound(struct tree *tree) {
    if (tree->root && tree->root->key < 5)
        tree->root->key++;
    assert(repOK(tree));
}

void check_lower_limit(struct tree *tree) {
    heaviest--;
    assert(repOK(tree));
}

void check_share(struct tree *tree) {
    if (tree->root)
        tree->root->left = tree->root->right;
    assert(is_tree(tree->root, &(lh_set){0}));
}

void check_free_member(struct tree *tree, LH_MEMBER struct node *member) {
    free(member);
    assert(repOK(tree));
}
