// RUN: check %s --scope 1
#include <assert.h>

typedef int Ints __attribute__((vector_size(16)));
typedef unsigned char Bytes __attribute__((vector_size(4)));
typedef double Doubles __attribute__((vector_size(32)));

static Ints global = {1, -2, 3, -4};

static Ints twice(Ints ints) {
    return ints + ints;
}

int main(void) {
    Ints ints = twice(global) * 3 - (Ints){0, 1, 2, 3};
    assert(ints[0] == 6 && ints[1] == -13 && ints[2] == 16 && ints[3] == -27);
    Ints is_negative = ints < 0, halves = ints >> 1;
    for (int i = 0; i < 4; i++) {
        assert(is_negative[i] == -(i % 2) && halves[i] == ints[i] >> 1);
        ints[i] = i;
    }
    assert((ints / 2)[3] == 1 && ints[2] == 2);

    Bytes bytes = {250, 1, 2, 3};
    bytes += 10;
    assert((unsigned)bytes == 0x0d0c0b04);

    Doubles doubles = __builtin_convertvector(global, Doubles);
    doubles = -doubles / 2;
    assert(doubles[0] == -0.5 && doubles[3] == 2);
    assert(!__builtin_constant_p(((volatile char *)&global)[99]) || global[0]);
    return 0;
}
