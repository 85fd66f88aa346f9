/* What is found out about one node's address must not be taken for another's. There are 197 binary
 * trees of up to six nodes. */
// RUN: check %s --scope 6 --entry check_all --tune index_slice=1
// OUTPUT: 197 paths in
// RUN: check %s --scope 6 --entry check_all --tune index_slice=1 -DCOOKIE=0x5a5a5a5a5a5a5a5a
// OUTPUT: 197 paths in
// RUN: check %s --scope 6 --entry check_all --tune index_slice=1 -DBY_PARENT
// OUTPUT: 197 paths in
// RUN: check %s --scope 6 --entry check_shallow --fin %S/addresses_in_numbers.fin
// STATUS: 1
// OUTPUT: it takes a node's address as a number
// RUN: check %s --scope 6 --entry check_shallow --fin %S/addresses_in_numbers.fin -DBY_PARENT
// STATUS: 1
// RUN: check %s --scope 6 --entry check_shallow --fin %S/addresses_in_numbers.fin -DTAGGED
// STATUS: 1
// RUN: check %s --scope 6 --entry check_shallow --fin %S/addresses_in_numbers.fin -DAS_VALUE
// STATUS: 1
// RUN: check %s --scope 6 --entry check_shallow --fin %S/addresses_in_numbers.fin -DCUT
// STATUS: 1
// RUN: check %s --scope 6 --entry check_all --tune index_slice=1 -DSUMMED
// OUTPUT: 197 paths in
// RUN: check %s --scope 2 --entry check_all -DRELATIVE
// STATUS: 3
// OUTPUT: an invariant goes from one object to another by an offset
// RUN: check %s --scope 1 --entry check_empty -DCOOKIE=0x5a5a5a5a5a5a5a5a
// STATUS: 1
// OUTPUT: address of node1
#include <assert.h>
#include <lazyheap.h>
#include <stdint.h>

#if defined(COOKIE)
#define HAS_SEAL(n) ((n)->seal == ((uintptr_t)(n) ^ COOKIE))
#elif defined(TAGGED)
#define HAS_SEAL(n) ((n)->seal == ((uintptr_t)(n) | (n)->tag % 2U))
#elif defined(SUMMED)
#define HAS_SEAL(n) !((uintptr_t)(n) + (n)->tag - (n)->seal)
#elif defined(AS_VALUE)
#define HAS_SEAL(n) (((n)->seal == ((uintptr_t)(n) | (n)->tag % 2U)) + 1 == 2)
#elif defined(CUT)
#define HAS_SEAL(n) ((uint32_t)(n)->seal == (uint32_t)((uintptr_t)(n) | (n)->tag % 2U))
#elif defined(RELATIVE)
#define HAS_SEAL(n) (!(n)->left || (const char *)(n) + (n)->seal == (char *)(n)->left)
#else
#define HAS_SEAL(n) ((n)->seal == (uintptr_t)(n))
#endif

struct node {
    struct node *left, *right;
    uintptr_t seal;
    uint8_t tag;
};

struct tree {
    struct node *root;
};

#ifdef BY_PARENT
static uintptr_t seal_of(const struct node *n, lh_set *seen) {
    if (!n)
        return 0;
    bool is_sealed = lh_set_add(seen, n) && seal_of(n->left, seen) == (uintptr_t)n->left &&
                     seal_of(n->right, seen) == (uintptr_t)n->right;
    return is_sealed ? n->seal : 1;
}

static bool is_sealed(const struct node *n, lh_set *seen) {
    return seal_of(n, seen) == (uintptr_t)n;
}
#else
static bool is_sealed(const struct node *n, lh_set *seen) {
    return !n || (lh_set_add(seen, n) && HAS_SEAL(n) && is_sealed(n->left, seen) &&
                  is_sealed(n->right, seen));
}
#endif

bool repOK(const struct tree *t) {
    lh_set seen = {0};
    return is_sealed(t->root, &seen);
}

static int right_depth(const struct node *n) {
    return n ? 1 + right_depth(n->right) : 0;
}

/* It meets the nodes in another order than the invariant does. */
void check_all(const struct tree *t) {
    right_depth(t->root);
    assert(repOK(t));
}

void check_shallow(const struct tree *t) {
    assert(right_depth(t->root) < 5);
}

/* The input is valid only at the address that it was found at. */
void check_empty(const struct tree *t) {
    assert(!t->root);
}
