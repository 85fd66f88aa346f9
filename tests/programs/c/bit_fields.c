// RUN: check %s --scope 1
// OUTPUT: holds
#include <assert.h>
#include <stdbool.h>

struct flags {
    unsigned low : 3;
    int negative : 5;
    bool on : 1;
    unsigned : 0;
    unsigned long wide : 40;
};

/* One run of more than 64 bits. */
struct __attribute__((packed)) run {
    int a : 30;
    unsigned b : 30;
    int across : 20;
    long c : 60;
};

static struct run initial = {-5, 6, -70000, -8};

int main(void) {
    struct flags f;
    f.negative = -3;
    f.low = 7;
    f.low++;
    f.on = 4;
    f.wide = 0xffffffffff;
    assert(f.low == 0 && f.negative == -3 && f.on == 1 && f.wide == 0xffffffffff);

    struct run r = initial;
    assert(r.a == -5 && r.b == 6 && r.across == -70000 && r.c == -8);
    r.across += 70001;
    r.c = 1L << 58;
    assert(r.a == -5 && r.b == 6 && r.across == 1 && r.c == 1L << 58);
}
