#include "sorting.h"

void sort(uint64_t *cells, uint64_t count) {
    for (uint64_t i = 0; i < count - 1; i = i + 1) {
        uint64_t least = i;
        for (uint64_t j = i + 1; j < count; j = j + 1)
            if (cells[j] < cells[least])
                least = j;
        swap(cells, i, least);
    }
}
