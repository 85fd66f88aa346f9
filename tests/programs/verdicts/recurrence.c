// Runs that look periodic for a long time must not be taken for endless, and endless ones must be.
// RUN: check %s --scope 2 --keep-going --ignore overflow --ignore leak --json
// STATUS: 0
// JSON: entries.length = 12
// RUN: check %s --scope 2 --keep-going --ignore overflow --ignore leak -DENDLESS --json
// STATUS: 1
// JSON: failures.length = 10
// ABSENT: "incomplete"
// ABSENT: "holds"
// ABSENT: "assertion"
#include <lazyheap.h>
#include <stdlib.h>

enum { LONG = 30000 };

struct node {
    struct node *next;
    int visits;
};

#ifndef ENDLESS

/* The byte that is tested changes once in 65,536 rounds. */
void check_high_byte(void) {
    union {
        unsigned whole;
        unsigned char bytes[4];
    } count = {0};
    while (count.bytes[2] == 0)
        count.whole++;
}

void check_carry_by_hand(void) {
    unsigned char digits[3] = {0};
    while (digits[2] == 0) {
        unsigned sum = digits[0] + 1U;
        digits[0] = (unsigned char)sum;
        sum = digits[1] + (sum >> 8);
        digits[1] = (unsigned char)sum;
        digits[2] = (unsigned char)(sum >> 8);
    }
}

/* A change takes many rounds to reach the test. */
void check_delay_line(void) {
    int count = 0, a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0;
    while (!g) {
        g = f, f = e, e = d, d = c, c = b, b = a;
        a = ++count / LONG;
    }
}

static bool ticks(void) {
    static int count;
    return ++count < LONG;
}

void check_state_in_a_callee(void) {
    while (ticks()) {
    }
}

void check_state_on_the_heap(void) {
    struct node *node = calloc(1, sizeof *node);
    node->next = node;
    while (node->visits++ < LONG)
        node = node->next;
}

void check_state_in_a_set(void) {
    static char places[4000];
    lh_set seen = {0};
    for (size_t i = 0; lh_set_size(&seen) < sizeof places; i++)
        lh_set_add(&seen, places + i / 2);
}

void check_state_in_a_copy(void) {
    struct {
        int count, padding[6];
    } now = {0}, next = {0};
    while (now.count < LONG) {
        next.count = now.count + 1;
        now = next;
    }
}

void check_moving_write(void) {
    static char flags[LONG];
    for (int i = 0; !flags[LONG - 1]; i++)
        flags[i] = 1;
}

void check_inner_loop_restarts(void) {
    for (int outer = 0; outer < 300; outer++)
        for (int inner = 0; inner < 100; inner++) {
        }
}

static int descend(const int *above) {
    int depth = *above + 1;
    return depth < 3000 ? descend(&depth) : depth;
}

void check_state_in_the_callers_frame(void) {
    descend(&(int){0});
}

static void nothing(void) {}

/* The same call recurs, each time from one frame higher. */
static void unwind(int depth) {
    if (depth > 0)
        unwind(depth - 1);
    for (int i = 0; i < 8; i++)
        nothing();
}

void check_unwinding(void) {
    unwind(3000);
}

void check_floating_count(void) {
    for (double sum = 0; sum < LONG; sum += 1) {
    }
}

#else

void check_empty_loop(void) {
    for (;;) {
    }
}

void check_idle_counter(void) {
    for (long laps = 0, stuck = 1; stuck; laps++) {
    }
}

void check_long_period(void) {
    for (int phase = 0; phase != 100; phase = (phase + 1) % 97) {
    }
}

void check_late_start(void) {
    int count = 0;
    while (count <= LONG)
        count += count < LONG;
}

void check_cycle(struct node *node) {
    while (node)
        node = node->next;
}

void check_cycle_with_writes(struct node *node) {
    for (; node; node = node->next)
        node->visits++;
}

static int length(const struct node *node, int so_far) {
    return node ? length(node->next, so_far + 1) : so_far;
}

void check_recursion(const struct node *node) {
    length(node, 0);
}

void check_symbolic_guard(int key) {
    while (key == 7) {
    }
}

void check_swapping(int a, int b) {
    while (a != b) {
        int old = a;
        a = b;
        b = old;
    }
}

void check_adding_a_seen_pointer(struct node *node) {
    lh_set seen = {0};
    while (lh_set_size(&seen) < 2)
        lh_set_add(&seen, node);
}

#endif
