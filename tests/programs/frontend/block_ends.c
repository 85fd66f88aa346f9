// Objects of a block end with it, however it is entered or left.
// RUN: check %s --scope 1 --keep-going --json
// STATUS: 1
// JSON: failures.length = 6
// JSON: failures[0].kind = use-after-free
// JSON: failures[1].kind = use-after-free
// JSON: failures[2].kind = use-after-free
// JSON: failures[3].kind = use-after-free
// JSON: failures[4].kind = use-after-free
// JSON: failures[5].kind = overflow
#include <stdlib.h>

static void release(int **cell) {
    **cell = 0;
}

int check_variable_length(void) {
    int *last = NULL;
    for (int length = 1; length < 3; length++) {
        int items[length];
        items[0] = last ? *last : 0;
        last = items;
    }
    return 0;
}

int check_jump_back(void) {
    int *last = NULL, length = 1;
    {
    again:;
        int items[length++];
        items[0] = last ? *last : 0;
        last = items;
        if (length < 3)
            goto again;
    }
    return 0;
}

int check_passed_declaration(int way) {
    int *kept = NULL;
    if (way)
        goto inside;
    {
        int shared;
        shared = 0;
    inside:
        shared = 1;
        kept = &shared;
    }
    return *kept;
}

int check_beside_cleanup(void) {
    int *kept;
    {
        int value = 1;
        __attribute__((cleanup(release))) int *cell = &value;
        kept = cell;
    }
    return *kept;
}

int check_compound_literal(int way) {
    int *kept = &way;
    if (way) {
        kept = (int[]){way, 2};
    }
    return *kept;
}

int check_empty_array(unsigned char length) {
    char bytes[length];
    return (int)sizeof bytes;
}
