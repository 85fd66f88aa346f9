/* A leftist heap. A node's rank is the length of its rightmost way down, which is its shortest. */
#include "styles.h"

struct node {
    int key, rank;
    struct node *left, *right;
};

struct heap {
    struct node *root;
};

static int rank(const struct node *node) {
    return node ? node->rank : 0;
}

static struct node *merge(struct node *one, struct node *other) {
    if (!one || !other)
        return one ? one : other;
    if (other->key < one->key)
        return merge(other, one);
    struct node *merged = merge(one->right, other);
    bool swaps = rank(one->left) < rank(merged);
    one->right = swaps ? one->left : merged;
    one->left = swaps ? merged : one->left;
    one->rank = rank(one->right) + 1;
    return one;
}

#if STYLE == EARLY_RETURNS
static int checked_rank(const struct node *node, int floor, lh_set *seen) {
    if (!node)
        return 0;
    if (!lh_set_add(seen, node) || node->key < floor)
        return -1;
    int left = checked_rank(node->left, node->key, seen);
    if (left < 0)
        return -1;
    int right = checked_rank(node->right, node->key, seen);
    if (right < 0 || right > left || node->rank != right + 1)
        return -1;
    return right + 1;
}

bool repOK(const struct heap *heap) {
    return checked_rank(heap->root, INT_MIN, &(lh_set){0}) >= 0;
}
#elif STYLE == ASSERTIONS
static void assert_tree(const struct node *node, lh_set *seen) {
    for (; node; node = node->right) {
        assert(lh_set_add(seen, node));
        assert_tree(node->left, seen);
    }
}

static void assert_heap(const struct node *node, const struct node *parent) {
    if (!node)
        return;
    assert(!parent || parent->key <= node->key);
    assert_heap(node->left, node);
    assert_heap(node->right, node);
}

static void assert_ranks(const struct node *node) {
    if (!node)
        return;
    assert_ranks(node->left);
    assert_ranks(node->right);
    assert(node->rank == rank(node->right) + 1);
    assert(rank(node->left) >= rank(node->right));
}

bool repOK(const struct heap *heap) {
    assert_tree(heap->root, &(lh_set){0});
    assert_heap(heap->root, NULL);
    assert_ranks(heap->root);
    return true;
}
#elif STYLE == COUNTED_ERRORS
static int audit(const struct node *node, lh_set *seen, int *errors) {
    if (!node)
        return 0;
    if (!lh_set_add(seen, node)) {
        *errors += 1;
        return 0;
    }
    int left = audit(node->left, seen, errors), right = audit(node->right, seen, errors);
    if (node->left && node->left->key < node->key)
        *errors += 1;
    if (node->right && node->right->key < node->key)
        *errors += 1;
    if (left < right)
        *errors += 1;
    if (node->rank != right + 1)
        *errors += 1;
    return right + 1;
}

bool repOK(const struct heap *heap) {
    int errors = 0;
    audit(heap->root, &(lh_set){0}, &errors);
    return errors < 1;
}
#elif STYLE == FLAGS
struct report {
    bool ok;
    int rank, least;
};

static struct report inspect(const struct node *node, lh_set *seen) {
    if (!node || !lh_set_add(seen, node))
        return (struct report){!node, 0, INT_MAX};
    struct report left = inspect(node->left, seen), right = inspect(node->right, seen);
    bool is_heap = node->key <= left.least && node->key <= right.least;
    bool is_leftist = left.rank >= right.rank && node->rank == right.rank + 1;
    return (struct report){left.ok && right.ok && is_heap && is_leftist, right.rank + 1, node->key};
}

bool repOK(const struct heap *heap) {
    return inspect(heap->root, &(lh_set){0}).ok;
}
#elif STYLE == STATUS_CODES
enum { SHARED = 10, NOT_A_HEAP, WRONG_RANK, NOT_LEFTIST };

static int validate(const struct node *node, const int *floor, lh_set *seen, int *found_rank) {
    *found_rank = 0;
    if (!node)
        return 0;
    if (!lh_set_add(seen, node))
        return SHARED;
    if (floor && node->key < *floor)
        return NOT_A_HEAP;
    int left, status = validate(node->right, &node->key, seen, found_rank);
    if (status)
        return status;
    status = validate(node->left, &node->key, seen, &left);
    if (status)
        return status;
    if (left < *found_rank)
        return NOT_LEFTIST;
    return node->rank == ++*found_rank ? 0 : WRONG_RANK;
}

bool repOK(const struct heap *heap) {
    int found_rank;
    return !validate(heap->root, NULL, &(lh_set){0}, &found_rank);
}
#else
bool repOK(const struct heap *heap) {
    const struct node *stack[STACK_SIZE];
    lh_set seen = {0};
    int count = 0;
    if (heap->root)
        stack[count++] = heap->root;
    while (count) {
        const struct node *node = stack[--count], *children[] = {node->right, node->left};
        if (!lh_set_add(&seen, node) || rank(node->left) < rank(node->right) ||
            node->rank != rank(node->right) + 1L)
            return false;
        for (int i = 0; i < 2; i++) {
            if (!children[i])
                continue;
            if (children[i]->key < node->key)
                return false;
            stack[count++] = children[i];
        }
    }
    return true;
}
#endif

void check_remove_least(struct heap *heap) {
    struct node *least = heap->root;
    if (least)
        heap->root = merge(least->left, least->right);
    free(least);
    assert(repOK(heap));
}
