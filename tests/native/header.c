/* lazyheap.h without the checker. This is compiled twice into one program, once with SECOND. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

int draw_elsewhere(LH_MEMBER lh_set *set, LH_ALIAS const void *pointer);

#ifdef SECOND

int draw_elsewhere(LH_MEMBER lh_set *set, LH_ALIAS const void *pointer) {
    assert(!lh_set_add(set, pointer));
    return lh_int("elsewhere");
}

#else

static char cells[100000];

int main(int count, char **arguments) {
    static const uint64_t draws[] = {(uint64_t)-5, 3, 0x1234, 1, 2, 3, 40, 9};
    lh_set all = {0}, other = {0};
    uint16_t word;
    char bytes[3];
    uint64_t interval;
    size_t i;
    lh_replay(4, draws, sizeof draws / sizeof *draws);
    assert(lh_scope() == 4 && lh_int("n") == -5 && lh_choose(0, 7) == 3);
    lh_symbolic(&word, sizeof word, "word");
    lh_symbolic(bytes, sizeof bytes, "bytes");
    interval(&interval, 0, 50, 10);
    assert(word == 0x1234 && bytes[0] == 1 && bytes[2] == 3 && interval == 40);

    for (i = 0; i < 2 * sizeof cells; i++)
        assert(lh_set_add(&all, &cells[i % sizeof cells]) == (i < sizeof cells));
    assert(lh_set_add(&other, cells) && lh_set_add(&other, NULL) && !lh_set_add(&other, NULL));
    assert(lh_set_size(&all) == sizeof cells && lh_set_size(&other) == 2);
    assert(draw_elsewhere(&all, cells) == 9 && lh_choose(2, 7) == 2);

    /* With an argument, blocks are lost, and being in a set must not hide that. */
    for (i = 0; count > 1 && arguments[1] && i < 100; i++)
        lh_set_add(&other, malloc(1));
    return 0;
}

#endif
