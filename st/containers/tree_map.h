/* A red-black tree from int to int, after Cormen, Leiserson, Rivest and Stein, with null leaves.
 *
 * Pools go by struct type, so a program that wants two pools includes this file twice, each time
 * with its own prefix:
 *
 *     #define TREE(name) tag_##name       gives struct tag_map, struct tag_node, tag_put...
 */
#include "common.h"

#ifndef TREE
#define TREE(name) tree_##name
#endif
#define Map struct TREE(map)
#define Node struct TREE(node)

#ifndef RED
#define RED false
#define BLACK true
enum side { LEFT, RIGHT };
#define OTHER(side) ((side) == LEFT ? RIGHT : LEFT)
#endif

Node {
    int key, value;
    Node *left, *right, *parent;
    bool color;
};

Map {
    Node *root;
    int size;
};

#include "tree_map_balance.h"
#include "tree_map_invariants.h"

static inline Map *TREE(new)(void) {
    return new_zeroed(sizeof(Map));
}

static inline Node *TREE(find)(const Map *map, int key) {
    Node *node = map->root;
    while (node) {
        if (key < node->key)
            node = node->left;
        else if (key > node->key)
            node = node->right;
        else
            break;
    }
    return node;
}

static inline enum status TREE(get)(const Map *map, int key, int *value) {
    if (!map)
        return ERROR;
    const Node *node = TREE(find)(map, key);
    if (!node)
        return MISSING;
    *value = node->value;
    return OK;
}

static inline enum status TREE(contains_key)(const Map *map, int key) {
    int value;
    return TREE(get)(map, key, &value);
}

static inline bool TREE(subtree_holds)(const Node *node, int value) {
    if (!node)
        return false;
    if (node->value == value)
        return true;
    return TREE(subtree_holds)(node->left, value) || TREE(subtree_holds)(node->right, value);
}

static inline enum status TREE(contains_value)(const Map *map, int value) {
    return TREE(subtree_holds)(map->root, value) ? OK : MISSING;
}

static inline enum status TREE(put)(Map *map, int key, int value) {
    if (!map)
        return ERROR;
    Node *parent = NULL;
    Node **link = &map->root;
    while (*link) {
        parent = *link;
        if (key < parent->key) {
            link = &parent->left;
        } else if (key > parent->key) {
            link = &parent->right;
        } else {
            parent->value = value;
            return OK;
        }
    }
    Node *node = new_zeroed(sizeof *node);
    node->key = key;
    node->value = value;
    node->parent = parent;
    node->color = RED;
    *link = node;
    map->size++;
    return TREE(fix_after_insertion)(map, node);
}

static inline enum status TREE(splice_out)(Map *map, Node *node, Node *replacement) {
    replacement->parent = node->parent;
    if (!node->parent)
        map->root = replacement;
    else if (node == node->parent->left)
        node->parent->left = replacement;
    else
        node->parent->right = replacement;
    node->left = node->right = node->parent = NULL;
    if (node->color == BLACK)
        return TREE(fix_after_deletion)(map, replacement);
    return OK;
}

/* With no sentinel to stand in for it, a black leaf stays in the tree during its own fix-up. */
static inline enum status TREE(cut_leaf)(Map *map, Node *leaf) {
    if (!leaf->parent) {
        map->root = NULL;
        return OK;
    }
    if (leaf->color == BLACK && TREE(fix_after_deletion)(map, leaf) == ERROR)
        return ERROR;
    Node *parent = leaf->parent;
    if (parent && leaf == parent->left)
        parent->left = NULL;
    else if (parent && leaf == parent->right)
        parent->right = NULL;
    return OK;
}

static inline enum status TREE(remove)(Map *map, int key) {
    if (!map)
        return ERROR;
    Node *node = TREE(find)(map, key);
    if (!node)
        return MISSING;
    if (node->left && node->right) {
        Node *successor = node->right;
        while (successor->left)
            successor = successor->left;
        node->key = successor->key;
        node->value = successor->value;
        node = successor;
    }
    Node *replacement = node->left ? node->left : node->right;
    enum status status =
        replacement ? TREE(splice_out)(map, node, replacement) : TREE(cut_leaf)(map, node);
    map->size--;
    free(node);
    return status;
}

#undef Node
#undef Map
#undef TREE
