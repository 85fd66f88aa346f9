#include "list.h"

void check_each_kind_of_draw(struct list *list) {
    int number = lh_int("a */ name");
    int pick = lh_choose(-2, 2);
    char bytes[3];
    lh_symbolic(bytes, sizeof bytes, "bytes");
    long wide;
    lh_symbolic(&wide, sizeof wide, "wide");
    uint64_t step;
    interval(&step, 10, 100, 30);
    lh_assume(number == -5 && pick == -1 && bytes[2] == 'x' && wide == -9 && step > 50);
    assert(length(list) != lh_scope()); // fails: assertion 3
}

void check_choice_has_both_ends(void) {
    int pick = lh_choose(1, 3);
    assert(pick >= 1 && pick <= 3);
    assert(pick != 1); // fails: assertion 0
    assert(pick != 3); // fails: assertion 0
}
