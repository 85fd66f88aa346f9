/* Each path costs the number whose digits are its choices. Those with two equal neighbours, or
 * whose digits sum to a multiple of 4, are assumed away. */
#include <lazyheap.h>

int main(void) {
    int number = 0, sum = 0, last = 0;
    for (int i = 0; i < lh_scope(); i++) {
        int digit = lh_choose(1, 3);
        lh_assume(digit != last);
        number = 10 * number + digit;
        sum += last = digit;
    }
    lh_assume(sum % 4 != 0);
    lh_cost(number);
    return 0;
}
