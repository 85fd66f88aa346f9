/* Padding, and the bytes of a union, can be any. */
// clang-format off
// RUN: check %s --scope 2 --entry compared_padding --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry hashed_padding --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry padding_between_bits --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry union_of_narrow_members --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry union_of_structs --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry union_with_bits
// RUN: check %s --scope 2 --entry wide_integer --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry wide_bit_field --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry union_with_pointer
// STATUS: 3
// OUTPUT: when .TAG in VALUE
// clang-format on
#include <assert.h>
#include <lazyheap.h>
#include <string.h>

struct pair {
    struct key {
        short kind;
        long id;
    } keys[2];
};

bool repOK(const struct pair *pair) {
    return memcmp(&pair->keys[0], &pair->keys[1], sizeof(struct key)) != 0;
}

void compared_padding(struct pair *pair) {
    assert(pair->keys[0].kind != pair->keys[1].kind || pair->keys[0].id != pair->keys[1].id);
}

struct tail {
    int number;
    char letter;
};

void hashed_padding(struct tail *tail) {
    assert(*(uint64_t *)tail >> 40 != 5);
}

struct flags {
    unsigned char first : 2, : 3, last : 1;
};

void padding_between_bits(struct flags *flags) {
    unsigned char byte;
    memcpy(&byte, flags, 1);
    assert(byte != 0x94);
}

union narrow {
    bool flag;
    enum __attribute__((packed)) { NO, YES } answer;
    char letters[1];
};

void union_of_narrow_members(union narrow *narrow) {
    assert(narrow->letters[0] != 'q');
}

union halves {
    struct {
        char tag;
        int value;
    } tagged;
    struct {
        short low, high;
    } parts;
};

void union_of_structs(union halves *halves) {
    assert(halves->parts.high != 77);
}

union word {
    struct {
        unsigned low : 3;
    } bits;
    unsigned short all;
};

void union_with_bits(union word *word) {
    assert(word->bits.low == word->all % 8);
}

struct wide {
    unsigned __int128 number;
    int sign : 1, size : 31;
};

void wide_integer(struct wide *wide) {
    assert((uint64_t)(wide->number >> 64) != 9);
}

void wide_bit_field(struct wide *wide) {
    assert(!wide->sign || wide->size != 1000);
}

union mixed {
    struct tail *tail;
    long number;
};

void union_with_pointer(union mixed *mixed) {
    assert(mixed->number != 3);
}
