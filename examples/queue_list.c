/* LIST from sys/queue.h. Each back link is a `struct job **`, whose targets are inferred. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <sys/queue.h>

struct job {
    int id;
    LIST_ENTRY(job) link;
};

LIST_HEAD(jobs, job);

bool repOK(struct jobs *jobs) {
    struct job **previous = &LIST_FIRST(jobs);
    for (struct job *job = *previous; job; job = *previous) {
        if (job->link.le_prev != previous) /* This also rules out a cycle. */
            return false;
        previous = &LIST_NEXT(job, link);
    }
    return true;
}

static int length(struct jobs *jobs) {
    int count = 0;
    struct job *job;
    LIST_FOREACH (job, jobs, link)
        count++;
    return count;
}

void check_insert_head(struct jobs *jobs, LH_FRESH struct job *job) {
    int before = length(jobs);
    LIST_INSERT_HEAD(jobs, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && LIST_FIRST(jobs) == job);
}

void check_insert_after(struct jobs *jobs, LH_MEMBER struct job *place, LH_FRESH struct job *job) {
    int before = length(jobs);
    LIST_INSERT_AFTER(place, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && LIST_NEXT(place, link) == job);
}

void check_insert_before(struct jobs *jobs, LH_MEMBER struct job *place, LH_FRESH struct job *job) {
    int before = length(jobs);
    LIST_INSERT_BEFORE(place, job, link);
    assert(repOK(jobs) && length(jobs) == before + 1 && LIST_NEXT(job, link) == place);
}

void check_remove(struct jobs *jobs, LH_MEMBER struct job *member) {
    int before = length(jobs);
    LIST_REMOVE(member, link);
    free(member);
    assert(repOK(jobs) && length(jobs) == before - 1);
}
