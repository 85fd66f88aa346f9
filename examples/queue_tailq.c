/* TAILQ from sys/queue.h. The defaults are enough: a `struct job **` ranges over the links. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <sys/queue.h>

struct job {
    int id;
    TAILQ_ENTRY(job) link;
};

TAILQ_HEAD(jobs, job);

bool repOK(struct jobs *jobs) {
    struct job **last = &TAILQ_FIRST(jobs);
    for (; *last; last = &TAILQ_NEXT(*last, link))
        if ((*last)->link.tqe_prev != last)
            return false;
    return jobs->tqh_last == last;
}

static int length(struct jobs *jobs) {
    int count = 0;
    struct job *job;
    TAILQ_FOREACH (job, jobs, link)
        count++;
    return count;
}

void check_insert_head(struct jobs *jobs, LH_FRESH struct job *job) {
    int before = length(jobs);
    TAILQ_INSERT_HEAD(jobs, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && TAILQ_FIRST(jobs) == job);
}

void check_insert_tail(struct jobs *jobs, LH_FRESH struct job *job) {
    int before = length(jobs);
    TAILQ_INSERT_TAIL(jobs, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && TAILQ_LAST(jobs, jobs) == job);
}

void check_insert_after(struct jobs *jobs, LH_MEMBER struct job *place, LH_FRESH struct job *job) {
    int before = length(jobs);
    TAILQ_INSERT_AFTER(jobs, place, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && TAILQ_NEXT(place, link) == job);
}

void check_insert_before(struct jobs *jobs, LH_MEMBER struct job *place, LH_FRESH struct job *job) {
    int before = length(jobs);
    TAILQ_INSERT_BEFORE(place, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && TAILQ_PREV(place, jobs, link) == job);
}

void check_remove(struct jobs *jobs, LH_MEMBER struct job *member) {
    int before = length(jobs);
    TAILQ_REMOVE(jobs, member, link);
    free(member);
    assert(repOK(jobs) && length(jobs) == before - 1);
}
