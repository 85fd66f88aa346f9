/* The splay tree of bsd/sys/tree.h. The defaults are enough. */
#include <assert.h>
#include <bsd/sys/tree.h>
#include <lazyheap.h>
#include <stdlib.h>

struct node {
    int key;
    SPLAY_ENTRY(node) link;
};

static int compare(const struct node *a, const struct node *b) {
    return a->key < b->key ? -1 : a->key > b->key;
}

SPLAY_HEAD(tree, node);
SPLAY_PROTOTYPE(tree, node, link, compare);
SPLAY_GENERATE(tree, node, link, compare);

/* Keys in strict order leave no room for a cycle or a shared node. */
static bool is_ordered(const struct node *node, const struct node *low, const struct node *high) {
    if (!node)
        return true;
    if ((low && node->key <= low->key) || (high && node->key >= high->key))
        return false;
    return is_ordered(SPLAY_LEFT(node, link), low, node) &&
           is_ordered(SPLAY_RIGHT(node, link), node, high);
}

bool repOK(const struct tree *tree) {
    return is_ordered(SPLAY_ROOT(tree), NULL, NULL);
}

static int size(const struct node *node) {
    return node ? size(SPLAY_LEFT(node, link)) + 1 + size(SPLAY_RIGHT(node, link)) : 0;
}

void check_insert(struct tree *tree, LH_FRESH struct node *node) {
    int before = size(SPLAY_ROOT(tree));
    const struct node *equal = SPLAY_INSERT(tree, tree, node);
    assert(repOK(tree) && size(SPLAY_ROOT(tree)) == before + !equal);
    assert(SPLAY_FIND(tree, tree, node) == (equal ? equal : node));
}

void check_remove(struct tree *tree, LH_MEMBER struct node *member) {
    int before = size(SPLAY_ROOT(tree));
    SPLAY_REMOVE(tree, tree, member);
    free(member);
    assert(repOK(tree) && size(SPLAY_ROOT(tree)) == before - 1);
}
