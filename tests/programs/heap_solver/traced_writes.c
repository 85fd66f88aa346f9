/* Invariants whose writes are easy to trace to the wrong place. heap_solver_test includes them
 * after styles.c. */

/* The register that points at the result is used for other things, later in the same call. */
struct tally {
    bool ok;
    int length, last;
};

static struct tally tally_of(struct node *node) {
    if (!node)
        return (struct tally){true, 0, 0};
    struct tally rest = tally_of(LEFT(node));
    return (struct tally){rest.ok && KEY(node) >= rest.last, rest.length + 1, KEY(node)};
}

INVARIANT(result_in_two_registers) {
    return is_list(FIRST) && tally_of(FIRST).ok && tally_of(FIRST).length == SIZE + limit;
}

/* In the second round, the pointer is not what it was when the loop was skipped. */
INVARIANT(pointer_moves_after_its_use) {
    int marks[2] = {0, 0}, *mark = &marks[0];
    if (!is_list(FIRST))
        return false;
    for (struct node *node = FIRST; node; node = LEFT(node)) {
        *mark = 1;
        mark = &marks[1];
    }
    return marks[1];
}

/* A stack in a struct. In all but the first, its count is also reached by another way. */
struct pile {
    struct node *nodes[6];
    long count;
};

static bool is_empty(const struct pile *pile) {
    return pile->count == 0;
}

static bool push(struct pile *pile, struct node *node, int room) {
    if (!node || --room < pile->count)
        return false;
    pile->nodes[pile->count++] = node;
    return true;
}

static struct node *pop(struct pile *pile) {
    return pile->nodes[--pile->count];
}

#define PILED(before, at_key_0)                                                                    \
    if (!is_tree(FIRST, &(lh_set){0}))                                                             \
        return false;                                                                              \
    struct pile pile = {0};                                                                        \
    int count = 0, room = 6;                                                                       \
    before;                                                                                        \
    for (push(&pile, FIRST, room); !is_empty(&pile); count++) {                                    \
        struct node *node = pop(&pile);                                                            \
        count += push(&pile, RIGHT(node), room);                                                   \
        push(&pile, LEFT(node), room);                                                             \
        if (!KEY(node))                                                                            \
            at_key_0;                                                                              \
    }                                                                                              \
    return count == 1 + limit && room == 6 && FIRST && LEFT(FIRST)

INVARIANT(stack_in_a_struct) {
    PILED((void)0, count--);
}

INVARIANT(struct_is_reached_by_a_pointer) {
    PILED(struct pile *alias = limit ? &pile : &(struct pile){0}, alias->count = 0);
}

INVARIANT(count_is_reached_from_an_element) {
    PILED(int last = 5, __builtin_memset(&pile.nodes[last] + 1, 0, sizeof pile.count));
}

INVARIANT(count_is_written_in_part) {
    PILED((void)0, *(char *)&pile.count = 0);
}
