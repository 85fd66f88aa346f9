/* A random number is any number in its range, whatever the seed. */
#include "harness/libc/model.h"

int lh_int(const char *name);

static int draw(void) {
    int number = lh_int("rand");
    lh_assume(number >= 0);
    return number;
}

int rand(void) {
    return draw();
}

long random(void) {
    return draw();
}

long lrand48(void) __attribute__((alias("random")));

void srand(unsigned seed) {
    (void)seed;
}

void srandom(unsigned seed) __attribute__((alias("srand")));

void srand48(long seed) {
    (void)seed;
}
