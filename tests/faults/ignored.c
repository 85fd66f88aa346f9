// Options: --ignore overflow --ignore leak
#include "list.h"

void check_wraps_and_goes_on(int x) {
    int next = x + 1;
    assert(next != INT_MIN); // fails: assertion 0
}

int check_other_kinds_stay(int x) {
    int next = x + 1;
    return 1 / (next != INT_MIN); // fails: division-by-zero 0
}

void check_leak(struct list *list) {
    list->head = NULL;
}
