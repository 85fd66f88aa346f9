/* The red-black trees of up to `scope` nodes, under the published four-phase invariant. */
#include "../containers/tree_map.h"

bool repOK(const struct tree_map *map) {
    lh_set seen = {0};
    return tree_is_red_black(map, &seen);
}
