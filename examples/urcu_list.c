/* The kernel-style list of urcu/list.h. Links point at a member, and the defaults find which. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <urcu/list.h>

struct job {
    int id;
    struct cds_list_head link;
};

struct queue {
    size_t length;
    struct cds_list_head jobs;
};

bool repOK(const struct queue *queue) {
    size_t length = 0;
    for (const struct cds_list_head *link = &queue->jobs;; link = link->next, length++) {
        if (!link->next || link->next->prev != link)
            return false;
        if (link->next == &queue->jobs)
            return length == queue->length;
    }
}

void check_add(struct queue *queue, LH_FRESH struct job *job) {
    cds_list_add(&job->link, &queue->jobs);
    queue->length++;
    assert(repOK(queue) && cds_list_first_entry(&queue->jobs, struct job, link) == job);
}

void check_add_tail(struct queue *queue, LH_FRESH struct job *job) {
    cds_list_add_tail(&job->link, &queue->jobs);
    queue->length++;
    assert(repOK(queue) && cds_list_entry(queue->jobs.prev, struct job, link) == job);
}

void check_del(struct queue *queue, LH_MEMBER struct job *member) {
    cds_list_del(&member->link);
    free(member);
    queue->length--;
    assert(repOK(queue));
}

void check_splice(struct queue *from, struct queue *to) {
    cds_list_splice(&from->jobs, &to->jobs);
    to->length += from->length;
    assert(repOK(to));
}
