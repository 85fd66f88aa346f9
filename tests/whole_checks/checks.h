/* What a file of random checks includes, to run both in lazyheap and natively under run_checks.c.
 * Each check defines NUMBER, which makes the names below its own. */
#include <assert.h>
#include <ctype.h>
#include <lazyheap.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define JOINED(name, number) name##number
#define EXPANDED(name, number) JOINED(name, number)
#define OWN(name) EXPANDED(name, NUMBER)

#define node OWN(node_)
#define list OWN(list_)
#define color OWN(color_)
#define RED OWN(RED_)
#define BLUE OWN(BLUE_)
#define LOW OWN(LOW_)
#define nil OWN(nil_)
#define stash OWN(stash_)
#define live OWN(live_)
#define first OWN(first_)
#define after OWN(after_)
#define link_to OWN(link_to_)
#define has OWN(has_)
#define is_fine OWN(is_fine_)
#define repOK OWN(repOK_)
#define init OWN(init_)
#define make OWN(make_)
#define push OWN(push_)
#define detach OWN(detach_)
#define release OWN(release_)
#define operate OWN(operate_)
#define check OWN(check_)
#define run OWN(run_)

#define TOMBSTONE ((struct node *)-1)

struct pair {
    char letter;
    int number;
};

struct vector {
    int length, items[];
};

static struct pair swapped(struct pair pair) {
    return (struct pair){(char)pair.number, pair.letter};
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static int *address_of_local(int value) {
    int local = value, *address = &local;
    return address;
}

#ifdef __LAZYHEAP__
#define EXIT(...) exit(0)
#define TICK() (void)0
#define KEEP_IF_INPUT(pointer) (void)0
#define EXPECT_SET(value) (void)0
#else
#include "run_checks.h"

/* At exit, the live frames are roots. */
#define EXIT(...)                                                                                  \
    do {                                                                                           \
        keep(p);                                                                                   \
        keep(q);                                                                                   \
        return __VA_ARGS__;                                                                        \
    } while (0)
#define TICK() count_step()
#define KEEP_IF_INPUT(pointer) keep_if_input(pointer)
#define EXPECT_SET(value) expect_set(value)
#endif

/* The only use of a number that may be unset. */
static int is_one(int value) {
    EXPECT_SET(value);
    if (value == 1)
        return 1;
    return 0;
}
