// RUN: check %s --scope 2 --json
// JSON: unreached.length = 3
// JSON: unreached[0].kind = function
// JSON: unreached[0].function = shrink
// JSON: unreached[1].kind = lines
// JSON: unreached[1].line = 33
// JSON: unreached[1].last_line = 34
// JSON: unreached[2].kind = branch
// JSON: unreached[2].line = 36
// RUN: check %s --scope 2
// OUTPUT: coverage.c:33: lines 33-34 of check_trim are never reached
// RUN: check %s --scope 4
// OUTPUT: Every line and branch was reached.
#include "../../faults/list.h"

void no_entry_calls_this(struct list *list) {
    list->head = NULL;
}

static void shrink(struct list *list) {
    struct node *head = list->head;
    list->head = head->next;
    free(head);
}

int check_trim(struct list *list) {
    int count = length(list);
    if (count < 0) {
        count = 0;
        abort();
    }
    if (count > 2) {
        shrink(list);
        count--;
    }
    if (count < 3)
        count++;
    assert(repOK(list) && count > 0);
    return count;
}
