#include "list.h"

int check_mean(struct list *list) {
    return 100 / length(list); // fails: division-by-zero 0
}

unsigned check_remainder(unsigned a, unsigned b) {
    return a % (b - 17); // fails: division-by-zero 0
}

void check_discarded(int x) {
    if (x == 3)
        (void)(1 / 0); // fails: division-by-zero 0
}

unsigned check_guarded(unsigned a, unsigned b) {
    return b ? a / b : 0;
}
