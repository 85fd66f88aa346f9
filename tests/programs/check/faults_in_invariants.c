/* An invariant rejects by a fault only where the native one could not go on to accept. */
// RUN: check %s --scope 3 --entry check_wrapped_sum --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 3 --entry check_long_shift --json
// STATUS: 1
// JSON: failures[0].input.objects[0].fields[0].value = 33
// RUN: check %s --scope 3 --entry check_past_inline_array --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 3 --entry check_within_object
// OUTPUT: rejects some candidates by a fault
// RUN: check %s --scope 3 --entry check_crashing_division
// RUN: check %s --scope 2 --entry check_own_array
// RUN: check %s --scope 3 --entry check_own_array
// STATUS: 3
// OUTPUT: overruns an array of its own
// RUN: check %s --scope 3 --entry check_own_table
// STATUS: 3
// OUTPUT: overruns an array of its own
// RUN: check %s --scope 3 --entry check_own_block
// STATUS: 3
// OUTPUT: overruns an array of its own
// RUN: check %s --scope 3 --entry check_own_unset
// STATUS: 3
// OUTPUT: the invariant uses an uninitialized value
#include <assert.h>
#include <lazyheap.h>
#include <limits.h>
#include <stdlib.h>

struct sum {
    int value;
};

bool repOK_sum(struct sum *sum) {
    return sum->value + 1 < 0;
}

void check_wrapped_sum(struct sum *sum) {
    assert(sum->value < 0);
}

struct shift {
    unsigned count;
};

bool repOK_shift(struct shift *shift) {
    return shift->count < 40 && 1U << shift->count == 2;
}

void check_long_shift(struct shift *shift) {
    assert(shift->count == 1);
}

struct row {
    int cells[2];
    int used;
};

bool repOK_row(struct row *row) {
    for (int i = 0; i < row->used; i++)
        if (row->cells[i] <= 0)
            return false;
    return true;
}

void check_past_inline_array(struct row *row) {
    assert(row->used <= 2);
}

void check_within_object(struct row *row) {
    assert(row->used <= 3);
}

struct ratio {
    int above, below;
};

bool repOK_ratio(struct ratio *ratio) {
    return ratio->below == -1 && ratio->above / ratio->below != 0;
}

void check_crashing_division(struct ratio *ratio) {
    assert(ratio->above != INT_MIN);
}

struct node {
    struct node *next;
};

bool repOK_list(struct node *node) {
    struct {
        struct node *nodes[2];
        long count;
    } seen = {.count = 0};
    for (; node; node = node->next) {
        for (int i = 0; i < seen.count; i++)
            if (seen.nodes[i] == node)
                return false;
        seen.nodes[seen.count++] = node;
    }
    return true;
}

void check_own_array(struct node *list) {
    assert(!list || !list->next || !list->next->next);
}

struct kind {
    unsigned char number;
};

bool repOK_kind(struct kind *kind) {
    static const bool is_known[3] = {true, false, true};
    return is_known[kind->number];
}

void check_own_table(struct kind *kind) {
    assert(kind->number < 3);
}

struct mark {
    unsigned char at;
};

bool repOK_mark(struct mark *mark) {
    char *marks = calloc(4, 1);
    marks[mark->at] = 1;
    free(marks);
    return true;
}

void check_own_block(struct mark *mark) {
    assert(mark->at < 4);
}

struct flag {
    bool is_on;
};

bool repOK_flag(struct flag *flag) {
    bool is_fine;
    if (flag->is_on)
        is_fine = true;
    return is_fine;
}

void check_own_unset(struct flag *flag) {
    assert(flag->is_on);
}
