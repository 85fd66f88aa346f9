// RUN: check %s --scope 1
// OUTPUT: holds
#include <assert.h>
#include <stdbool.h>

static int calls;

static bool note(bool value) {
    calls++;
    return value;
}

static int classify(long n) {
    int result = 0;
    switch (n) {
    case -1:
        result += 100;
        /* Falls through. */
    case 1L << 40:
        result += 10;
        break;
    default:
        return -1;
    case 'a' ... 'z':
        result = 1;
    }
    return result;
}

static int interpret(const char *program) {
    static void *const labels[] = {&&stop, &&increment, &&twice};
    int value = 0;
    goto *labels[(int)*program++];
increment:
    value++;
    goto *labels[(int)*program++];
twice:
    value *= 2;
    goto *labels[(int)*program++];
stop:
    return value;
}

static int duff(int count) {
    int done = 0, rounds = (count + 2) / 3;
    switch (count % 3) {
    case 0:
        do {
            done++;
        case 2:
            done++;
        case 1:
            done++;
        } while (--rounds > 0);
    }
    return done;
}

static void count_call(int **counter) {
    ++**counter;
}

static int leave_with_cleanups(void) {
    int cleanups = 0;
    for (int i = 0;; i++) {
        int own[1] = {0};
        __attribute__((cleanup(count_call))) int *outer = &cleanups, *inner = own;
        if (i == 1)
            continue;
        if (i == 2)
            break;
    }
    return cleanups;
}

int main(void) {
    assert(classify(-1) == 110 && classify(1L << 40) == 10 && classify('q') == 1);
    assert(classify(0) == -1);
    assert(interpret("\1\2\1\2") == 6);
    assert(duff(7) == 7 && duff(9) == 9);
    assert(leave_with_cleanups() == 3);

    int both = note(true) && (note(false) || note(true)), neither = !(note(false) && note(true));
    assert(both == 1 && neither == 1 && calls == 4);
    int i = 0, j = 5;
    while (!(i >= j || j < 0) && __builtin_expect(i < 9 && j > 0, 1))
        i++, j--;
    assert(i == 3 && j == 2);

    int old = i++, sum = j + (i > 3 ? (i = 10) : 0), swapped = (old ^= sum, sum ^= old, old ^= sum);
    assert(swapped == 12 && sum == 3 && i == 10);
    assert((i - 10 ?: 7) == 7 && (i < j ? 1 : 2) == 2);
}
