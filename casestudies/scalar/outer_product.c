/* Counts the small entries in the outer product of a symbolic vector and 1, 2, ... 6. */
uint64_t main() {
    uint64_t *vector = malloc(6 * sizeof(uint64_t));
    for (uint64_t i = 0; i < 6; i = i + 1)
        interval(vector + i, 0, 12, 1);
    uint64_t small = 0;
    for (uint64_t i = 0; i < 6; i = i + 1)
        for (uint64_t factor = 1; factor <= 6; factor = factor + 1)
            if (vector[i] * factor < 6)
                small = small + 1;
    return small;
}
