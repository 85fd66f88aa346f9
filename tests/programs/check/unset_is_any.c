/* Where using it is no failure, unset memory holds any value, and keeps it. */
// RUN: check %s --ignore uninitialized --entry check_variable
// STATUS: 1
// OUTPUT: unset any = -5
// RUN: check %s --ignore uninitialized --entry check_block
// STATUS: 1
// OUTPUT: unset memory[bytes 4..7] = 9
// RUN: check %s --ignore uninitialized --entry check_bit_fields
// STATUS: 1
// RUN: check %s --ignore uninitialized --entry check_reads_and_copies_agree
// RUN: check %s --ignore uninitialized --entry check_each_round_is_new
// STATUS: 1
// RUN: check %s --ignore uninitialized --entry check_pointer --json
// STATUS: 1
// JSON: failures[0].kind = null-dereference
// RUN: check %s --ignore uninitialized --entry check_freed_pointer --json
// STATUS: 1
// JSON: failures[0].kind = invalid-free
// RUN: check %s --ignore uninitialized --entry check_copy_of_any_size
// STATUS: 3
// OUTPUT: bound the size
#include <assert.h>
#include <stdlib.h>
#include <string.h>

void check_variable(void) {
    int any;
    assert(any != -5);
}

void check_block(void) {
    int *block = malloc(2 * sizeof *block);
    block[0] = 1;
    assert(block[0] + (block[1] == 9) == 1);
    free(block);
}

struct flags {
    unsigned set : 2, unset : 3;
};

void check_bit_fields(void) {
    struct flags flags;
    flags.set = 1;
    assert(flags.set != 1 || flags.unset != 6);
}

void check_reads_and_copies_agree(void) {
    struct {
        char small;
        int large;
    } first, second;
    _Bool flag;
    second = first;
    int *block = malloc(sizeof *block), before = *block;
    block = realloc(block, 2 * sizeof *block);
    assert(first.small == second.small && first.large == second.large && *block == before);
    assert(flag + !flag == 1);
    free(block);
}

static int any_int(void) {
    int any;
    return any;
}

void check_each_round_is_new(void) {
    int rounds = 0;
    while (any_int())
        rounds++;
    assert(rounds != 3);
}

void check_pointer(void) {
    int *pointer;
    if (pointer)
        *pointer = 1;
}

void check_freed_pointer(void) {
    void *pointer;
    free(pointer);
}

void check_copy_of_any_size(unsigned size) {
    if (size < 2 || size > 1000000)
        return;
    char *block = malloc(size), *copy = malloc(size);
    memcpy(copy, block, size);
    assert(copy[1] == block[1]);
    free(block), free(copy);
}
