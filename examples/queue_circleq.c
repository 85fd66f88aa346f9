/* CIRCLEQ from sys/queue.h. Both ends point at the head, cast to a job: see the .fin file. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <sys/queue.h>

struct job {
    int id;
    CIRCLEQ_ENTRY(job) link;
};

CIRCLEQ_HEAD(jobs, job);

bool repOK(struct jobs *jobs) {
    const struct job *end = (const struct job *)jobs, *previous = end;
    for (struct job *job = CIRCLEQ_FIRST(jobs); job != end; job = CIRCLEQ_NEXT(job, link)) {
        if (CIRCLEQ_PREV(job, link) != previous)
            return false;
        previous = job;
    }
    return CIRCLEQ_LAST(jobs) == previous;
}

static int length(struct jobs *jobs) {
    int count = 0;
    struct job *job;
    CIRCLEQ_FOREACH (job, jobs, link)
        count++;
    return count;
}

void check_insert_head(struct jobs *jobs, LH_FRESH struct job *job) {
    int before = length(jobs);
    CIRCLEQ_INSERT_HEAD(jobs, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && CIRCLEQ_FIRST(jobs) == job);
}

void check_insert_tail(struct jobs *jobs, LH_FRESH struct job *job) {
    int before = length(jobs);
    CIRCLEQ_INSERT_TAIL(jobs, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && CIRCLEQ_LAST(jobs) == job);
}

void check_insert_after(struct jobs *jobs, LH_MEMBER struct job *place, LH_FRESH struct job *job) {
    int before = length(jobs);
    CIRCLEQ_INSERT_AFTER(jobs, place, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && CIRCLEQ_NEXT(place, link) == job);
}

void check_insert_before(struct jobs *jobs, LH_MEMBER struct job *place, LH_FRESH struct job *job) {
    int before = length(jobs);
    CIRCLEQ_INSERT_BEFORE(jobs, place, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && CIRCLEQ_PREV(place, link) == job);
}

void check_remove(struct jobs *jobs, LH_MEMBER struct job *member) {
    int before = length(jobs);
    CIRCLEQ_REMOVE(jobs, member, link);
    free(member);
    assert(repOK(jobs) && length(jobs) == before - 1);
}
