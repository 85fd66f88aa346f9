/* Part of tree_map.h: rotations and fix-ups. They take null for a black node with null links. */

static inline Node *TREE(parent)(const Node *node) {
    return node ? node->parent : NULL;
}

static inline Node *TREE(child)(const Node *node, enum side side) {
    if (!node)
        return NULL;
    return side == LEFT ? node->left : node->right;
}

static inline void TREE(set_child)(Node *node, enum side side, Node *child) {
    if (side == LEFT)
        node->left = child;
    else
        node->right = child;
}

static inline bool TREE(color)(const Node *node) {
    if (!node)
        return BLACK;
    return node->color;
}

static inline void TREE(paint)(Node *node, bool color) {
    if (node)
        node->color = color;
}

/* The pivot sinks to the given side. False if it has no child to rise in its place. */
static inline bool TREE(rotate)(Map *map, Node *pivot, enum side side) {
    if (!pivot)
        return true;
    enum side other = OTHER(side);
    Node *riser = TREE(child)(pivot, other);
    if (!riser)
        return false;
    Node *inner = TREE(child)(riser, side);
    TREE(set_child)(pivot, other, inner);
    if (inner)
        inner->parent = pivot;
    Node *parent = pivot->parent;
    riser->parent = parent;
    if (!parent)
        map->root = riser;
    else
        TREE(set_child)(parent, TREE(child)(parent, side) == pivot ? side : other, riser);
    TREE(set_child)(riser, side, pivot);
    pivot->parent = riser;
    return true;
}

static inline enum side TREE(side_of)(const Node *node) {
    return node == TREE(child)(TREE(parent)(node), LEFT) ? LEFT : RIGHT;
}

static inline enum status TREE(fix_after_insertion)(Map *map, Node *node) {
    while (node != map->root && TREE(color)(TREE(parent)(node)) == RED) {
        Node *parent = node->parent;
        enum side side = TREE(side_of)(parent);
        enum side other = OTHER(side);
        Node *uncle = TREE(child)(parent->parent, other);
        if (TREE(color)(uncle) == RED) {
            parent->color = uncle->color = BLACK;
            node = parent->parent;
            node->color = RED;
            continue;
        }
        if (node == TREE(child)(parent, other)) {
            node = parent;
            if (!TREE(rotate)(map, node, side))
                return ERROR;
        }
        TREE(paint)(node->parent, BLACK);
        Node *grandparent = TREE(parent)(node->parent);
        TREE(paint)(grandparent, RED);
        if (!TREE(rotate)(map, grandparent, other))
            return ERROR;
    }
    TREE(paint)(map->root, BLACK);
    return OK;
}

/* The last step of a deletion's fix-up: the sibling has a red child, which makes up for the black
 * node that is missing on the given side. */
static inline bool TREE(borrow_black)(Map *map, Node *node, Node *sibling, enum side side) {
    enum side other = OTHER(side);
    if (TREE(color)(TREE(child)(sibling, other)) == BLACK) {
        TREE(paint)(TREE(child)(sibling, side), BLACK);
        TREE(paint)(sibling, RED);
        if (!TREE(rotate)(map, sibling, other))
            return false;
        sibling = TREE(child)(node->parent, other);
    }
    TREE(paint)(sibling, TREE(color)(node->parent));
    TREE(paint)(node->parent, BLACK);
    TREE(paint)(TREE(child)(sibling, other), BLACK);
    return TREE(rotate)(map, node->parent, side);
}

static inline enum status TREE(fix_after_deletion)(Map *map, Node *node) {
    while (node != map->root && TREE(color)(node) == BLACK) {
        enum side side = TREE(side_of)(node);
        enum side other = OTHER(side);
        Node *sibling = TREE(child)(TREE(parent)(node), other);
        if (TREE(color)(sibling) == RED) {
            sibling->color = BLACK;
            node->parent->color = RED;
            if (!TREE(rotate)(map, node->parent, side))
                return ERROR;
            sibling = TREE(child)(node->parent, other);
        }
        if (TREE(color)(TREE(child)(sibling, side)) == BLACK &&
            TREE(color)(TREE(child)(sibling, other)) == BLACK) {
            TREE(paint)(sibling, RED);
            node = TREE(parent)(node);
        } else if (TREE(borrow_black)(map, node, sibling, side)) {
            node = map->root;
        } else {
            return ERROR;
        }
    }
    TREE(paint)(node, BLACK);
    return OK;
}
