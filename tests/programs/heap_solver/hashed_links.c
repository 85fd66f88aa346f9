/* Which completions "some hash function" allows depends on the order of the questions. The plain
 * search may differ there, and that is no internal error. */
// RUN: check %s --scope 3 --self-check
// OUTPUT: check_narrow: holds at scope 3
#include <lazyheap.h>

struct node {
    struct node *left, *right;
    signed char code;
};

struct tree {
    struct node *root;
};

static signed char code_of(const struct node *n) {
    return n ? n->code : 0;
}

static bool is_coded(const struct node *n, lh_set *seen) {
    if (!n)
        return true;
    if (!lh_set_add(seen, n))
        return false;
    signed char left = code_of(n->left), right = code_of(n->right);
    return (signed char)(n->code ^ n->code << 1) == (left > right ? left : right) &&
           is_coded(n->left, seen) && (is_coded(n->right, seen) || (n->code >= 0 && n->code < 2));
}

bool repOK(const struct tree *t) {
    lh_set seen = {0};
    return is_coded(t->root, &seen) && code_of(t->root) < 5;
}

static int weigh(const struct node *n, int depth) {
    if (!n || !depth)
        return 0;
    int weight = 0;
    if (n->code == 0)
        weight++;
    if (n->code & 2)
        weight++;
    return weight + weigh(n->left, depth - 1) + weigh(n->right, depth - 1);
}

void check_narrow(const struct tree *t) {
    weigh(t->root, 2);
}
