/* Invariants in many styles, for heap_solver_test. Each tempts the solver to reject too early. */
#include "heap.h"

static bool is_tree(struct node *node, lh_set *seen) {
    return !node ||
           (lh_set_add(seen, node) && is_tree(LEFT(node), seen) && is_tree(RIGHT(node), seen));
}

static int count(struct node *node) {
    return node ? 1 + count(LEFT(node)) + count(RIGHT(node)) : 0;
}

static bool is_ordered(struct node *node, struct node **previous) {
    if (!node)
        return true;
    if (!is_ordered(LEFT(node), previous) || (*previous && KEY(*previous) >= KEY(node)))
        return false;
    *previous = node;
    return is_ordered(RIGHT(node), previous);
}

INVARIANT(phases_with_an_out_parameter) {
    lh_set seen = {0};
    struct node *previous = NULL;
    return is_tree(FIRST, &seen) && count(FIRST) == SIZE && is_ordered(FIRST, &previous) &&
           SECOND == previous;
}

INVARIANT(two_trees_with_one_seen_set) {
    lh_set seen = {0};
    return is_tree(FIRST, &seen) && is_tree(SECOND, &seen) &&
           (int)lh_set_size(&seen) == SIZE + limit;
}

static int height(struct node *node, int room) {
    if (!node)
        return 0;
    if (room == 0)
        return -1;
    int left = height(LEFT(node), room - 1);
    if (left == -1)
        return -1;
    int right = height(RIGHT(node), room - 1);
    if (right < 0 || left - right > 1 || right - left > 1)
        return -1;
    int most = left > right ? left : right;
    return KEY(node) == most ? most + 1 : -1;
}

INVARIANT(error_codes) {
    return height(FIRST, 3) >= 0 && height(SECOND, 2) != -1;
}

/* A helper's failure is wanted here, and ignored there. */
INVARIANT(failure_is_no_rejection) {
    lh_set seen = {0};
    (void)height(SECOND, 2);
    return !is_tree(FIRST, &seen) && (height(FIRST, 3) == -1) == limit;
}

INVARIANT(own_seen_array) {
    struct node *queue[16];
    int tail = 0;
    if (FIRST)
        queue[tail++] = FIRST;
    for (int head = 0; head < tail; head++) {
        for (int side = 0; side < 2; side++) {
            struct node *child = side ? RIGHT(queue[head]) : LEFT(queue[head]);
            for (int i = 0; i < tail; i++)
                if (queue[i] == child)
                    return false;
            if (child)
                queue[tail++] = child;
        }
    }
    return tail == SIZE && (tail == 0 || SECOND == queue[tail - 1]);
}

INVARIANT(marks_in_the_nodes) {
    enum { MARK = 9 };
    int length = 0;
    for (struct node *node = FIRST; node; node = LEFT(node), length++) {
        if (KEY(node) == MARK)
            return false;
        KEY(node) = MARK;
    }
    return SECOND && KEY(SECOND) == MARK && length > limit;
}

INVARIANT(reverses_its_list) {
    struct node *reversed = NULL;
    for (struct node *node = FIRST, *next; node; node = next) {
        next = LEFT(node);
        LEFT(node) = reversed;
        reversed = node;
    }
    return reversed == SECOND && SECOND && LEFT(SECOND) == RIGHT(SECOND);
}

INVARIANT(accepts_early) {
    lh_set seen = {0};
    for (struct node *node = FIRST; node && lh_set_add(&seen, node); node = LEFT(node))
        if (RIGHT(node) == SECOND && KEY(node) == 2 && lh_set_size(&seen) > 1)
            return true;
    return false;
}

INVARIANT(flags_and_goto) {
    bool ok = true;
    int steps = 0;
    struct node *previous = NULL, *node = FIRST;
again:
    if (!node)
        goto done;
    ok &= RIGHT(node) == previous;
    if (KEY(node) == 2)
        ok = true;
    previous = node;
    node = LEFT(node);
    if (++steps < 5)
        goto again;
    ok = false;
done:
    return ok && SECOND == previous;
}

/* It rejects a cycle by never ending, and a short list by faulting. */
INVARIANT(no_seen_set) {
    struct node *node = LEFT(FIRST);
    while (LEFT(node))
        node = LEFT(node);
    return node == SECOND;
}

static bool is_finite(struct node *node) {
    return !node || (is_finite(LEFT(node)) && is_finite(RIGHT(node)));
}

INVARIANT(recursion_with_no_seen_set) {
    return is_finite(FIRST) && count(FIRST) == SIZE + 2 * limit;
}

INVARIANT(tortoise_and_hare) {
    struct node *slow = FIRST;
    for (struct node *fast = FIRST; fast && LEFT(fast);) {
        slow = LEFT(slow);
        fast = LEFT(LEFT(fast));
        if (slow == fast)
            return limit == 1 && slow == SECOND;
    }
    return slow != SECOND;
}

INVARIANT(only_inequalities) {
    return FIRST && LEFT(FIRST) && LEFT(FIRST) != FIRST && RIGHT(FIRST) && RIGHT(FIRST) != FIRST &&
           RIGHT(FIRST) != LEFT(FIRST) && SECOND != LEFT(FIRST) && SECOND != RIGHT(FIRST) &&
           SECOND != FIRST && (SECOND || limit < SIZE - 2);
}

static int tally;

static void add_keys(struct node *node, int room) {
    for (; node && room > 0; node = RIGHT(node), room--)
        tally += KEY(node);
}

INVARIANT(global_through_a_function_pointer) {
    void (*add)(struct node *, int) = add_keys;
    tally = limit;
    add(FIRST, 3);
    if (SECOND)
        add(LEFT(SECOND), 2);
    return tally == 2 * SIZE + 3;
}

INVARIANT(array_indexed_by_keys) {
    struct node *by_key[KEY_VALUES] = {0};
    for (struct node *node = FIRST; node; node = LEFT(node)) {
        if (by_key[KEY(node)])
            return false;
        by_key[KEY(node)] = node;
    }
    return by_key[limit] && by_key[limit + 1] == SECOND;
}

struct walk {
    struct node *last;
    int length;
};

static struct walk walk_from(struct node *node) {
    struct walk walk = {0};
    for (; node && walk.length < 4; node = RIGHT(node))
        walk = (struct walk){node, walk.length + 1};
    return walk;
}

INVARIANT(structs_by_value_and_a_switch) {
    struct walk walks[2] = {walk_from(FIRST), walk_from(SECOND)};
    switch (walks[0].length) {
    case 1:
        walks[0] = walks[1];
        /* Falls through. */
    case 3:
        return walks[0].last == walks[1].last && walks[1].length == SIZE;
    default:
        return false;
    }
}

INVARIANT(worklist_on_the_heap) {
    struct node **slots = NEW_SLOTS(2);
    struct node **alias = limit ? slots : slots + 1;
    if (FIRST && LEFT(FIRST))
        *alias = LEFT(FIRST);
    bool ok = slots[0] && slots[0] == SECOND;
    FREE_SLOTS(slots);
    return ok;
}

INVARIANT(array_filled_in_a_loop) {
    struct node *met[3] = {0};
    int length = 0;
    for (struct node *node = FIRST; node && length < 3; node = LEFT(node))
        met[length++] = node;
    return met[1] && met[2] != met[0];
}

static bool is_leaf(struct node *node) {
    if (node && LEFT(node))
        return false;
    return true;
}

INVARIANT(helper_that_only_its_first_caller_needs) {
    if (!is_leaf(FIRST))
        return false;
    return is_leaf(SECOND) || SIZE < 2;
}

static void add_one(int *sum) {
    ++*sum;
}

static void visit(struct node *node, void (*action)(int *), int *sum) {
    if (!node)
        return;
    action(sum);
    visit(LEFT(node), action, sum);
    visit(RIGHT(node), action, sum);
}

INVARIANT(a_callback_that_writes) {
    lh_set seen = {0};
    int sum = 0;
    if (!is_tree(FIRST, &seen))
        return false;
    visit(FIRST, add_one, &sum);
    return sum == 2 + limit;
}

INVARIANT(a_count_as_an_index) {
    lh_set seen = {0};
    int is_size[8] = {0};
    if (!FIRST || !is_tree(FIRST, &seen))
        return false;
    is_size[count(FIRST)] = 1;
    return is_size[1] || is_size[2];
}

static bool has_layers(struct node *node) {
    if (KEY(node) == KEY_VALUES - 1)
        return true;
    if (!RIGHT(node) || KEY(RIGHT(node)) != KEY(node) + 1)
        return false;
    if (!LEFT(node) || KEY(LEFT(node)) != KEY(node) + 1)
        return false;
    return has_layers(RIGHT(node)) && has_layers(LEFT(node));
}

/* The pool is too small for a tree, so some aliases are needed and others are out. */
INVARIANT(children_are_read_before_their_visit) {
    return FIRST && KEY(FIRST) == 0 && has_layers(FIRST);
}

static void measure(struct node *node, int *longest, int *shortest) {
    int long_left, long_right, short_left, short_right;
    *longest = *shortest = 0;
    if (!node)
        return;
    measure(LEFT(node), &long_left, &short_left);
    measure(RIGHT(node), &long_right, &short_right);
    *longest = 1 + (long_left > long_right ? long_left : long_right);
    *shortest = 1 + (short_left < short_right ? short_left : short_right);
}

INVARIANT(heights_behind_pointers) {
    lh_set seen = {0};
    int longest, shortest;
    if (!is_tree(FIRST, &seen))
        return false;
    measure(FIRST, &longest, &shortest);
    return longest == 2 + limit && shortest == 1;
}

/* As in a binomial tree: a loop of recursions, along the children. */
static bool has_degree(struct node *node, int degree) {
    if (!node)
        return false;
    struct node *child = LEFT(node);
    for (int below = degree; below > 0; below--) {
        if (!has_degree(child, 0))
            return false;
        child = RIGHT(child);
    }
    return !degree || !child;
}

INVARIANT(loop_of_recursions) {
    lh_set seen = {0};
    return is_tree(FIRST, &seen) && has_degree(FIRST, 3 - limit) && KEY(FIRST) == SIZE;
}

/* The parent that a back link must name is in memory. */
INVARIANT(back_links_from_a_task) {
    struct {
        struct node *node, *parent;
    } task = {FIRST, NULL};
    if (!SECOND || RIGHT(SECOND) != SECOND)
        return false;
    for (int steps = 0; steps < 2; steps++) {
        struct node *node = task.node;
        task.parent = SECOND;
        if (!node || RIGHT(node) != task.parent)
            return false;
        task.node = LEFT(node);
    }
    return true;
}

/* One test of the pointer tells apart two ways to the same return. */
static int flaws(struct node *node, lh_set *seen) {
    if (!node || !lh_set_add(seen, node))
        return !!node;
    return flaws(LEFT(node), seen) | flaws(RIGHT(node), seen);
}

INVARIANT(pointer_tested_twice) {
    lh_set seen = {0};
    struct node *first = FIRST;
    int count = 0;
    if (first)
        count = KEY(first);
    return !flaws(SECOND, &seen) & (!first | (count == 1));
}

/* Near misses of a floor: each accepts a tree with a key of 0. */
static bool chain_passes(struct node *node) {
    if (!node)
        return true;
    if (!chain_passes(LEFT(node)) && KEY(node))
        return false;
    return RIGHT(node) != node && KEY(node) == (LEFT(node) ? KEY(LEFT(node)) : 1);
}

static bool raises_keys(struct node *node) {
    if (!node)
        return true;
    if (!raises_keys(LEFT(node)) || (RIGHT(node) && RIGHT(node) != node))
        return false;
    KEY(node)++;
    return KEY(node) == (LEFT(node) ? KEY(LEFT(node)) + 1 : 1);
}

static bool is_list(struct node *node) {
    lh_set seen = {0};
    for (; node; node = LEFT(node))
        if (!lh_set_add(&seen, node))
            return false;
    return true;
}

INVARIANT(written_key_has_no_floor) {
    return FIRST && is_list(FIRST) && raises_keys(FIRST);
}

INVARIANT(failed_call_has_no_floor) {
    return FIRST && is_list(FIRST) && chain_passes(FIRST);
}

static bool is_chain(struct node *node) {
    return !node || (RIGHT(node) != node && is_chain(LEFT(node)) &&
                     KEY(node) == (LEFT(node) ? KEY(LEFT(node)) + 1 : 1));
}

INVARIANT(floor_for_one_caller_only) {
    return is_list(FIRST) && is_list(SECOND) && is_chain(FIRST) && !is_chain(SECOND) &&
           !KEY(SECOND);
}

/* A child is read long before its visit, and a look cannot get there past its open sibling. */
INVARIANT(children_read_before_they_are_pushed) {
    struct node *stack[8];
    lh_set seen = {0};
    int count = 0;
    if (FIRST)
        stack[count++] = FIRST;
    while (count) {
        struct node *node = stack[--count];
        if (!lh_set_add(&seen, node) || (LEFT(node) && KEY(LEFT(node)) < KEY(node)))
            return false;
        if (RIGHT(node))
            stack[count++] = RIGHT(node);
        if (LEFT(node))
            stack[count++] = LEFT(node);
    }
    return (int)lh_set_size(&seen) >= SIZE + limit;
}
