/* A tree whose invariant keeps its seen set in uthash, keyed by address. With -DUSE_LH_SET it uses
 * lh_set instead, and `generate` and `check` count the same either way. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <uthash.h>

struct node {
    struct node *left, *right;
};

#ifdef USE_LH_SET
typedef lh_set Seen;
#define seen_add lh_set_add
#define seen_clear(seen) (void)(seen)
#else
struct visit {
    const void *address;
    UT_hash_handle hh;
};

typedef struct {
    struct visit *visits;
} Seen;

static bool seen_add(Seen *seen, const void *address) {
    struct visit *visit;
    HASH_FIND_PTR(seen->visits, &address, visit);
    if (visit)
        return false;
    visit = calloc(1, sizeof *visit);
    visit->address = address;
    HASH_ADD_PTR(seen->visits, address, visit);
    return true;
}

static void seen_clear(Seen *seen) {
    while (seen->visits) {
        struct visit *visit = seen->visits;
        HASH_DEL(seen->visits, visit);
        free(visit);
    }
}
#endif

static bool is_tree(const struct node *node, Seen *seen) {
    return !node ||
           (seen_add(seen, node) && is_tree(node->left, seen) && is_tree(node->right, seen));
}

bool repOK(const struct node *root) {
    Seen seen = {0};
    bool is_valid = is_tree(root, &seen);
    seen_clear(&seen);
    return is_valid;
}

void check_rotate_right(struct node **root) {
    struct node *top = *root, *left = top ? top->left : NULL;
    if (!left)
        return;
    top->left = left->right;
    left->right = top;
    *root = left;
    assert(repOK(*root));
}
