/* Worst case: N (N - 1) / 2 comparisons. */
#include "inputs.h"

static void insertion_sort(int *values, int size) {
    for (int i = 1; i < size; i++) {
        int value = values[i], place = i;
        for (; place > 0 && values[place - 1] > value; place--)
            values[place] = values[place - 1];
        values[place] = value;
    }
}

int main(void) {
    int size = lh_scope();
    int *values = symbolic_ints(size);
    insertion_sort(values, size);
    free(values);
    return 0;
}
