// RUN: check %s --scope 1
// OUTPUT: holds
#include <assert.h>
#include <stdarg.h>

typedef struct {
    long a;
    double b;
} Pair;
typedef struct {
    _Alignas(16) long cells[3];
} Aligned;

static double add_list(const char *kinds, va_list list) {
    double sum = 0;
    for (; *kinds; kinds++) {
        if (*kinds == 'i') {
            sum += va_arg(list, int);
        } else if (*kinds == 'd') {
            sum += va_arg(list, double);
        } else if (*kinds == 's') {
            sum += *va_arg(list, const char *);
        } else if (*kinds == 'p') {
            Pair pair = va_arg(list, Pair);
            sum += pair.a * pair.b;
        } else {
            sum += va_arg(list, Aligned).cells[2];
        }
    }
    return sum;
}

static double add(const char *kinds, ...) {
    va_list list, again;
    va_start(list, kinds);
    va_copy(again, list);
    double sum = add_list(kinds, list);
    assert(add_list(kinds, again) == sum);
    va_end(again);
    va_end(list);
    return sum;
}

typedef struct {
    _Alignas(16) long low;
    long high;
} Halves;

static long high_after_int(int unused, ...) {
    va_list list;
    va_start(list, unused);
    va_arg(list, int);
    long high = va_arg(list, Halves).high;
    va_end(list);
    return high;
}

int main(void) {
    assert(high_after_int(0, 1, (Halves){2, 3}) == 3);
    double (*pointer)(const char *, ...) = add;
    assert(add("") == 0);
    assert(pointer("iiiiiiiii", 1, 2, 3, 4, 5, 6, 7, (char)8, (short)-9) == 27);
    assert(add("dsi", 0.5f, "A", -1) == 64.5);
    assert(add("ipai", 1, (Pair){3, 1.5}, (Aligned){{0, 0, 100}}, 2) == 107.5);
    assert(add("ia", 1, (Aligned){{0, 0, 100}}) == 101);
}
