#include "sorting.h"

void merge(uint64_t *cells, uint64_t middle, uint64_t count, uint64_t *spare) {
    for (uint64_t i = 0; i < middle; i = i + 1)
        spare[i] = cells[i];
    uint64_t left = 0;
    uint64_t right = middle;
    for (uint64_t i = 0; left < middle; i = i + 1)
        if (right == count || spare[left] <= cells[right]) {
            cells[i] = spare[left];
            left = left + 1;
        } else {
            cells[i] = cells[right];
            right = right + 1;
        }
}

void sort_with(uint64_t *cells, uint64_t count, uint64_t *spare) {
    if (count < 2)
        return;
    uint64_t middle = (count + 1) / 2;
    sort_with(cells, middle, spare);
    sort_with(cells + middle, count - middle, spare);
    merge(cells, middle, count, spare);
}

void sort(uint64_t *cells, uint64_t count) {
    sort_with(cells, count, malloc(count * sizeof(uint64_t)));
}
