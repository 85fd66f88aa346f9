/* Lomuto's partition around the last cell. Worst case: N (N - 1) / 2 comparisons. */
#include "inputs.h"

static void swap(int *a, int *b) {
    int first = *a;
    *a = *b;
    *b = first;
}

static void quicksort(int *values, int size) {
    if (size < 2)
        return;
    int pivot = values[size - 1], lower = 0;
    for (int i = 0; i < size - 1; i++)
        if (values[i] <= pivot)
            swap(&values[lower++], &values[i]);
    swap(&values[lower], &values[size - 1]);
    quicksort(values, lower);
    quicksort(values + lower + 1, size - lower - 1);
}

int main(void) {
    int size = lh_scope();
    int *values = symbolic_ints(size);
    quicksort(values, size);
    free(values);
    return 0;
}
