/* What an invariant of heap_solver_test includes, to run both in lazyheap and natively under the
 * plain solver. Each finitization leaves some of these fields unset or null. */
#include <lazyheap.h>

enum { KEY_VALUES = 3 };

struct node {
    struct node *left, *right;
    int key;
    uintptr_t tagged; /* A node, with a tag in the lowest bit. */
    struct item *item;
    bool *numbers; /* As many as `key`, or up to two. */
};

struct item {
    struct item *next;
    int kind;
    union {
        int number;        /* Of kind 0. */
        struct node *node; /* Of kind 1. */
    } as;
};

struct root {
    struct node *first, *second, *buckets[2];
    int size;
    struct item *items;
    struct node **array; /* As many as `size`. */
};

#ifdef __LAZYHEAP__
#include <assert.h>

#define AT(type, place) (place)
#define NEW_SLOTS(count) __builtin_calloc(count, sizeof(struct node *))
#define FREE_SLOTS(slots) __builtin_free(slots)
#else
/* Natively, the plain solver sees each access to the input before it happens. */
static void *(*watch)(void *place);

#define AT(type, place) (*(type *)watch(&(place)))
#define assert(condition) ((condition) ? NULL : watch(NULL))

/* The plain solver can end a run at any access, which would lose a block. */
#define NEW_SLOTS(count) ((struct node *[count]){0})
#define FREE_SLOTS(slots)

void start_native_run(void *(*watcher)(void *place)) {
    watch = watcher;
    lh_replay(0, NULL, 0);
}
#endif

#define LEFT(of) AT(struct node *, (of)->left)
#define RIGHT(of) AT(struct node *, (of)->right)
#define KEY(of) AT(int, (of)->key)
#define TAG(of) ((int)(AT(uintptr_t, (of)->tagged) & 1))
#define UNTAGGED(of) ((struct node *)(AT(uintptr_t, (of)->tagged) & ~(uintptr_t)1))
#define ITEM(of) AT(struct item *, (of)->item)
#define NUMBER(of, index) AT(bool, AT(bool *, (of)->numbers)[index])

#define NEXT(of) AT(struct item *, (of)->next)
#define KIND(of) AT(int, (of)->kind)
#define AS_NUMBER(of) AT(int, (of)->as.number)
#define AS_NODE(of) AT(struct node *, (of)->as.node)

#define FIRST AT(struct node *, root->first)
#define SECOND AT(struct node *, root->second)
#define BUCKET(index) AT(struct node *, root->buckets[index])
#define SIZE AT(int, root->size)
#define ITEMS AT(struct item *, root->items)
#define ELEMENT(index) AT(struct node *, AT(struct node **, root->array)[index])

#define INVARIANT(name) bool invariant_##name(struct root *root, int limit, struct node *other)
