// RUN: check %s --scope 2
// STATUS: 1
// OUTPUT: heap_text.c:58:5: error:
// OUTPUT: in change at
// OUTPUT: called from check_change at
// OUTPUT: check_change(table = table)
// OUTPUT: buckets[1..7] = null
// OUTPUT: state = BUSY (was IDLE)
// OUTPUT: letter = 'a' (was 0), mode = 5,
// OUTPUT: buckets[0] = new_entry1 (was entry1)
// OUTPUT: * entry1      freed
// OUTPUT: next = new_entry1 + 1
// OUTPUT: value = unset
// OUTPUT: cursor = &new_entry1.next (was null)
// OUTPUT: [0..98] = 0, [99] = -3
// OUTPUT: title = "busy"
// OUTPUT: hook = check_change
// OUTPUT: drawn: amount = -3
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

struct entry {
    int value;
    struct entry *next;
};

struct table {
    enum { IDLE, BUSY } state;
    char letter;
    unsigned mode : 3;
    struct entry *buckets[8];
};

struct {
    struct entry **cursor;
    int *numbers;
    const char *title;
    void (*hook)(struct table *);
} last;

void check_change(struct table *table);

static void change(struct table *table, int amount) {
    struct entry *entry = malloc(sizeof *entry);
    entry->next = (struct entry *)((uintptr_t)entry | 1);
    free(table->buckets[0]);
    table->buckets[0] = entry;
    table->state = BUSY;
    table->letter = 'a';

    last.cursor = &entry->next;
    last.numbers = calloc(100, sizeof(int));
    last.numbers[99] = amount;
    last.title = "busy";
    last.hook = check_change;

    assert(amount != -3);
}

void check_change(struct table *table) {
    lh_assume(table->buckets[0] && table->state == IDLE && table->mode == 5);
    change(table, lh_int("amount"));
    exit(0);
}
