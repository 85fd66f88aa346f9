// The depth that leaves must have is assigned only at a leaf, so no exit may read it earlier.
// RUN: check %s --scope 4 --tune survey_delay=0 --json
// STATUS: 1
// JSON: failures[0].objects = 2
// RUN: generate %s --scope 4 --count --json
// JSON: structures = 4
#include <assert.h>
#include <lazyheap.h>

struct node {
    struct node *left, *right;
};

struct tree {
    struct node *root;
};

/* It leaves unset values in the registers that the next call gets. */
static bool leaves_unset(const struct tree *tree) {
    int a, b, c, d, e, f, g, h, i, j;
    return tree != tree ? a + b + c + d + e + f + g + h + i + j : true;
}

static bool is_flat(const struct tree *tree) {
    struct node *nodes[16] = {tree->root};
    int depths[16], count = 1;
    lh_set seen = {0};
    if (!tree->root)
        return true;
    depths[0] = 0;
    while (count) {
        struct node *node = nodes[--count], *left = node->left, *right = node->right;
        int depth = depths[count];
        if (!lh_set_add(&seen, node))
            return false;
        if (left) {
            nodes[count] = left;
            depths[count++] = depth + 1;
        }
        if (right) {
            nodes[count] = right;
            depths[count++] = depth + 1;
        }
        if (!left && !right) {
            int wanted = 1;
            if (depth != wanted)
                return false;
        }
    }
    return true;
}

bool repOK(const struct tree *tree) {
    return leaves_unset(tree) && is_flat(tree);
}

void check_empty(struct tree *tree) {
    assert(!tree->root);
}
