#include "sorting.h"

void sift_down(uint64_t *cells, uint64_t count, uint64_t parent) {
    while (1) {
        uint64_t largest = parent;
        uint64_t left = 2 * parent + 1;
        if (left < count && cells[left] > cells[largest])
            largest = left;
        if (left + 1 < count && cells[left + 1] > cells[largest])
            largest = left + 1;
        if (largest == parent)
            return;
        swap(cells, parent, largest);
        parent = largest;
    }
}

void sort(uint64_t *cells, uint64_t count) {
    for (uint64_t i = count / 2; i > 0; i = i - 1)
        sift_down(cells, count, i - 1);
    for (uint64_t last = count - 1; last > 0; last = last - 1) {
        swap(cells, 0, last);
        sift_down(cells, last, 0);
    }
}
