/* What a checked program can ask of lazyheap. Compiled natively it needs no library: the symbolic
 * values are then the ones given to lh_replay, which is how reproducers and generated tests run. */
#ifndef LAZYHEAP_H
#define LAZYHEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A set of pointers. It starts as {0} and needs no freeing. */
typedef struct {
    uint64_t identity, size;
} lh_set;

static __inline__ size_t lh_set_size(const lh_set *set) {
    return (size_t)set->size;
}

/* A macro, so that a program can still have a type or a variable of this name. */
#define interval(place, low, high, step) lh_interval(place, low, high, step)

/* A reproducer defines both, so that it compiles the very code that was checked. */
#if defined(__LAZYHEAP__) && !defined(LH_NATIVE)

#define LH_MEMBER __attribute__((annotate("lh_member"))) /* Reachable from the other inputs. */
#define LH_FRESH __attribute__((annotate("lh_fresh")))   /* A new object, with unset pointers. */
#define LH_ALIAS __attribute__((annotate("lh_alias")))   /* May share with earlier parameters. */
#define LH_OLD __attribute__((annotate("lh_old")))       /* The parameter before, as it was. */

/* On definitions, for `explore`: a constructor, an operation and a destructor. */
#define LH_INIT __attribute__((used, annotate("lh_init")))
#define LH_STEP __attribute__((used, annotate("lh_step")))
#define LH_DONE __attribute__((used, annotate("lh_done")))

void lh_assume(bool condition);
int lh_int(const char *name);
void lh_symbolic(void *bytes, size_t size, const char *name);
int lh_choose(int low, int high);
int lh_scope(void);
bool lh_set_add(lh_set *set, const void *pointer);
void lh_cost(long cost);
void lh_interval(uint64_t *place, uint64_t low, uint64_t high, uint64_t step);

#else

#define LH_MEMBER
#define LH_FRESH
#define LH_ALIAS
#define LH_OLD
#define LH_INIT
#define LH_STEP
#define LH_DONE

/* The pointer is kept inverted, or a leak checker would take it for a reference. */
struct lh_set_entry {
    uint64_t identity, inverted;
};

struct lh_native_state {
    int scope;
    const uint64_t *draws;
    size_t draws_left;
    long cost;
    uint64_t set_count;
    struct lh_set_entry *entries; /* Of all sets, in one open-addressed table. */
    size_t entry_count, capacity;
};

extern struct lh_native_state lh_native;
__attribute__((weak)) struct lh_native_state lh_native; /* Weak: all files share one. */

/* Starts a run, whose symbolic values are `draws` in order. Earlier sets must not be used again. */
static __inline__ void lh_replay(int scope, const uint64_t *draws, size_t count) {
    __builtin_free(lh_native.entries);
    __builtin_memset(&lh_native, 0, sizeof lh_native);
    lh_native.scope = scope;
    lh_native.draws = draws;
    lh_native.draws_left = count;
}

/* The next value of the run, or `otherwise` if none is left. */
static __inline__ uint64_t lh_draw(uint64_t otherwise) {
    if (lh_native.draws_left == 0)
        return otherwise;
    lh_native.draws_left--;
    return *lh_native.draws++;
}

/* Named so, it cannot clash with whatever the program declares. */
__attribute__((noreturn)) void lh_exit(int status) __asm__("exit");

static __inline__ void lh_assume(bool condition) {
    if (!condition) {
        __builtin_printf("lazyheap: an assumption is false, so this run ends here\n");
        lh_exit(0);
    }
}

static __inline__ int lh_int(const char *name) {
    (void)name;
    return (int)lh_draw(0);
}

static __inline__ void lh_symbolic(void *bytes, size_t size, const char *name) {
    size_t step = size == 2 || size == 4 || size == 8 ? size : 1, at;
    (void)name;
    for (at = 0; at < size; at += step) {
        uint64_t value = lh_draw(0);
        __builtin_memcpy((char *)bytes + at, &value, step);
    }
}

static __inline__ int lh_choose(int low, int high) {
    lh_assume(low <= high);
    return (int)lh_draw((uint64_t)low);
}

static __inline__ int lh_scope(void) {
    return lh_native.scope;
}

static __inline__ void lh_cost(long cost) {
    lh_native.cost += cost;
}

static __inline__ void lh_interval(uint64_t *place, uint64_t low, uint64_t high, uint64_t step) {
    (void)high;
    (void)step;
    *place = lh_draw(low);
}

/* Where the entry is, or the empty slot where it belongs. */
static __inline__ struct lh_set_entry *lh_set_slot(struct lh_set_entry entry) {
    uint64_t at = (entry.inverted * 31 + entry.identity) * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    for (;; at++) {
        struct lh_set_entry *slot = &lh_native.entries[at & (lh_native.capacity - 1)];
        if (!slot->identity ||
            (slot->identity == entry.identity && slot->inverted == entry.inverted))
            return slot;
    }
}

static __inline__ void lh_set_grow(void) {
    struct lh_set_entry *old = lh_native.entries;
    size_t count = lh_native.capacity;
    lh_native.capacity = count ? 2 * count : 64;
    lh_native.entries = (struct lh_set_entry *)__builtin_calloc(lh_native.capacity, sizeof *old);
    if (!lh_native.entries)
        __builtin_abort();
    while (count--)
        if (old[count].identity)
            *lh_set_slot(old[count]) = old[count];
    __builtin_free(old);
}

static __inline__ bool lh_set_add(lh_set *set, const void *pointer) {
    struct lh_set_entry entry, *slot;
    if (!set->identity)
        set->identity = ++lh_native.set_count;
    if (2 * lh_native.entry_count >= lh_native.capacity)
        lh_set_grow();
    entry.identity = set->identity;
    entry.inverted = ~(uint64_t)(uintptr_t)pointer;
    slot = lh_set_slot(entry);
    if (slot->identity)
        return false;
    *slot = entry;
    lh_native.entry_count++;
    set->size++;
    return true;
}

#endif
#endif
