/* A process scheduler with three priorities and a queue of blocked jobs. */
#pragma once

#include "../containers/common.h"

enum { PRIORITIES = 3, BLOCKED = PRIORITIES, QUEUES };

struct job {
    int priority;
    struct job *next, *prev;
};

struct queue {
    int count;
    struct job *first, *last;
};

struct schedule {
    struct job *current;
    struct queue *queues[QUEUES]; /* Priorities 1, 2 and 3, then the blocked jobs. */
};

static inline enum status queue_append(struct queue *queue, struct job *job) {
    if (!queue)
        return ERROR;
    struct job *last = queue->last;
    job->prev = last;
    job->next = NULL;
    if (last)
        last->next = job;
    else
        queue->first = job;
    queue->last = job;
    queue->count++;
    return OK;
}

static inline void queue_unlink(struct queue *queue, struct job *job) {
    struct job *next = job->next;
    struct job *prev = job->prev;
    if (next)
        next->prev = prev;
    else
        queue->last = prev;
    if (prev)
        prev->next = next;
    else
        queue->first = next;
    queue->count--;
}

static inline struct schedule *schedule_new(void) {
    struct schedule *schedule = new_zeroed(sizeof *schedule);
    for (int i = 0; i < QUEUES; i++)
        schedule->queues[i] = new_zeroed(sizeof(struct queue));
    return schedule;
}

/* Takes the most urgent job out of its queue and makes it current. MISSING if there is none. */
static inline enum status schedule_dispatch(struct schedule *schedule) {
    schedule->current = NULL;
    for (int priority = PRIORITIES; priority >= 1; priority--) {
        struct queue *queue = schedule->queues[priority - 1];
        if (!queue)
            return ERROR;
        if (queue->count > 0) {
            schedule->current = queue->first;
            if (!schedule->current)
                return MISSING;
            queue_unlink(queue, schedule->current);
            return OK;
        }
    }
    return MISSING;
}

static inline enum status schedule_make_ready(struct schedule *schedule, struct job *job) {
    for (int priority = 1; priority <= PRIORITIES; priority++)
        if (job->priority == priority)
            return queue_append(schedule->queues[priority - 1], job);
    return ERROR;
}

static inline enum status schedule_add_process(struct schedule *schedule, int priority) {
    if (priority < 1 || priority > PRIORITIES)
        return ERROR;
    struct job *job = new_zeroed(sizeof *job);
    job->priority = priority;
    return schedule_make_ready(schedule, job);
}

static inline enum status schedule_quantum_expire(struct schedule *schedule) {
    enum status status = schedule_dispatch(schedule);
    return status == OK ? schedule_make_ready(schedule, schedule->current) : status;
}

static inline enum status schedule_block_process(struct schedule *schedule) {
    enum status status = schedule_dispatch(schedule);
    return status == OK ? queue_append(schedule->queues[BLOCKED], schedule->current) : status;
}

/* As published: despite its name it drops at most two jobs, and frees neither. */
static inline enum status schedule_finish_all_processes(struct schedule *schedule) {
    enum status status = schedule_dispatch(schedule);
    if (status != OK)
        return status;
    status = schedule_dispatch(schedule);
    schedule->current = NULL;
    return status;
}

static inline bool queue_is_linked(const struct queue *queue, lh_set *seen) {
    const struct job *job = queue->first;
    const struct job *last = queue->last;
    const struct job *predecessor = NULL;
    for (; job; job = job->next) {
        if (job->prev != predecessor || !lh_set_add(seen, job))
            return false;
        predecessor = job;
    }
    return predecessor == last;
}

/* The published invariant, about shape alone. */
static inline bool schedule_is_linked(const struct schedule *schedule) {
    for (int i = 0; i < QUEUES; i++)
        if (!schedule->queues[i])
            return false;
    lh_set queues = {0};
    for (int i = 0; i < QUEUES; i++)
        if (!lh_set_add(&queues, schedule->queues[i]))
            return false;
    lh_set jobs = {0};
    for (int i = 0; i < QUEUES; i++)
        if (!queue_is_linked(schedule->queues[i], &jobs))
            return false;
    return true;
}
