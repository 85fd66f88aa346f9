// A first check as the tutorial teaches it, with marked parameters.
// RUN: check %s --scope 5
// OUTPUT: check_enqueue: holds at scope 5
// OUTPUT: check_cancel: holds at scope 5
// RUN: check %s --scope 5 -D FAULT --json
// STATUS: 1
// JSON: failures[0].entry = check_cancel
// JSON: failures[0].objects = 2
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

struct task {
    unsigned deadline;
    struct task *next;
};

struct queue {
    struct task *first, *last;
};

static void enqueue(struct queue *queue, struct task *task) {
    struct task **link = &queue->first;
    while (*link && (*link)->deadline <= task->deadline)
        link = &(*link)->next;
    task->next = *link;
    *link = task;
    if (!task->next)
        queue->last = task;
}

static void cancel(struct queue *queue, struct task *task) {
    struct task *before = NULL;
    for (struct task *at = queue->first; at != task; at = at->next)
        before = at;
    *(before ? &before->next : &queue->first) = task->next;
#ifdef FAULT
    if (!queue->first)
#else
    if (queue->last == task)
#endif
        queue->last = before;
    free(task);
}

bool repOK(const struct queue *queue) {
    lh_set seen = {0};
    const struct task *last = NULL;
    for (const struct task *task = queue->first; task; last = task, task = task->next)
        if (!lh_set_add(&seen, task) || (last && last->deadline > task->deadline))
            return false;
    return queue->last == last;
}

void check_enqueue(struct queue *queue, LH_FRESH struct task *task) {
    enqueue(queue, task);
    assert(repOK(queue));
}

void check_cancel(struct queue *queue, LH_MEMBER struct task *task) {
    cancel(queue, task);
    assert(repOK(queue));
}
