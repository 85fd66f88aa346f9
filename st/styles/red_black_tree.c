/* A red-black tree with parent links. */
#include "styles.h"

struct node {
    int key;
    bool is_red;
    struct node *left, *right, *parent;
};

struct tree {
    struct node *root;
};

#include "search_tree.h"

static bool is_red(const struct node *node) {
    return node && node->is_red;
}

/* Moves the node above its parent. */
static void rotate_up(struct tree *tree, struct node *node) {
    struct node *parent = node->parent, *above = parent->parent, *inner;
    if (parent->left == node) {
        inner = parent->left = node->right;
        node->right = parent;
    } else {
        inner = parent->right = node->left;
        node->left = parent;
    }
    if (inner)
        inner->parent = parent;
    parent->parent = node;
    node->parent = above;
    *(!above ? &tree->root : above->left == parent ? &above->left : &above->right) = node;
}

static void repair(struct tree *tree, struct node *node) {
    while (is_red(node->parent)) {
        struct node *parent = node->parent, *above = parent->parent;
        struct node *uncle = above->left == parent ? above->right : above->left;
        above->is_red = true;
        if (is_red(uncle)) {
            parent->is_red = uncle->is_red = false;
            node = above;
            continue;
        }
        if ((parent->left == node) != (above->left == parent)) {
            rotate_up(tree, node);
            parent = node;
        }
        rotate_up(tree, parent);
        parent->is_red = false;
        break;
    }
    tree->root->is_red = false;
}

static void insert(struct tree *tree, int key) {
    struct node *parent = NULL, **link = &tree->root;
    for (; *link; link = key < parent->key ? &parent->left : &parent->right) {
        parent = *link;
        if (parent->key == key)
            return;
    }
    struct node *node = *link = new_zeroed(sizeof *node);
    *node = (struct node){key, true, NULL, NULL, parent};
    repair(tree, node);
}

#if STYLE == EARLY_RETURNS
static int black_height(const struct node *node, const struct node *parent, long low, long high) {
    if (!node)
        return 1;
    if (node->parent != parent || node->key <= low || node->key >= high)
        return 0;
    if (node->is_red && is_red(parent))
        return 0;
    int left = black_height(node->left, node, low, node->key);
    if (!left)
        return 0;
    if (black_height(node->right, node, node->key, high) != left)
        return 0;
    return left + !node->is_red;
}

bool repOK(const struct tree *tree) {
    return !is_red(tree->root) && black_height(tree->root, NULL, LONG_MIN, LONG_MAX);
}
#elif STYLE == ASSERTIONS
static void assert_parents(const struct node *node, const struct node *parent) {
    if (!node)
        return;
    assert(node->parent == parent);
    assert_parents(node->left, node);
    assert_parents(node->right, node);
}

static void assert_colours(const struct node *node) {
    if (!node)
        return;
    assert(!node->is_red || (node->parent && !node->parent->is_red));
    assert_colours(node->left);
    assert_colours(node->right);
}

static int assert_balanced(const struct node *node) {
    if (!node)
        return 0;
    int left = assert_balanced(node->left), right = assert_balanced(node->right);
    assert(left == right);
    return node->is_red ? left : left + 1;
}

bool repOK(const struct tree *tree) {
    assert_tree(tree->root, &(lh_set){0});
    assert_parents(tree->root, NULL);
    assert_colours(tree->root);
    assert_balanced(tree->root);
    assert_sorted(tree->root, &(const struct node *){NULL});
    return true;
}
#elif STYLE == COUNTED_ERRORS
struct audit {
    lh_set seen;
    const struct node *previous;
    int errors;
};

static int audit_node(struct audit *audit, const struct node *node, const struct node *parent) {
    if (!node)
        return 0;
    if (!lh_set_add(&audit->seen, node)) {
        audit->errors++;
        return 0;
    }
    if (node->parent != parent)
        audit->errors++;
    if (node->is_red && (!parent || parent->is_red))
        audit->errors++;
    int left = audit_node(audit, node->left, node);
    if (audit->previous && audit->previous->key >= node->key)
        audit->errors++;
    audit->previous = node;
    if (audit_node(audit, node->right, node) != left)
        audit->errors++;
    return left + !node->is_red;
}

bool repOK(const struct tree *tree) {
    struct audit audit = {0};
    audit_node(&audit, tree->root, NULL);
    return audit.errors == 0;
}
#elif STYLE == FLAGS
struct report {
    bool ok;
    int blacks;
    const struct node *least, *greatest;
};

static struct report inspect(const struct node *node, const struct node *parent) {
    if (!node)
        return (struct report){.ok = true};
    if (node->parent != parent || (node->left && node->left == node->right))
        return (struct report){.ok = false};
    struct report left = inspect(node->left, node), right = inspect(node->right, node);
    bool ok = left.ok & right.ok;
    ok &= left.blacks == right.blacks;
    ok &= !node->is_red || !(is_red(node->left) || is_red(node->right));
    ok &= is_between(left.greatest, node, right.least);
    return (struct report){ok, left.blacks + !node->is_red, left.least ? left.least : node,
                           right.greatest ? right.greatest : node};
}

bool repOK(const struct tree *tree) {
    return inspect(tree->root, NULL).ok & !is_red(tree->root);
}
#elif STYLE == STATUS_CODES
enum finding { VALID, BAD_PARENT, BAD_ORDER, BAD_COLOUR, BAD_HEIGHT };

static enum finding validate(const struct node *node, const struct node *parent,
                             const struct node *low, const struct node *high, int *blacks) {
    *blacks = 0;
    if (!node)
        return VALID;
    if (node->parent != parent)
        return BAD_PARENT;
    if (!is_between(low, node, high))
        return BAD_ORDER;
    int left, right;
    enum finding status = validate(node->left, node, low, node, &left);
    if (status == VALID)
        status = validate(node->right, node, node, high, &right);
    if (status != VALID)
        return status;
    if (left != right)
        return BAD_HEIGHT;
    *blacks = left + !node->is_red;
    return node->is_red && (!parent || parent->is_red) ? BAD_COLOUR : VALID;
}

bool repOK(const struct tree *tree) {
    int blacks;
    return validate(tree->root, NULL, NULL, NULL, &blacks) == VALID;
}
#else
bool repOK(const struct tree *tree) {
    struct task {
        const struct node *node, *parent, *low, *high;
        int blacks;
    } stack[STACK_SIZE];
    int count = 0, leaf_blacks = -1;
    stack[count++] = (struct task){.node = tree->root};
    while (count) {
        struct task task = stack[--count];
        const struct node *node = task.node;
        if (!node) {
            if (leaf_blacks >= 0 && leaf_blacks != task.blacks)
                return false;
            leaf_blacks = task.blacks;
            continue;
        }
        if (node->parent != task.parent || !is_between(task.low, node, task.high))
            return false;
        if (node->is_red && (!task.parent || task.parent->is_red))
            return false;
        int blacks = task.blacks + !node->is_red;
        stack[count++] = (struct task){node->right, node, node, task.high, blacks};
        stack[count++] = (struct task){node->left, node, task.low, node, blacks};
    }
    return true;
}
#endif

void check_insert(struct tree *tree, int key) {
    insert(tree, key);
    assert(repOK(tree));
}
