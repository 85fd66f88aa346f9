// Assembly with no instruction passes its operands through.
// RUN: check %s --scope 1
#include <assert.h>

int main(void) {
    int first = 3, second = 4, in_register, anywhere, kept = 5;
    long wide = 1L << 40;
    __asm__("" : "=r"(in_register), "=g"(anywhere) : "1"(first), "0"(second));
    assert(in_register == 4 && anywhere == 3);
    __asm__ volatile("# a comment\n\tnop" : "+m"(kept), "+r"(wide), "+g"(first), "+r"(second));
    __asm__ volatile("rep; nop" : : "r"(&kept) : "memory");
    assert(kept == 5 && wide == 1L << 40 && first == 3 && second == 4);
}
