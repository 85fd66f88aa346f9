/* Entries that take structs by value, in each way that x86-64 passes them. */
#include "list.h"

struct small {
    unsigned char low;
    short high;
};

struct mixed {
    struct node *node;
    int count;
    float weight;
};

struct large {
    long words[4];
};

void check_one_register(int before, struct small small, int after) {
    assert(before != 1 || small.low != 2 || small.high != -3 || after != 4); // fails: assertion 0
}

void check_two_registers(struct mixed mixed) {
    assert(!mixed.node || mixed.count != 5 || mixed.weight < 1); // fails: assertion 1
}

void check_in_memory(struct large large, struct small small) {
    assert(large.words[3] != 7 || small.low != 1); // fails: assertion 0
}

void check_invariant_applies(struct list list) {
    assert(repOK(&list));
}

void check_only_the_copy_is_a_root(struct list list) {
    list.head = NULL;
} // fails: leak 1
