#include "list.h"

int check_sum(struct list *list) {
    int sum = 0;
    for (struct node *node = list->head; node; node = node->next)
        sum += node->key; // fails: overflow 2
    return sum;
}

int check_negation(int x) {
    return -x; // fails: overflow 0
}

long check_quotient(long a, long b) {
    return b ? a / b : 0; // fails: overflow 0
}

unsigned check_shift_count(unsigned count) {
    return count <= 32 ? 1U << count : 0; // fails: overflow 0
}

int check_shift_into_sign(int x) {
    return x == 1 ? x << 31 : 0; // fails: overflow 0
}

unsigned check_unsigned_wraps(unsigned x, signed char small) {
    small++;
    return x * 3 + 1;
}
