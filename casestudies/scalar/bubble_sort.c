#include "sorting.h"

void sort(uint64_t *cells, uint64_t count) {
    uint64_t has_swapped = 1;
    for (uint64_t last = count - 1; has_swapped && last > 0; last = last - 1) {
        has_swapped = 0;
        for (uint64_t i = 0; i < last; i = i + 1)
            if (cells[i] > cells[i + 1]) {
                swap(cells, i, i + 1);
                has_swapped = 1;
            }
    }
}
