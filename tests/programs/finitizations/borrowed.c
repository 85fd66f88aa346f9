// clang-format off
// RUN: check %s --scope 3 --entry unlinks_all --fin %S/borrowed.fin
// OUTPUT: borrowed task
// RUN: check %s --scope 2 --entry frees_task --fin %S/borrowed.fin --json
// STATUS: 1
// JSON: failures[0].kind = invalid-free
// RUN: check %s --scope 2 --entry loses_result --fin %S/borrowed.fin --json
// STATUS: 1
// JSON: failures[0].kind = leak
// RUN: check %s --scope 2 --entry drops_name --fin %S/borrowed.fin
// RUN: check %s --scope 2 --entry frees_name --fin %S/borrowed.fin --json
// STATUS: 1
// JSON: failures[0].kind = invalid-free
// RUN: check %s --scope 2 --entry drops_copy --fin %S/borrowed.fin --json
// STATUS: 1
// JSON: failures[0].kind = leak
// clang-format on
#include <lazyheap.h>
#include <stdlib.h>

struct result {
    int code;
};
struct task {
    struct task *next;
    struct result *result; /* The task's own, so its caller keeps that too. */
};
struct pile {
    struct task *top;
};

void unlinks_all(struct pile *pile, LH_FRESH struct task *refused) {
    refused = NULL;
    if (pile->top && pile->top->result)
        pile->top->result->code = 0;
    pile->top = NULL;
}

void frees_task(struct pile *pile) {
    free(pile->top);
}

void loses_result(struct pile *pile) {
    if (pile->top)
        pile->top->result = NULL;
}

struct entry {
    const char *name;
    char *copy;
};

void drops_name(struct entry *entry) {
    entry->name = NULL;
}

void frees_name(struct entry *entry) {
    free((char *)entry->name);
}

void drops_copy(struct entry *entry) {
    entry->copy = NULL;
}
