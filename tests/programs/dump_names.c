// RUN: dump %s
// OUTPUT: = eq.32 r0 r1
// OUTPUT: = ult.32 r0 r1
// OUTPUT: = slt.32 r0 r1
// OUTPUT: = count-ones.32
// ABSENT: overflows
// ABSENT: (null)

int is_equal(int a, int b) {
    return a == b;
}

int is_below(unsigned a, unsigned b) {
    return a < b;
}

int is_less(int a, int b) {
    return a < b;
}

int leading_zeros(unsigned a) {
    return __builtin_clz(a);
}

int ones(unsigned a) {
    return __builtin_popcount(a);
}
