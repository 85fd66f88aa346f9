// RUN: check %s --scope 1
// OUTPUT: holds
#include <alloca.h>
#include <assert.h>
#include <stdlib.h>

struct text {
    int length;
    char bytes[];
};

static int trace(int n, int matrix[n][n]) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += matrix[i][i];
    return sum;
}

/* A jump past or back over a declaration does not end the variable. */
static int jump_around(int skip) {
    int *first = NULL, rounds = 0;
    if (skip)
        goto inside;
    {
    again:;
        int cell[1];
    inside:
        cell[0] = rounds;
        first = first ? first : cell;
        if (++rounds < 3)
            goto again;
        return *first;
    }
}

int main(void) {
    int *kept = NULL;
    for (int n = 1; n < 4; n++) {
        int matrix[n][n];
        for (int i = 0; i < n * n; i++)
            matrix[i / n][i % n] = i;
        assert(sizeof matrix == n * n * sizeof(int) && trace(n, matrix) == n * (n * n - 1) / 2);
    }
    if (!kept) {
        kept = alloca(sizeof *kept);
        *kept = 5;
    }
    assert(*kept == 5);

    struct text *text = malloc(sizeof *text + 3);
    text->bytes[2] = 'z';
    assert((&text->bytes[3])[-1] == 'z');
    free(text);

    int sparse[40] = {[3] = *kept, [30] = 2}, *literal = (int[]){4, 5, 6};
    assert(sparse[3] + sparse[30] + sparse[39] == 7 && literal[2] == 6);
    assert(jump_around(0) == 2 && jump_around(1) == 2);
}
