/* A search in an unbalanced tree of N nodes. Worst case, inside `search`: 2 N comparisons. */
#include "search_tree.h"

static void insert(struct node **link, int key) {
    while (*link) {
        lh_assume(key != (*link)->key);
        if (key < (*link)->key)
            link = &(*link)->children[0];
        else
            link = &(*link)->children[1];
    }
    *link = new_node(key);
}

int main(void) {
    struct node *root = NULL;
    for (int i = 0; i < lh_scope(); i++)
        insert(&root, lh_int("key"));
    search(root, lh_int("sought"));
    free_tree(root);
    return 0;
}
