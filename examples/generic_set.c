/* A sorted set of `void *` that is ordered by a comparator, here used with two orders of records.
 */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

struct cell {
    void *data;
    struct cell *next;
};

struct set {
    struct cell *first;
    int (*compare)(const void *, const void *);
};

/* The link to the first cell that is not below `data`. */
static struct cell **find(struct set *set, const void *data) {
    struct cell **link = &set->first;
    while (*link && set->compare((*link)->data, data) < 0)
        link = &(*link)->next;
    return link;
}

static bool set_has(struct set *set, const void *data) {
    const struct cell *cell = *find(set, data);
    return cell && set->compare(cell->data, data) == 0;
}

static void set_add(struct set *set, void *data) {
    if (set_has(set, data))
        return;
    struct cell **link = find(set, data), *cell = malloc(sizeof *cell);
    if (!cell)
        abort();
    *cell = (struct cell){data, *link};
    *link = cell;
}

/* Returns the element that was equal to `data`, or NULL. */
static void *set_take(struct set *set, const void *data) {
    if (!set_has(set, data))
        return NULL;
    struct cell **link = find(set, data), *cell = *link;
    void *taken = cell->data;
    *link = cell->next;
    free(cell);
    return taken;
}

struct record {
    int id;
};

int ascending(const void *a, const void *b) {
    int x = ((const struct record *)a)->id, y = ((const struct record *)b)->id;
    return x < y ? -1 : x > y;
}

int descending(const void *a, const void *b) {
    return ascending(b, a);
}

bool repOK(const struct set *set) {
    for (const struct cell *cell = set->first; cell && cell->next; cell = cell->next)
        if (set->compare(cell->data, cell->next->data) >= 0)
            return false;
    return true;
}

void check_add(struct set *set, LH_FRESH struct record *record) {
    set_add(set, record);
    assert(repOK(set) && set_has(set, record));
}

void check_take(struct set *set, LH_FRESH struct record *record) {
    free(set_take(set, record));
    assert(repOK(set) && !set_has(set, record));
}
