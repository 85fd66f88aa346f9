// clang-format off
// RUN: summarize %s --entry sum_below
// OUTPUT: result = sum_loop27(turns27, 0, 0)
// OUTPUT: turns27 = turns_loop27(n, 0)
// OUTPUT: returns if i_end27 >= n
// OUTPUT: definition: sum_at27 + i_at27
// RUN: summarize %s --entry sum_below --json
// JSON: result_inputs.length = 1
// JSON: result_inputs[0] = n
// RUN: summarize %s --entry find
// OUTPUT: result = {(NULL | p_end35 == NULL), (p_loop35(turns35, heap, p) | p_end35 != NULL)}
// OUTPUT: returns if p_end35 == NULL || p_end35->key == key
// OUTPUT: // after: path p_at35 != NULL && p_at35->key != key
// RUN: summarize %s --entry two_entries
// STATUS: 3
// OUTPUT: cannot summarize a loop that a jump enters in its middle
// clang-format on
#include <stddef.h>

struct node {
    int key;
    struct node *next;
};

int sum_below(int n, int other) {
    int sum = 0;
    for (int i = 0; i < n; i++) {
        sum += i;
        other *= 2;
    }
    return sum;
}

struct node *find(struct node *p, int key) {
    while (p) {
        if (p->key == key)
            return p;
        p = p->next;
    }
    return NULL;
}

int two_entries(int n) {
    if (n > 5)
        goto middle;
    while (n < 100) {
        n *= 2;
    middle:
        n++;
    }
    return n;
}
