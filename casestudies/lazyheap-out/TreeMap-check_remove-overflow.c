/* check_remove fails at paper/../containers/tree_map.h:154: signed integer overflow
 *
 *     cc -fsanitize=address,undefined -g -I lazyheap-out lazyheap-out/TreeMap-check_remove-overflow.c && ./a.out
 */
#undef NDEBUG
#include "/tmp/team/work/parallel/casestudies/paper/TreeMap.c"
#include <lazyheap_replay.h>

int main(void) {
    struct tree_map *in_map = lh_new(sizeof *in_map);
    struct tree_node *in_tree_node1 = lh_new(sizeof *in_tree_node1);

    LH_SET(in_map->root, in_tree_node1);
    LH_SET(in_map->size, -2147483648);

    LH_SET(in_tree_node1->key, 0);
    LH_SET(in_tree_node1->value, 0);
    LH_SET(in_tree_node1->left, NULL);
    LH_SET(in_tree_node1->right, NULL);
    LH_SET(in_tree_node1->parent, NULL);
    LH_SET(in_tree_node1->color, 1);

    lh_replay(11, NULL, 0);
    check_remove(in_map, 0);
    return 0;
}
