/* An LH_ALIAS parameter can point inside the arguments before it. */
// clang-format off
// RUN: check %s --scope 2 --entry member --fin %S/aliases.fin --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry element --fin %S/aliases.fin --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry member_of_node --fin %S/aliases.fin --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry tail --fin %S/aliases.fin --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry tail_of_buffer --fin %S/aliases.fin --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry tail_in_node --fin %S/aliases.fin --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry window --fin %S/aliases.fin --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry copy_within --fin %S/aliases.fin --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry tails_end --fin %S/aliases.fin
// RUN: check %s --scope 2 --entry names_stay_apart --fin %S/aliases.fin
// RUN: check %s --scope 2 --entry not_into_later --fin %S/aliases.fin
// clang-format on
#include <assert.h>
#include <lazyheap.h>
#include <string.h>

struct record {
    int count;
    short cells[3];
    char buffer[4];
};

struct person {
    long age;
    char *name;
    struct person *next;
};

void member(struct record *record, LH_ALIAS int *number) {
    assert(number != &record->count);
}

void element(struct record *record, LH_ALIAS short *cell) {
    assert(cell != &record->cells[2]);
}

void member_of_node(struct person *first, LH_ALIAS long *age) {
    assert(!first || !first->next || age != &first->next->age);
}

void tail(const char *text, LH_ALIAS const char *rest) {
    assert(rest != text + 2);
}

void tail_of_buffer(struct record *record, LH_ALIAS const char *rest) {
    assert(rest != record->buffer + 1);
}

void tail_in_node(struct person *first, LH_ALIAS const char *rest) {
    assert(!first || !first->next || first->next == first || rest != first->next->name + 1);
}

void window(int *whole, LH_ALIAS int *part) {
    assert(part != whole + 2);
}

void copy_within(int *from, LH_ALIAS int *to, int count) {
    assert(from != to || count != 2);
}

size_t tails_end(struct record *record, const char *text, LH_ALIAS const char *rest) {
    return strlen(rest);
}

void names_stay_apart(struct person *first, LH_ALIAS const char *rest) {
    assert(!first || !first->next || first->next == first || first->name != first->next->name);
}

void not_into_later(LH_ALIAS int *number, struct record *record) {
    assert(number != &record->count);
}
