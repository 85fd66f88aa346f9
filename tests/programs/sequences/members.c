/* Members that the library allocated, behind a cell, an array and a `void *`. */
// RUN: explore %s --json
// STATUS: 1
// JSON: failures[0].kind = use-after-free
// JSON: failures[0].steps = 3
// JSON: failures[0].sequence[0].call = table_new("", &table);
//
// RUN: explore %s --fail-allocations --steps 2
// OUTPUT: table_new starts nothing if one of its allocations fails
#include <lazyheap.h>
#include <stdlib.h>

struct item {
    int uses;
    void *next;
};

struct table {
    struct item **chains;
};

LH_INIT int table_new(const char *name, struct table **out) {
    struct table *table = malloc(sizeof *table);
    if (!table || !(table->chains = calloc(2, sizeof *table->chains))) {
        free(table);
        return -1;
    }
    *out = table;
    return 0;
}

LH_STEP void add(struct table *table) {
    struct item *item = malloc(sizeof *item);
    if (!item)
        return;
    *item = (struct item){0, table->chains[1]};
    table->chains[1] = item;
}

LH_STEP void use(LH_MEMBER struct item *item, struct table *table) {
    if (item != table->chains[1])
        free(item);
    item->uses = 1;
}
