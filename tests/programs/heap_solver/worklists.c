/* Invariants that nearly fit a proof about a loop's own stack. heap_solver_test includes them after
 * styles.c. */

/* Two lists of one length, by a stack. All but the first accept some run that stores too great a
 * depth, or has a node as deep as an end. */
#define ENDS_AT_ONE_DEPTH(push)                                                                    \
    if (!is_list(FIRST) || !is_list(SECOND))                                                       \
        return false;                                                                              \
    struct node *nodes[2] = {FIRST, SECOND};                                                       \
    int depths[2] = {0, 0}, count = 2, first = -1;                                                 \
    while (count) {                                                                                \
        struct node *node = nodes[--count];                                                        \
        int depth = depths[count];                                                                 \
        if (node) {                                                                                \
            nodes[count] = LEFT(node);                                                             \
            push;                                                                                  \
        } else if (first < 0) {                                                                    \
            first = depth;                                                                         \
        } else if (depth != first) {                                                               \
            return false;                                                                          \
        }                                                                                          \
    }                                                                                              \
    return FIRST && !SECOND == limit

INVARIANT(ends_at_one_depth) {
    ENDS_AT_ONE_DEPTH(depths[count++] = depth + 1);
}

INVARIANT(depth_that_falls_again) {
    ENDS_AT_ONE_DEPTH(depths[count++] = depth + 1 - KEY(node));
}

INVARIANT(node_that_adds_no_depth) {
    ENDS_AT_ONE_DEPTH(depths[count++] = depth + (KEY(node) != 0));
}

INVARIANT(deep_entry_is_dropped) {
    ENDS_AT_ONE_DEPTH(if (KEY(node) < 2) depths[count++] = depth + 1);
}

INVARIANT(deep_entry_is_left_waiting) {
    ENDS_AT_ONE_DEPTH(if (depth) break; depths[count++] = depth + 1);
}

INVARIANT(deep_number_is_not_pushed) {
    ENDS_AT_ONE_DEPTH(depths[count] = depth + 2; depths[count++] = depth + 1);
}

/* A list that ends with a key of 1, by a stack. All but the first accept a
 * key of 0. */
#define KEYS_FALL_BY(step, push)                                                                   \
    if (!is_list(FIRST))                                                                           \
        return false;                                                                              \
    struct node *nodes[4] = {FIRST};                                                               \
    for (int count = 1; count;) {                                                                  \
        struct node *node = nodes[--count];                                                        \
        if (!node)                                                                                 \
            continue;                                                                              \
        if (KEY(node) != (LEFT(node) ? KEY(LEFT(node)) - (step) : 1))                              \
            return false;                                                                          \
        push;                                                                                      \
    }                                                                                              \
    return FIRST && (!KEY(FIRST) || limit)

INVARIANT(floor_in_a_loop) {
    KEYS_FALL_BY(0, nodes[count++] = LEFT(node));
}

INVARIANT(low_node_has_a_higher_child) {
    KEYS_FALL_BY(1, nodes[count++] = LEFT(node));
}

INVARIANT(low_node_is_not_pushed) {
    KEYS_FALL_BY(0, nodes[count] = LEFT(node); count += KEY(node) != 0);
}

INVARIANT(low_node_is_left_waiting) {
    KEYS_FALL_BY(0, nodes[count++] = LEFT(node); if (!KEY(node) && RIGHT(node) != node) break);
}

INVARIANT(low_node_is_overwritten) {
    KEYS_FALL_BY(0, nodes[count++] = LEFT(node); if (!KEY(node)) nodes[count - 1] = NULL);
}

INVARIANT(register_gets_an_unchecked_node) {
    KEYS_FALL_BY(0, nodes[count++] = LEFT(node); node = SECOND;
                 if (node && (KEY(node) || LEFT(node) == node)) return false);
}

/* The stack's entry at 0 is never popped, so what it holds does not matter. */
INVARIANT(bottom_entry_is_not_popped) {
    struct node *nodes[8] = {SECOND, FIRST};
    if (!is_list(FIRST))
        return false;
    for (int top = 1; top > 0;) {
        struct node *node = nodes[top--];
        if (node && !KEY(node))
            return false;
        if (node && LEFT(node))
            nodes[++top] = LEFT(node);
    }
    return SECOND && !KEY(SECOND);
}

/* With the top at the last entry, a store by it hits one that waits. */
INVARIANT(top_entry_is_replaced) {
    struct node *nodes[8] = {NULL, FIRST};
    if (!is_list(FIRST))
        return false;
    for (int top = 1; top >= 0;) {
        struct node *node = nodes[top--];
        if (!node)
            return false;
        if (top >= 0 && RIGHT(node) != node)
            nodes[top] = node;
    }
    return true;
}
