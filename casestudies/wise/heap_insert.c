/* N inserts into an empty binary heap. Worst case: the sum of floor(log2 i) comparisons. */
#include "inputs.h"

static void heap_insert(int *heap, int count, int value) {
    int place = count;
    for (; place > 0 && value < heap[(place - 1) / 2]; place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = value;
}

int main(void) {
    int size = lh_scope();
    int *values = symbolic_ints(size);
    for (int i = 0; i < size; i++)
        heap_insert(values, i, values[i]);
    free(values);
    return 0;
}
