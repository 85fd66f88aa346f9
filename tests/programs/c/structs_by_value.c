// RUN: check %s --scope 1
// OUTPUT: holds
#include <assert.h>

typedef struct {
    char a, b, c;
} Tiny;
typedef struct {
    char tag;
    long number;
} Padded;
typedef struct {
    float x, y, z;
} Floats;
typedef struct {
    double weight;
    int count;
} Mixed;
typedef struct {
    long cells[5];
} Large;
typedef union {
    int number;
    unsigned char bytes[4];
} Word;

static Tiny rotate(Tiny t) {
    return (Tiny){t.b, t.c, t.a};
}

static Padded successor(Padded p) {
    Padded next;
    next.tag = p.tag;
    next.number = p.number + 1;
    return next;
}

static Floats twice(Floats f) {
    return (Floats){2 * f.x, 2 * f.y, 2 * f.z};
}

static Mixed merge(Mixed a, int extra, Mixed b) {
    return (Mixed){a.weight + b.weight, a.count + b.count + extra};
}

static Large spoil(Large copy) {
    copy.cells[4] = -1;
    return copy;
}

static int low_byte(Word word) {
    return word.bytes[0];
}

int main(void) {
    assert(rotate(rotate((Tiny){1, 2, 3})).a == 3);
    Padded (*step)(Padded) = successor;
    assert(step((Padded){'x', 1}).number + successor(step((Padded){'y', 10})).number == 14);
    Floats f = twice((Floats){1, 2, 3});
    assert(f.x == 2 && f.y == 4 && f.z == 6);
    Mixed m = merge((Mixed){0.5, 1}, 4, (Mixed){0.25, 2});
    assert(m.weight == 0.75 && m.count == 7);
    Large original = {{1, 2, 3, 4, 5}}, spoiled = spoil(original);
    assert(original.cells[4] == 5 && spoiled.cells[4] == -1 && spoiled.cells[3] == 4);
    assert(low_byte((Word){0x1234}) == 0x34);
}
