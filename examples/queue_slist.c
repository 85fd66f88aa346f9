/* SLIST from sys/queue.h. The defaults are enough. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <sys/queue.h>

struct job {
    int id;
    SLIST_ENTRY(job) link;
};

SLIST_HEAD(jobs, job);

bool repOK(const struct jobs *jobs) {
    lh_set seen = {0};
    for (const struct job *job = SLIST_FIRST(jobs); job; job = SLIST_NEXT(job, link))
        if (!lh_set_add(&seen, job))
            return false;
    return true;
}

static int length(const struct jobs *jobs) {
    int count = 0;
    for (const struct job *job = SLIST_FIRST(jobs); job; job = SLIST_NEXT(job, link))
        count++;
    return count;
}

void check_insert_head(struct jobs *jobs, LH_FRESH struct job *job) {
    int before = length(jobs);
    SLIST_INSERT_HEAD(jobs, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && SLIST_FIRST(jobs) == job);
}

void check_insert_after(struct jobs *jobs, LH_MEMBER struct job *place, LH_FRESH struct job *job) {
    int before = length(jobs);
    SLIST_INSERT_AFTER(place, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && SLIST_NEXT(place, link) == job);
}

void check_remove(struct jobs *jobs, LH_MEMBER struct job *member) {
    int before = length(jobs);
    SLIST_REMOVE(jobs, member, job, link);
    free(member); /* So that any link left to it is a fault. */
    assert(repOK(jobs) && length(jobs) == before - 1);
}
