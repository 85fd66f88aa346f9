#include "support/suggest.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

/* Longer names are compared by their beginnings. */
enum { COMPARED_LENGTH = 64 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t differ(char a, char b) {
    return tolower((unsigned char)a) != tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours, whatever the letter case. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strnlen(a, COMPARED_LENGTH), columns = strnlen(b, COMPARED_LENGTH);
    size_t cost[COMPARED_LENGTH + 1][COMPARED_LENGTH + 1];
    for (size_t j = 0; j <= columns; j++)
        cost[0][j] = j;
    for (size_t i = 1; i <= rows; i++) {
        cost[i][0] = i;
        for (size_t j = 1; j <= columns; j++) {
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + differ(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && !differ(a[i - 1], b[j - 2]) && !differ(a[i - 2], b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *nearest_name(const char *wrong, const char *const names[], size_t count) {
    const char *nearest = NULL;
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(wrong, names[i]);
        if (distance < best) {
            best = distance;
            nearest = names[i];
        }
    }
    return nearest;
}

const char *suggestion(const char *wrong, NameList *names, Arena *arena) {
    const char *nearest = nearest_name(wrong, names->items, names->count);
    STACK_FREE(*names);
    return nearest ? ARENA_FORMAT(arena, "; did you mean `%s`?", nearest) : "";
}
