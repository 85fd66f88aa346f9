/* Insertion into an intrusive red-black tree that keeps each colour in the low bit of the parent
 * pointer, which is stored as an integer. */
#include <assert.h>
#include <lazyheap.h>

enum { RED, BLACK };
enum { LEFT, RIGHT };

struct rb_node {
    uintptr_t parent_color;
    struct rb_node *child[2];
};

struct rb_tree {
    struct rb_node *root;
};

struct item {
    int key;
    struct rb_node rb;
};

static int key_of(const struct rb_node *node) {
    return ((const struct item *)((const char *)node - offsetof(struct item, rb)))->key;
}

static struct rb_node *parent_of(const struct rb_node *node) {
    return (struct rb_node *)(node->parent_color & ~(uintptr_t)1);
}

static bool is_red(const struct rb_node *node) {
    return node && (node->parent_color & 1) == RED;
}

static void set_parent(struct rb_node *node, const struct rb_node *parent) {
    node->parent_color = (uintptr_t)parent | (node->parent_color & 1);
}

static void set_color(struct rb_node *node, uintptr_t color) {
    node->parent_color = (uintptr_t)parent_of(node) | color;
}

/* Moves the node down to the given side. */
static void rotate(struct rb_tree *tree, struct rb_node *node, int side) {
    struct rb_node *parent = parent_of(node), *riser = node->child[!side];
    node->child[!side] = riser->child[side];
    if (riser->child[side])
        set_parent(riser->child[side], node);
    *(parent ? &parent->child[parent->child[RIGHT] == node] : &tree->root) = riser;
    set_parent(riser, parent);
    riser->child[side] = node;
    set_parent(node, riser);
}

static void rebalance(struct rb_tree *tree, struct rb_node *node) {
    while (is_red(parent_of(node))) {
        struct rb_node *parent = parent_of(node), *grandparent = parent_of(parent);
        int side = grandparent->child[RIGHT] == parent;
        set_color(grandparent, RED);
        if (is_red(grandparent->child[!side])) {
            set_color(grandparent->child[!side], BLACK);
            set_color(parent, BLACK);
            node = grandparent;
            continue;
        }
        if (parent->child[!side] == node)
            rotate(tree, parent, side);
        set_color(grandparent->child[side], BLACK);
        rotate(tree, grandparent, !side);
        break;
    }
    set_color(tree->root, BLACK);
}

static bool insert(struct rb_tree *tree, struct item *item) {
    struct rb_node *parent = NULL, **link = &tree->root;
    for (; *link; link = &parent->child[item->key < key_of(parent) ? LEFT : RIGHT]) {
        parent = *link;
        if (key_of(parent) == item->key)
            return false;
    }
    item->rb = (struct rb_node){.parent_color = (uintptr_t)parent | RED};
    *link = &item->rb;
    rebalance(tree, &item->rb);
    return true;
}

/* The number of black nodes on each way down, or -1 if the subtree is not valid. */
static int black_height(const struct rb_node *node, const struct rb_node *parent,
                        const struct rb_node *low, const struct rb_node *high) {
    if (!node)
        return 0;
    if (parent_of(node) != parent || (is_red(node) && (!parent || is_red(parent))) ||
        (low && key_of(node) <= key_of(low)) || (high && key_of(node) >= key_of(high)))
        return -1;
    int left = black_height(node->child[LEFT], node, low, node);
    int right = left < 0 ? -1 : black_height(node->child[RIGHT], node, node, high);
    return right < 0 || right != left ? -1 : left + !is_red(node);
}

bool repOK(const struct rb_tree *tree) {
    return black_height(tree->root, NULL, NULL, NULL) >= 0;
}

static int size(const struct rb_node *node) {
    return node ? size(node->child[LEFT]) + 1 + size(node->child[RIGHT]) : 0;
}

void check_insert(struct rb_tree *tree, LH_FRESH struct item *item) {
    int before = size(tree->root);
    bool is_new = insert(tree, item);
    assert(repOK(tree) && size(tree->root) == before + is_new);
}
