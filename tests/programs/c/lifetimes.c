// Objects of a block last until it ends, whatever jumps and cleanups it has.
// RUN: check %s --scope 1
// OUTPUT: pair, whose declaration never runs, lasts until cases returns
#include <assert.h>

static int total;

static void add_target(int **cell) {
    total += **cell;
}

static void cleanups(void) {
    for (int round = 0; round < 4; round++) {
        int outer = round + 1;
        __attribute__((cleanup(add_target))) int *first = &outer;
        if (round == 0)
            continue;
        {
            int inner[round + 1];
            inner[0] = 10;
            __attribute__((cleanup(add_target))) int *second = inner;
            if (round == 2)
                goto done;
        }
    }
done:
    assert(total == 1 + 12 + 13);
}

static void jumps(void) {
    int rounds = 0, *kept = 0;
    goto inside;
    {
    before:
        assert(*kept == rounds);
        int value;
    inside:
        value = ++rounds;
        kept = &value;
        if (rounds < 3)
            goto before;
    }
    if (rounds < 5)
        goto inside;
}

static void cases(int count) {
    switch (count % 2) {
        int pair[2];
    case 0:
        do {
            pair[0] = count;
        case 1:
            pair[1] = count;
            assert(*(&pair[0] + 1) == count);
        } while ((count -= 2) > 0);
    }
}

static void literals(void) {
    int sum = 0;
    for (const int *at = (int[]){1, 2, 3, 0}; *at; at++) {
        const int *twice = &(int){2 * *at};
        sum += sum ? *twice : ({ *twice + *(int[]){0}; });
    }
    assert(sum == 12);
}

int main(void) {
    cleanups();
    jumps();
    cases(4);
    cases(5);
    literals();
}
