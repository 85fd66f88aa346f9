// RUN: check %s --scope 1
// OUTPUT: holds
#include <assert.h>
#include <stddef.h>

static int twice(int n) {
    return 2 * n;
}

struct ring {
    struct ring *next;
    int (*function)(int);
    const char *name;
    short cells[3];
    double weight;
};

extern struct ring second;
struct ring first = {&second, twice, "first", {1, -2}, 0.5}, second = {&first};
short *inner = &first.cells[1];
static union {
    char c;
    long n;
} mixed = {'a'};
_Thread_local int own = 3;
int doubled(int n) __attribute__((alias("twice")));
void absent(void) __attribute__((weak));

static int next_number(void) {
    static int last = 10;
    return ++last;
}

int main(void) {
    assert(first.next->next == &first && first.function(4) == 8 && doubled(1) == 2);
    assert(first.name[4] == 't' && first.weight == 0.5 && second.name == NULL);
    assert(*inner == -2 && inner[1] == 0 && inner - first.cells == 1 && mixed.c == 'a');
    assert(!absent);
    assert(next_number() == 11 && next_number() == 12 && ++own == 4);
    assert((char *)inner - offsetof(struct ring, cells[1]) == (char *)&first);
}
