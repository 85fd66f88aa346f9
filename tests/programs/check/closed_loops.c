/* A loop that its input can end is closed when its state comes back. */
// RUN: check %s --scope 2 --json
// JSON: entries[0].rounds = null
// ABSENT: at most
// RUN: check %s --entry late_state
// STATUS: 1
// RUN: check %s --entry reached_sooner_on_a_later_path --rounds 3
// STATUS: 1
// RUN: check %s --entry loses_a_block --json
// STATUS: 1
// JSON: failures[0].kind = leak
// RUN: check %s --entry may_be_unable_to_exit --rounds 4
// OUTPUT: for up to 4 rounds
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

void check_counter_wraps(void) {
    int level = 0;
    while (lh_int("more")) {
        level = lh_int("up") ? (level + 1) % 5 : (level + 4) % 5;
        assert(level >= 0 && level < 5);
    }
}

void check_block_is_replaced(void) {
    int *block = calloc(1, sizeof *block);
    while (lh_int("more")) {
        free(block);
        block = malloc(sizeof *block);
        *block = lh_int("key");
    }
    free(block);
}

bool repOK(const int *limit) {
    return *limit > 0;
}

void check_under_an_invariant(int *limit) {
    for (bool is_on = false; lh_int("more"); is_on = !is_on)
        assert(*limit > 0);
}

void late_state(void) {
    int level = 0;
    while (lh_int("more"))
        level = lh_int("up") ? level + 1 : 0;
    assert(level < 9);
}

void reached_sooner_on_a_later_path(void) {
    int level = 0;
    while (lh_int("more"))
        level += lh_choose(1, 2);
    assert(level != 6);
}

void loses_a_block(void) {
    char *block = NULL;
    for (int phase = 0; lh_int("more"); phase = (phase + 1) % 3) {
        if (phase != 2)
            free(block);
        block = malloc(1);
    }
    free(block);
}

void may_be_unable_to_exit(unsigned limit) {
    while ((unsigned)lh_int("draw") >= limit)
        continue;
}
