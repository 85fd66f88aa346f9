// What cannot be run stops only the paths that reach it, and is named with its line.
// RUN: check %s --scope 1 --entry avoids
// RUN: check %s --scope 1 --entry extended
// STATUS: 3
// OUTPUT: long double
// OUTPUT: unsupported.c:23
// RUN: check %s --scope 1 --entry wide
// STATUS: 3
// OUTPUT: __int128
// RUN: check %s --scope 1 --entry vectors
// STATUS: 3
// OUTPUT: vector
// RUN: check %s --scope 1 --entry assembly
// STATUS: 3
// OUTPUT: inline assembly
// RUN: check %s --scope 1 --entry jumps
// STATUS: 3
// OUTPUT: setjmp
#include <setjmp.h>

int extended(int n) {
    if (n)
        return n * 1.5L > 2;
    return 0;
}

int wide(long n) {
    return (__int128)n * n >> 64;
}

int vectors(int n) {
    __attribute__((vector_size(16))) int v = {n, n};
    return (v + v)[1];
}

void assembly(void) {
    __asm__ volatile("cpuid" ::: "eax", "ebx", "ecx", "edx");
}

int jumps(void) {
    jmp_buf place;
    return setjmp(place);
}

void avoids(void) {
    extended(0);
}
