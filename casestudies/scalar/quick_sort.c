#include "sorting.h"

void sort(uint64_t *cells, uint64_t count) {
    if (count < 2)
        return;
    uint64_t pivot = cells[count - 1];
    uint64_t smaller = 0;
    for (uint64_t i = 0; i < count - 1; i = i + 1)
        if (cells[i] <= pivot) {
            swap(cells, smaller, i);
            smaller = smaller + 1;
        }
    swap(cells, smaller, count - 1);
    sort(cells, smaller);
    sort(cells + smaller + 1, count - smaller - 1);
}
