/* Part of tree_map.h: the invariants. The published one is the heap solver's benchmark, so its four
 * phases and their order of reads must stay as they are. */

static inline bool TREE(is_tree)(const Node *root, lh_set *seen) {
    lh_set_add(seen, root);
    if (root->parent)
        return false;
    const Node *queue[MAX_NODES];
    int tail = 0;
    queue[tail++] = root;
    for (int head = 0; head < tail; head++) {
        const Node *node = queue[head];
        const Node *left = node->left;
        if (left) {
            if (!lh_set_add(seen, left) || left->parent != node)
                return false;
            queue[tail++] = left;
        }
        const Node *right = node->right;
        if (right) {
            if (!lh_set_add(seen, right) || right->parent != node)
                return false;
            queue[tail++] = right;
        }
    }
    return true;
}

static inline bool TREE(has_no_red_pair)(const Node *root) {
    const Node *queue[MAX_NODES];
    int tail = 0;
    queue[tail++] = root;
    for (int head = 0; head < tail; head++) {
        const Node *node = queue[head];
        const Node *left = node->left;
        const Node *right = node->right;
        if (node->color == RED) {
            if (left && left->color == RED)
                return false;
            if (right && right->color == RED)
                return false;
        }
        if (left)
            queue[tail++] = left;
        if (right)
            queue[tail++] = right;
    }
    return true;
}

static inline bool TREE(has_one_black_height)(const Node *root) {
    const Node *queue[2 * MAX_NODES + 1];
    int blacks_above[2 * MAX_NODES + 1];
    int tail = 0;
    queue[tail] = root;
    blacks_above[tail++] = 0;
    int height = -1;
    for (int head = 0; head < tail; head++) {
        const Node *node = queue[head];
        int blacks = blacks_above[head];
        if (node) {
            if (node->color == BLACK)
                blacks++;
            queue[tail] = node->left;
            blacks_above[tail++] = blacks;
            queue[tail] = node->right;
            blacks_above[tail++] = blacks;
        } else if (height < 0) {
            height = blacks;
        } else if (height != blacks) {
            return false;
        }
    }
    return true;
}

/* The published invariant, about shape and colour alone. The nodes join `seen`. */
static inline bool TREE(is_red_black)(const Map *map, lh_set *seen) {
    const Node *root = map->root;
    if (!root)
        return true;
    return TREE(is_tree)(root, seen) && root->color == BLACK && TREE(has_no_red_pair)(root) &&
           TREE(has_one_black_height)(root);
}

/* A null bound is no bound. */
static inline bool TREE(is_between)(const Node *node, const Node *low, const Node *high) {
    if (!node)
        return true;
    if ((low && node->key <= low->key) || (high && node->key >= high->key))
        return false;
    return TREE(is_between)(node->left, low, node) && TREE(is_between)(node->right, node, high);
}

static inline int TREE(count)(const Node *node) {
    return node ? 1 + TREE(count)(node->left) + TREE(count)(node->right) : 0;
}

/* The full invariant. The nodes must be new to `owned`, and join it. */
static inline bool TREE(is_valid)(const Map *map, lh_set *owned) {
    if (map->root && !lh_set_add(owned, map->root))
        return false;
    return TREE(is_red_black)(map, owned) && map->size == TREE(count)(map->root) &&
           TREE(is_between)(map->root, NULL, NULL);
}
