/* The red-black tree of bsd/sys/tree.h. */
#include <assert.h>
#include <bsd/sys/tree.h>
#include <lazyheap.h>
#include <stdlib.h>

struct node {
    int key;
    RB_ENTRY(node) link;
};

static int compare(const struct node *a, const struct node *b) {
    return a->key < b->key ? -1 : a->key > b->key;
}

RB_HEAD(tree, node);
RB_PROTOTYPE(tree, node, link, compare);
RB_GENERATE(tree, node, link, compare);

static bool is_red(const struct node *node) {
    return node && RB_COLOR(node, link) == RB_RED;
}

/* The number of black nodes on each way down, or -1 if the subtree is not valid. */
static int black_height(const struct node *node, const struct node *parent, const struct node *low,
                        const struct node *high) {
    if (!node)
        return 0;
    if (RB_PARENT(node, link) != parent || (is_red(node) && (!parent || is_red(parent))))
        return -1;
    if ((low && node->key <= low->key) || (high && node->key >= high->key))
        return -1;
    int left = black_height(RB_LEFT(node, link), node, low, node);
    if (left < 0 || black_height(RB_RIGHT(node, link), node, node, high) != left)
        return -1;
    return left + !is_red(node);
}

bool repOK(const struct tree *tree) {
    return black_height(RB_ROOT(tree), NULL, NULL, NULL) >= 0;
}

static int size(const struct node *node) {
    return node ? size(RB_LEFT(node, link)) + 1 + size(RB_RIGHT(node, link)) : 0;
}

void check_insert(struct tree *tree, LH_FRESH struct node *node) {
    int before = size(RB_ROOT(tree));
    const struct node *equal = RB_INSERT(tree, tree, node);
    assert(repOK(tree) && size(RB_ROOT(tree)) == before + !equal);
    assert(RB_FIND(tree, tree, node) == (equal ? equal : node));
}

void check_remove(struct tree *tree, LH_MEMBER struct node *member) {
    int before = size(RB_ROOT(tree));
    RB_REMOVE(tree, tree, member);
    free(member);
    assert(repOK(tree) && size(RB_ROOT(tree)) == before - 1);
}
