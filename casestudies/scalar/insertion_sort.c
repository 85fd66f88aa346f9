#include "sorting.h"

void sort(uint64_t *cells, uint64_t count) {
    for (uint64_t i = 1; i < count; i = i + 1) {
        uint64_t value = cells[i];
        uint64_t place = i;
        while (place > 0 && cells[place - 1] > value) {
            cells[place] = cells[place - 1];
            place = place - 1;
        }
        cells[place] = value;
    }
}
