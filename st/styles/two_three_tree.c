/* A 2-3 tree. A node has one or two keys, and all leaves lie at one depth. Unused children are
 * null. */
#include "styles.h"

struct node {
    int count, keys[2];
    struct node *children[3];
};

struct tree {
    struct node *root;
};

/* What a node that splits hands to its parent. */
struct promotion {
    bool is_due;
    int key;
    struct node *right;
};

static struct node *new_node(struct node *left, int key, struct node *right) {
    struct node *node = new_zeroed(sizeof *node);
    *node = (struct node){1, {key}, {left, right}};
    return node;
}

static struct promotion insert(struct node *node, int key) {
    if (!node)
        return (struct promotion){true, key, NULL};
    int at = 0;
    while (at < node->count && node->keys[at] < key)
        at++;
    if (at < node->count && node->keys[at] == key)
        return (struct promotion){0};
    struct promotion up = insert(node->children[at], key);
    if (!up.is_due)
        return up;
    int keys[3] = {node->keys[0], node->keys[1]};
    struct node *children[4] = {node->children[0], node->children[1], node->children[2]};
    for (int i = 2; i > at; i--) {
        keys[i] = keys[i - 1];
        children[i + 1] = children[i];
    }
    keys[at] = up.key;
    children[at + 1] = up.right;
    if (node->count == 1) {
        *node = (struct node){2, {keys[0], keys[1]}, {children[0], children[1], children[2]}};
        return (struct promotion){0};
    }
    *node = (struct node){1, {keys[0]}, {children[0], children[1]}};
    return (struct promotion){true, keys[1], new_node(children[2], keys[2], children[3])};
}

static bool has_valid_count(const struct node *node) {
    return node->count == 2 || (node->count == 1 && !node->children[2]);
}

#if STYLE == EARLY_RETURNS
static int checked_height(const struct node *node, long low, long high) {
    if (!node)
        return 0;
    if (!has_valid_count(node))
        return -1;
    int height = 0;
    for (int i = 0; i <= node->count; i++) {
        long next = i < node->count ? node->keys[i] : high;
        if (next <= low || (i < node->count && next >= high))
            return -1;
        int below = checked_height(node->children[i], low, next);
        if (below < 0 || (i > 0 && below != height))
            return -1;
        height = below;
        low = next;
    }
    return height + 1;
}

bool repOK(const struct tree *tree) {
    return checked_height(tree->root, LONG_MIN, LONG_MAX) >= 0;
}
#elif STYLE == ASSERTIONS
static void assert_tree(const struct node *node, lh_set *seen) {
    if (!node)
        return;
    assert(lh_set_add(seen, node));
    assert(has_valid_count(node));
    for (int i = 0; i <= node->count; i++)
        assert_tree(node->children[i], seen);
}

static void assert_height(const struct node *node, int height) {
    assert(!node == !height);
    for (int i = 0; node && i <= node->count; i++)
        assert_height(node->children[i], height - 1);
}

static void assert_sorted(const struct node *node, long *previous) {
    if (!node)
        return;
    assert_sorted(node->children[0], previous);
    for (int i = 0; i < node->count; i++) {
        assert(*previous < node->keys[i]);
        *previous = node->keys[i];
        assert_sorted(node->children[i + 1], previous);
    }
}

bool repOK(const struct tree *tree) {
    assert_tree(tree->root, &(lh_set){0});
    int height = 0;
    for (const struct node *node = tree->root; node; node = node->children[0])
        height++;
    assert_height(tree->root, height);
    assert_sorted(tree->root, &(long){LONG_MIN});
    return true;
}
#elif STYLE == COUNTED_ERRORS
struct audit {
    lh_set seen;
    const int *previous;
    int leaf_depth, errors;
};

static void audit_node(struct audit *audit, const struct node *node, int depth) {
    if (!node) {
        if (audit->leaf_depth < 0)
            audit->leaf_depth = depth;
        audit->errors += depth != audit->leaf_depth;
        return;
    }
    if (!lh_set_add(&audit->seen, node) || !has_valid_count(node)) {
        audit->errors++;
        return;
    }
    for (int i = 0; i < node->count; i++) {
        audit_node(audit, node->children[i], depth + 1);
        audit->errors += audit->previous && *audit->previous >= node->keys[i];
        audit->previous = &node->keys[i];
    }
    audit_node(audit, node->children[node->count], depth + 1);
}

bool repOK(const struct tree *tree) {
    struct audit audit = {.leaf_depth = -1};
    audit_node(&audit, tree->root, 0);
    return audit.errors == 0;
}
#elif STYLE == FLAGS
struct report {
    bool ok;
    int height;
};

static struct report inspect(const struct node *node, long low, long high, lh_set *seen) {
    if (!node || !lh_set_add(seen, node))
        return (struct report){!node, 0};
    bool is_full = node->count == 2, ok = has_valid_count(node);
    int first = node->keys[0], last = is_full ? node->keys[1] : first;
    struct report left = inspect(node->children[0], low, first, seen);
    if (is_full) {
        struct report middle = inspect(node->children[1], first, last, seen);
        ok &= middle.ok && middle.height == left.height && first < last;
    }
    struct report right = inspect(node->children[is_full ? 2 : 1], last, high, seen);
    ok &= left.ok && right.ok && right.height == left.height;
    ok &= low < first && last < high;
    return (struct report){ok, left.height + 1};
}

bool repOK(const struct tree *tree) {
    return inspect(tree->root, LONG_MIN, LONG_MAX, &(lh_set){0}).ok;
}
#elif STYLE == STATUS_CODES
enum finding { VALID, SHARED, BAD_COUNT, UNSORTED, UNEVEN };

static enum finding validate(const struct node *node, lh_set *seen, long *previous, int *height) {
    *height = 0;
    if (!node)
        return VALID;
    if (!lh_set_add(seen, node))
        return SHARED;
    if (!has_valid_count(node))
        return BAD_COUNT;
    enum finding status = validate(node->children[0], seen, previous, height);
    for (int i = 0; status == VALID && i < node->count; i++) {
        if (node->keys[i] <= *previous)
            return UNSORTED;
        *previous = node->keys[i];
        int other;
        status = validate(node->children[i + 1], seen, previous, &other);
        if (status == VALID && other != *height)
            status = UNEVEN;
    }
    ++*height;
    return status;
}

bool repOK(const struct tree *tree) {
    long previous = LONG_MIN;
    int height;
    return validate(tree->root, &(lh_set){0}, &previous, &height) == VALID;
}
#else
bool repOK(const struct tree *tree) {
    struct task {
        const struct node *node;
        long low, high;
        int depth;
    } stack[STACK_SIZE];
    int count = 0, leaf_depth = -1;
    stack[count++] = (struct task){tree->root, LONG_MIN, LONG_MAX, 0};
    while (count) {
        struct task task = stack[--count];
        const struct node *node = task.node;
        if (!node) {
            if (leaf_depth >= 0 && leaf_depth != task.depth)
                return false;
            leaf_depth = task.depth;
            continue;
        }
        if (!has_valid_count(node))
            return false;
        long low = task.low;
        for (int i = 0; i < node->count; i++) {
            if (node->keys[i] <= low || node->keys[i] >= task.high)
                return false;
            stack[count++] = (struct task){node->children[i], low, node->keys[i], task.depth + 1};
            low = node->keys[i];
        }
        stack[count++] = (struct task){node->children[node->count], low, task.high, task.depth + 1};
    }
    return true;
}
#endif

void check_insert(struct tree *tree, int key) {
    struct promotion up = insert(tree->root, key);
    if (up.is_due)
        tree->root = new_node(tree->root, up.key, up.right);
    assert(repOK(tree));
}
