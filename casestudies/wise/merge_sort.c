/* Top-down. Worst case: N c - 2^c + 1 comparisons, where c is log2 N rounded up. */
#include "inputs.h"

static void merge_sort(int *values, int *spare, int size) {
    if (size < 2)
        return;
    int half = (size + 1) / 2;
    merge_sort(values, spare, half);
    merge_sort(values + half, spare, size - half);
    for (int i = 0, left = 0, right = half; i < size; i++) {
        if (right == size || (left < half && values[left] <= values[right]))
            spare[i] = values[left++];
        else
            spare[i] = values[right++];
    }
    for (int i = 0; i < size; i++)
        values[i] = spare[i];
}

int main(void) {
    int size = lh_scope();
    int *values = symbolic_ints(size);
    int *spare = calloc((size_t)size + 1, sizeof *spare);
    merge_sort(values, spare, size);
    free(spare);
    free(values);
    return 0;
}
