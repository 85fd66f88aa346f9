/* A treap: a search tree by its keys, and a heap by its priorities. */
#include "styles.h"

struct node {
    int key, priority;
    struct node *left, *right;
};

struct tree {
    struct node *root;
};

#include "search_tree.h"

static struct node *insert(struct node *node, int key, int priority) {
    struct node *child;
    if (!node) {
        node = new_zeroed(sizeof *node);
        *node = (struct node){.key = key, .priority = priority};
    } else if (key < node->key) {
        child = node->left = insert(node->left, key, priority);
        if (child->priority > node->priority) {
            node->left = child->right;
            child->right = node;
            return child;
        }
    } else if (key > node->key) {
        child = node->right = insert(node->right, key, priority);
        if (child->priority > node->priority) {
            node->right = child->left;
            child->left = node;
            return child;
        }
    }
    return node;
}

#if STYLE == EARLY_RETURNS
static bool is_valid(const struct node *node, long low, long high, int ceiling) {
    if (!node)
        return true;
    if (node->key <= low || node->key >= high || node->priority > ceiling)
        return false;
    return is_valid(node->left, low, node->key, node->priority) &&
           is_valid(node->right, node->key, high, node->priority);
}

bool repOK(const struct tree *tree) {
    return is_valid(tree->root, LONG_MIN, LONG_MAX, INT_MAX);
}
#elif STYLE == ASSERTIONS
static void assert_heap(const struct node *node) {
    if (!node)
        return;
    assert(!node->left || node->left->priority <= node->priority);
    assert(!node->right || node->right->priority <= node->priority);
    assert_heap(node->left);
    assert_heap(node->right);
}

bool repOK(const struct tree *tree) {
    assert_tree(tree->root, &(lh_set){0});
    assert_sorted(tree->root, &(const struct node *){NULL});
    assert_heap(tree->root);
    return true;
}
#elif STYLE == COUNTED_ERRORS
struct audit {
    lh_set seen;
    const struct node *previous;
    int shared, unsorted, inverted;
};

static void audit_node(struct audit *audit, const struct node *node, const struct node *parent) {
    if (!node)
        return;
    if (!lh_set_add(&audit->seen, node)) {
        audit->shared++;
        return;
    }
    audit->inverted += parent && parent->priority < node->priority;
    audit_node(audit, node->left, node);
    audit->unsorted += audit->previous && audit->previous->key >= node->key;
    audit->previous = node;
    audit_node(audit, node->right, node);
}

bool repOK(const struct tree *tree) {
    struct audit audit = {0};
    audit_node(&audit, tree->root, NULL);
    return audit.shared + audit.unsorted + audit.inverted == 0;
}
#elif STYLE == FLAGS
struct report {
    bool ok;
    int least, greatest;
};

static struct report inspect(const struct node *node, lh_set *seen) {
    struct report own = {lh_set_add(seen, node), node->key, node->key};
    if (!own.ok)
        return own;
    if (node->left) {
        struct report left = inspect(node->left, seen);
        own.ok &= left.ok & (left.greatest < node->key) & (node->left->priority <= node->priority);
        own.least = left.least;
    }
    if (node->right) {
        struct report right = inspect(node->right, seen);
        own.ok &= right.ok & (right.least > node->key) & (node->right->priority <= node->priority);
        own.greatest = right.greatest;
    }
    return own;
}

bool repOK(const struct tree *tree) {
    return !tree->root || inspect(tree->root, &(lh_set){0}).ok;
}
#elif STYLE == STATUS_CODES
enum finding { VALID, UNSORTED, NOT_A_HEAP };

static enum finding validate(const struct node *node, const struct node *low,
                             const struct node *high, int *top) {
    *top = INT_MIN;
    if (!node)
        return VALID;
    if (!is_between(low, node, high))
        return UNSORTED;
    int left, right;
    enum finding status;
    if ((status = validate(node->left, low, node, &left)) ||
        (status = validate(node->right, node, high, &right)))
        return status;
    *top = node->priority;
    return left > *top || right > *top ? NOT_A_HEAP : VALID;
}

bool repOK(const struct tree *tree) {
    int top;
    return validate(tree->root, NULL, NULL, &top) == VALID;
}
#else
bool repOK(const struct tree *tree) {
    struct task {
        const struct node *node, *parent, *low, *high;
    } stack[STACK_SIZE], *top = stack;
    *top++ = (struct task){.node = tree->root};
    while (top > stack) {
        struct task task = *--top;
        const struct node *node = task.node;
        if (!node)
            continue;
        if (!is_between(task.low, node, task.high) ||
            (task.parent && task.parent->priority < node->priority))
            return false;
        *top++ = (struct task){node->left, node, task.low, node};
        *top++ = (struct task){node->right, node, node, task.high};
    }
    return true;
}
#endif

void check_insert(struct tree *tree, int key, int priority) {
    tree->root = insert(tree->root, key, priority);
    assert(repOK(tree));
}
