// What cannot be run stops only the paths that reach it, and is named with its line.
// RUN: check %s --scope 1 --entry avoids
// RUN: check %s --scope 1 --entry quadruple
// STATUS: 3
// OUTPUT: floating point of 16 or 128 bits
// OUTPUT: unsupported.c:16
// RUN: check %s --scope 1 --entry vectors
// STATUS: 3
// OUTPUT: vector
// RUN: check %s --scope 1 --entry assembly
// STATUS: 3
// OUTPUT: inline assembly

int quadruple(int n) {
    if (n)
        return (__float128)n > 2;
    return 0;
}

int vectors(int n) {
    __attribute__((vector_size(128))) int v = {n, n};
    return (v + v)[1];
}

void assembly(void) {
    __asm__ volatile("cpuid" ::: "eax", "ebx", "ecx", "edx");
}

void avoids(void) {
    quadruple(0);
}
