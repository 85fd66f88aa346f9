/* What every random library has, and a native search of its sequences that tries each value of each
 * argument. It prints the kinds of failure that the shortest failing sequences have, and their
 * length; or "holds". */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

struct node {
    int key;
    struct node *next;
};

struct store {
    struct node *head;
    int kept[2];
    bool has[2];
};

static int mode;

#ifdef __LAZYHEAP__
#define REQUIRE(condition) lh_assume(condition)
#define FAIL() assert(!"the planted fault")
#define NEW() malloc(sizeof(struct node))
#define DELETE(node) free(node)
#else
static struct node pool[32];
static int made, live;
static bool is_dropped, has_failed;
#define REQUIRE(condition)                                                                         \
    if (!(condition))                                                                              \
    return (void)(is_dropped = true)
#define FAIL() return (void)(has_failed = true)
#define NEW() (live++, &pool[made++])
#define DELETE(node) live--
#endif

static int length(const struct store *s) {
    int count = 0;
    for (const struct node *n = s->head; n; n = n->next)
        count++;
    return count;
}

static void insert_at(struct node **link, int key) {
    struct node *n = NEW();
    *n = (struct node){key, *link};
    *link = n;
}

static void remove_at(struct node **link) {
    struct node *n = *link;
    if (n) {
        *link = n->next;
        DELETE(n);
    }
}

static struct node **first_not_below(struct store *s, int key) {
    struct node **link = &s->head;
    while (*link && (*link)->key < key)
        link = &(*link)->next;
    return link;
}

static struct node **first_equal(struct store *s, int key) {
    struct node **link = &s->head;
    while (*link && (*link)->key != key)
        link = &(*link)->next;
    return link;
}

static int compare(int a, int b) {
    return (a > b) - (a < b);
}

LH_INIT void start(struct store *s) {
    *s = (struct store){0};
    mode = 0;
}

LH_STEP void first(struct store *s, int x);
LH_STEP void second(struct store *s, int x);
LH_STEP void third(struct store *s, LH_MEMBER struct node *m);
LH_DONE void finish(struct store *s);
bool repOK(struct store *s);

#ifndef __LAZYHEAP__
#include <stdio.h>
#include <string.h>

static struct store store;
static int shortest = STEPS + 1;
static bool leaks, asserts;

static void note_failure(int steps, bool is_leak) {
    if (steps < shortest)
        leaks = asserts = false;
    shortest = steps;
    *(is_leak ? &leaks : &asserts) = true;
}

/* Makes the call with that number, judges it, and goes on. Everything is then put back. */
static void search(int steps, int call, struct node *member) {
    struct store old_store = store;
    struct node old_pool[32];
    memcpy(old_pool, pool, sizeof pool);
    int old_made = made, old_live = live, old_mode = mode;
    is_dropped = has_failed = false;
    if (member)
        third(&store, member);
    else if (call >= 0)
        (call % 2 ? first : second)(&store, call / 2);
    else if (call == -2)
        finish(&store);
    if (is_dropped) {
    } else if (has_failed || (call == -2 ? live != 0 : live != length(&store)) ||
               (call != -2 && !repOK(&store))) {
        note_failure(steps, !has_failed && live != (call == -2 ? 0 : length(&store)));
    } else if (call != -2) {
        search(steps, -2, NULL);
        for (int next = 0; next < 2 * VALUES && live <= SCOPE; next++)
            if (steps < shortest && steps < STEPS)
                search(steps + 1, next, NULL);
        for (struct node *n = store.head; n && live <= SCOPE; n = n->next)
            if (steps < shortest && steps < STEPS)
                search(steps + 1, 0, n);
    }
    store = old_store;
    memcpy(pool, old_pool, sizeof pool);
    made = old_made, live = old_live, mode = old_mode;
}

int main(void) {
    start(&store);
    search(0, -1, NULL);
    if (asserts)
        printf("assertion %d\n", shortest);
    if (leaks)
        printf("leak %d\n", shortest);
    return !asserts && !leaks && puts("holds") < 0;
}
#endif
