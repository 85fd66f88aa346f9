/* STAILQ from sys/queue.h. The head points at the last `next` link, wherever that is. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <sys/queue.h>

struct job {
    int id;
    STAILQ_ENTRY(job) link;
};

STAILQ_HEAD(jobs, job);

bool repOK(struct jobs *jobs) {
    lh_set seen = {0};
    struct job **last = &STAILQ_FIRST(jobs);
    for (; *last; last = &STAILQ_NEXT(*last, link))
        if (!lh_set_add(&seen, *last))
            return false;
    return jobs->stqh_last == last;
}

static int length(struct jobs *jobs) {
    int count = 0;
    struct job *job;
    STAILQ_FOREACH (job, jobs, link)
        count++;
    return count;
}

void check_insert_head(struct jobs *jobs, LH_FRESH struct job *job) {
    int before = length(jobs);
    STAILQ_INSERT_HEAD(jobs, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && STAILQ_FIRST(jobs) == job);
}

void check_insert_tail(struct jobs *jobs, LH_FRESH struct job *job) {
    int before = length(jobs);
    STAILQ_INSERT_TAIL(jobs, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && !STAILQ_NEXT(job, link));
}

void check_insert_after(struct jobs *jobs, LH_MEMBER struct job *place, LH_FRESH struct job *job) {
    int before = length(jobs);
    STAILQ_INSERT_AFTER(jobs, place, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && STAILQ_NEXT(place, link) == job);
}

void check_remove(struct jobs *jobs, LH_MEMBER struct job *member) {
    int before = length(jobs);
    STAILQ_REMOVE(jobs, member, job, link);
    free(member);
    assert(repOK(jobs) && length(jobs) == before - 1);
}
