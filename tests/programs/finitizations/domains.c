// Each check_ entry says that a domain gives no more than it should, and each other entry that it
// reaches a far corner.
// clang-format off
// RUN: check %s --fin %S/domains.fin --scope 2
// RUN: check %s --fin %S/domains.fin --scope 2 --entry vector_corner --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --fin %S/domains.fin --scope 2 --entry vector_overrun --json
// STATUS: 1
// JSON: failures[0].kind = out-of-bounds
// RUN: check %s --fin %S/domains.fin --scope 2 --entry packet_corner --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --fin %S/domains.fin --scope 2 --entry person_corner --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --fin %S/domains.fin --scope 2 --entry value_corner --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --fin %S/domains.fin --scope 2 --entry global_corner --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --fin %S/domains.fin --scope 0 --entry check_index
// STATUS: 2
// RUN: check %s --fin %S/domains.fin --entry check_index --scope 3
// OUTPUT: check_index.i in 1 .. 2
// clang-format on
#include <assert.h>
#include <lazyheap.h>
#include <string.h>

#define MOST 3

struct vector {
    size_t capacity;
    int *items;
};

void check_vector(struct vector *vector) {
    assert(vector->capacity <= 2 && !vector->items == !vector->capacity);
    for (size_t i = 0; i < vector->capacity; i++)
        assert(vector->items[i] >= -1 && vector->items[i] <= 2);
}

void vector_corner(struct vector *vector) {
    assert(vector->capacity < 2 || vector->items[0] != -1 || vector->items[1] != 2);
}

int vector_overrun(struct vector *vector) {
    return vector->items ? vector->items[vector->capacity] : 0;
}

struct packet {
    unsigned version : 3, length : 5;
    int words[];
};

void check_packet(struct packet *packet) {
    assert(packet->version == 4 || packet->version == 6);
    for (int i = 0; i < packet->length; i++)
        packet->words[i] = i;
}

void packet_corner(struct packet *packet) {
    assert(packet->version != 6 || packet->length != 2 || packet->words[1] != 99);
}

struct person {
    char initials[MOST];
    char *name;
    void *cookie;
};

void check_person(struct person *person) {
    assert(strlen(person->initials) < MOST && (!person->name || strlen(person->name) <= MOST));
    assert(person->cookie != person);
}

void person_corner(struct person *person) {
    assert(!person->name || strcmp(person->name, "bab") || strcmp(person->initials, "JQ") ||
           !person->cookie);
}

struct value {
    enum { NUMBER, PAIR, NIL } kind;
    union {
        int number;
        struct {
            struct value *head, *tail;
        } pair;
    };
};

void check_value(struct value *value) {
    if (value && value->kind == PAIR)
        assert(value->pair.head->kind != NUMBER || value->pair.head->number == 7);
}

void value_corner(struct value *value) {
    assert(!value || value->kind != PAIR || value->pair.head->kind != NIL);
}

static struct {
    int top;
    int slots[2];
} stack;

void check_global(void) {
    assert(stack.top >= 0 && stack.top <= 2);
}

void global_corner(void) {
    assert(stack.top != 2 || stack.slots[1] != 5);
}

void check_index(int i) {
    assert(i >= 1 && i < lh_scope());
}
