// RUN: check %s --scope 1 --keep-going --json
// STATUS: 1
// JSON: entries[0].paths = 1
// JSON: entries[1].paths = 1
// JSON: entries[2].verdict = holds
// JSON: entries[3].verdict = holds
// JSON: entries[4].paths = 40
// JSON: entries[5].paths = 2
// JSON: failures.length = 2
// JSON: failures[0].kind = assertion
// JSON: failures[1].kind = out-of-bounds
#include <assert.h>
#include <lazyheap.h>

static struct {
    const char *name;
    short counts[100];
    int total;
} histogram = {.name = "ages"};

void check_counts(unsigned a, unsigned b, unsigned c) {
    histogram.counts[a % 100]++;
    histogram.counts[b % 100]++;
    assert(histogram.counts[c % 100] == (a % 100 == c % 100) + (b % 100 == c % 100));
    assert(histogram.total == 0);
}

void check_grid(unsigned char row, unsigned char column) {
    static long grid[20][30];
    lh_assume((row < 20) & (column < 30));
    grid[row][column] = 4;
    grid[3][7] = 1;
    assert(grid[row][column] + 3 * ((row == 3) & (column == 7)) == 4);
}

void check_table_of_floats(unsigned char i) {
    static const double weights[256] = {[10] = 0.5, [200] = 2};
    assert(weights[i] * 2 <= 4);
}

void check_backwards(int i) {
    char marks[50] = {0};
    lh_assume(i >= 0 && i < 50);
    char *last = marks + 49;
    last[-i] = 1;
    assert(marks[49 - i] == 1 && marks[49] == (i == 0));
}

void check_pointers_fork(unsigned i) {
    static int target, *slots[40];
    slots[i % 40] = &target;
}

int check_comparison_as_index(int height) {
    static int left, right, *sides[] = {&left, &right};
    return *sides[0 < height];
}

void check_three_collide(unsigned char a, unsigned char b, unsigned char c) {
    int seen[256] = {0};
    lh_assume(c > 100);
    seen[a]++, seen[b]++;
    assert(seen[c] < 2);
}

int check_one_too_far(unsigned char i) {
    static int table[255];
    const int *start = table;
    return start[i];
}
