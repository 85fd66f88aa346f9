/* An AA tree. A left child is one level below its parent, a right child at most one, and a right
 * grandchild at least one. Null has level 0. */
#include "styles.h"

struct node {
    int key, level;
    struct node *left, *right;
};

struct tree {
    struct node *root;
};

#include "search_tree.h"

static long level(const struct node *node) {
    return node ? node->level : 0;
}

static struct node *skew(struct node *node) {
    struct node *left = node->left;
    if (level(left) != node->level)
        return node;
    node->left = left->right;
    left->right = node;
    return left;
}

static struct node *split(struct node *node) {
    struct node *right = node->right;
    if (!right || level(right->right) != node->level)
        return node;
    node->right = right->left;
    right->left = node;
    right->level++;
    return right;
}

static struct node *insert(struct node *node, int key) {
    if (!node) {
        node = new_zeroed(sizeof *node);
        *node = (struct node){.key = key, .level = 1};
    } else if (key < node->key) {
        node->left = insert(node->left, key);
    } else if (key > node->key) {
        node->right = insert(node->right, key);
    }
    return split(skew(node));
}

#if STYLE == EARLY_RETURNS
static bool is_valid(const struct node *node, const struct node *low, const struct node *high) {
    if (!node)
        return true;
    if (!is_between(low, node, high))
        return false;
    if (level(node->left) != level(node) - 1)
        return false;
    if (level(node->right) != level(node) && level(node->right) != level(node) - 1)
        return false;
    if (node->right && level(node->right->right) >= level(node))
        return false;
    return is_valid(node->left, low, node) && is_valid(node->right, node, high);
}

bool repOK(const struct tree *tree) {
    return is_valid(tree->root, NULL, NULL);
}
#elif STYLE == ASSERTIONS
static void assert_left_levels(const struct node *node) {
    if (!node)
        return;
    assert(level(node) == level(node->left) + 1);
    assert_left_levels(node->left);
    assert_left_levels(node->right);
}

static void assert_right_levels(const struct node *node) {
    if (!node)
        return;
    long drop = level(node) - level(node->right);
    assert(drop == 0 || drop == 1);
    assert(!node->right || level(node->right->right) < level(node));
    assert_right_levels(node->left);
    assert_right_levels(node->right);
}

bool repOK(const struct tree *tree) {
    assert_tree(tree->root, &(lh_set){0});
    assert_sorted(tree->root, &(const struct node *){NULL});
    assert_left_levels(tree->root);
    assert_right_levels(tree->root);
    return true;
}
#elif STYLE == COUNTED_ERRORS
static int count_errors(const struct node *node, long low, long high, lh_set *seen) {
    if (!node)
        return 0;
    if (!lh_set_add(seen, node))
        return 1;
    int errors = 0;
    if (node->key <= low || node->key >= high)
        errors++;
    if (level(node->left) + 1 != level(node))
        errors++;
    if (level(node->right) > level(node) || level(node->right) + 1 < level(node))
        errors++;
    if (node->right && level(node->right->right) >= level(node))
        errors++;
    return errors + count_errors(node->left, low, node->key, seen) +
           count_errors(node->right, node->key, high, seen);
}

bool repOK(const struct tree *tree) {
    return count_errors(tree->root, LONG_MIN, LONG_MAX, &(lh_set){0}) == 0;
}
#elif STYLE == FLAGS
struct report {
    bool ok, leans; /* Whether its right child is on its own level. */
    int level;
};

static struct report inspect(const struct node *node, const struct node *low,
                             const struct node *high, lh_set *seen) {
    if (!node || !lh_set_add(seen, node))
        return (struct report){.ok = !node};
    struct report left = inspect(node->left, low, node, seen);
    struct report right = inspect(node->right, node, high, seen);
    struct report own = {left.ok && right.ok, right.level == left.level + 1, left.level + 1};
    own.ok = own.ok && is_between(low, node, high);
    own.ok = own.ok && node->level == own.level;
    own.ok = own.ok && (own.leans ? !right.leans : right.level == left.level);
    return own;
}

bool repOK(const struct tree *tree) {
    return inspect(tree->root, NULL, NULL, &(lh_set){0}).ok;
}
#elif STYLE == STATUS_CODES
enum finding { VALID, UNSORTED, WRONG_LEVEL, TWO_LEANS };

static enum finding validate(const struct node *node, const struct node *low,
                             const struct node *high, int *found_level) {
    *found_level = 0;
    if (!node)
        return VALID;
    if (!is_between(low, node, high))
        return UNSORTED;
    int left, right;
    enum finding status = validate(node->left, low, node, &left);
    if (status != VALID)
        return status;
    if (node->level != left + 1)
        return WRONG_LEVEL;
    status = validate(node->right, node, high, &right);
    if (status != VALID)
        return status;
    *found_level = left + 1;
    switch (right - left) {
    case 0:
        return VALID;
    case 1:
        return level(node->right->right) == right ? TWO_LEANS : VALID;
    default:
        return WRONG_LEVEL;
    }
}

bool repOK(const struct tree *tree) {
    int found_level;
    return validate(tree->root, NULL, NULL, &found_level) == VALID;
}
#else
bool repOK(const struct tree *tree) {
    const struct node *stack[STACK_SIZE], *node = tree->root, *previous = NULL;
    lh_set seen = {0};
    int count = 0;
    while (node || count) {
        if (node) {
            if (!lh_set_add(&seen, node))
                return false;
            stack[count++] = node;
            node = node->left;
            continue;
        }
        node = stack[--count];
        long own = level(node), right = level(node->right);
        if ((previous && previous->key >= node->key) || level(node->left) != own - 1)
            return false;
        if (right != own - 1 && (right != own || !node->right || level(node->right->right) >= own))
            return false;
        previous = node;
        node = node->right;
    }
    return true;
}
#endif

void check_insert(struct tree *tree, int key) {
    tree->root = insert(tree->root, key);
    assert(repOK(tree));
}
