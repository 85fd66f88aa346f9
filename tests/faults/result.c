/* Only the bool that a check_ entry returns is judged. */
#include "list.h"

bool check_false_fails(struct list *list) {
    return length(list) < 2; // fails: assertion 2
}

bool check_condition_on_a_scalar(int key) {
    return key != 7; // fails: assertion 0
}

bool check_true_holds(struct list *list) {
    return repOK(list);
}

bool check_unset_verdict(void) {
    bool verdict;
    return verdict; // fails: uninitialized 0
}

int check_number_is_not_judged(void) {
    return 0;
}

int check_unset_number_is_not_judged(void) {
    int result;
    return result;
}
